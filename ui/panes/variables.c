/* The REPL's variables, with those marked that the shown block made or changed. */
#include "base/text.h"
#include "session/errand.h"
#include "simulang/tokenizer.h"
#include "ui/computer/runner.h"
#include "ui/draw/measure.h"
#include "ui/panes/pane.h"

#define MOST_NAME_COLUMNS 16

static const cJSON *
variables_after(const ReinsBlock *block)
{
	return block != NULL && block->response != NULL ? block->response->variables : NULL;
}

static const cJSON *
shown_variables(const ReinsConsole *console)
{
	return console->in_past || console->session == NULL
		       ? variables_after(console->block)
		       : reins_session_lease(console->session)->variables;
}

/* NULL for one of reins's own. */
static const char *
name_of(const cJSON *variable)
{
	const char *name = reins_json_string(variable, "name", "");
	return g_str_has_prefix(name, REINS_OWN_VARIABLE_PREFIX) ? NULL : name;
}

static GHashTable *
by_name(const cJSON *variables)
{
	GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
	const cJSON *variable;

	cJSON_ArrayForEach (variable, variables)
		g_hash_table_insert(table, (char *)reins_json_string(variable, "name", ""),
				    (cJSON *)variable);
	return table;
}

static void
add_mark(ReinsListing *listing, const cJSON *now, const cJSON *before)
{
	if (now != NULL && before == NULL)
		reins_listing_add(listing, REINS_ROLE_SUCCESS, "+ ");
	else if (now != NULL && !cJSON_Compare(now, before, TRUE))
		reins_listing_add(listing, REINS_ROLE_WARNING, "~ ");
	else
		reins_listing_add(listing, REINS_ROLE_TEXT, "  ");
}

static void
add_field(ReinsListing *listing, ReinsRole role, const char *text, int columns)
{
	g_autofree char *visible = reins_text_visible_line(text);
	reins_listing_printf(listing, role, "%s%*s", visible,
			     MAX(0, columns - reins_drawn_width(visible)), "");
}

static void
show(ReinsConsole *console)
{
	ReinsListing *listing = console->listings[REINS_PANE_VARIABLES];
	const cJSON *variables = shown_variables(console);
	g_autoptr(GHashTable) after = by_name(variables_after(console->block));
	g_autoptr(GHashTable) before = by_name(variables_after(console->block_before));
	const cJSON *variable;
	int columns = 0;

	cJSON_ArrayForEach (variable, variables) {
		if (name_of(variable) != NULL)
			columns = CLAMP(reins_drawn_width(name_of(variable)), columns,
					MOST_NAME_COLUMNS);
	}
	reins_listing_clear(listing);
	cJSON_ArrayForEach (variable, variables) {
		const char *name = name_of(variable);
		if (name == NULL)
			continue;

		reins_listing_start_clipped(listing, g_intern_string(name));
		add_mark(listing, g_hash_table_lookup(after, name),
			 g_hash_table_lookup(before, name));
		add_field(listing, REINS_ROLE_HEADING, name, columns);
		reins_listing_add(listing, REINS_ROLE_TEXT, " ");
		add_field(listing, REINS_ROLE_FAINT, reins_json_string(variable, "type", ""), 6);
		reins_listing_add(listing, REINS_ROLE_TEXT, " ");
		add_field(listing, REINS_ROLE_TEXT, reins_json_string(variable, "preview", ""), 0);
	}
}

static void
draw(ReinsConsole *console, ReinsBox box G_GNUC_UNUSED, ReinsPen *title G_GNUC_UNUSED)
{
	reins_pane_draw_listing(console, REINS_PANE_VARIABLES, "Variables outlive their block");
}

/* The name came from the computer, and is about to be run as code. */
static void
activate(ReinsConsole *console)
{
	const char *name = reins_listing_item(console->listings[REINS_PANE_VARIABLES]);

	if (name != NULL && reins_code_is_name(name) && (console->powers & REINS_POWER_COMPUTER) &&
	    reins_runner_run(console, name))
		reins_console_focus(console, REINS_PANE_RESULT);
}

const ReinsPane reins_variables_pane = { "Variables", show, draw, reins_pane_point_listing,
					 activate };
