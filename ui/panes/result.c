/* What the shown block gave: its value, or why it has none. */
#include "block/snippet.h"
#include "recording/pins.h"
#include "ui/panes/pane.h"
#include "ui/panes/welcome.h"
#include "ui/pointing/calls.h"

#define ERROR_LINE_BYTES 400

static void
add_paragraph(ReinsListing *listing, ReinsRole role, const char *text)
{
	reins_listing_start(listing, NULL, 0);
	reins_listing_add(listing, role, text);
}

static void
list_error(ReinsListing *listing, const ReinsBlock *block)
{
	const ReinsResponse *response = block->response;
	const guint line = reins_response_error_line(response);

	add_paragraph(listing, REINS_ROLE_ERROR, response->error_message);
	if (line > 0) {
		reins_listing_start(listing, NULL, 0);
		reins_listing_printf(listing, REINS_ROLE_FAINT, "line %u: ", line);
		reins_listing_add_code(listing, block->code, line, ERROR_LINE_BYTES);
	}
	if (response->error_stack != NULL)
		add_paragraph(listing, REINS_ROLE_FAINT, response->error_stack);
}

static void
list_response(ReinsConsole *console, ReinsListing *listing)
{
	const ReinsResponse *response = console->block->response;

	if (response->screenshot_omitted) {
		g_autofree char *capture = reins_keymap_describe(console->keymap, "capture");
		add_paragraph(listing, REINS_ROLE_WARNING,
			      "The screenshot was omitted for its size. ");
		reins_listing_printf(listing, REINS_ROLE_WARNING, "%s fetches a new one in slices.",
				     capture);
	}
	if (reins_response_result_may_be_cut(response))
		add_paragraph(listing, REINS_ROLE_WARNING,
			      "This may have been cut: a block returns at most 256 KB.");

	if (response->error_kind != NULL)
		list_error(listing, console->block);
	else if (response->result != NULL)
		reins_value_list(listing, response->result, &console->folds);
}

static void
relist(ReinsConsole *console)
{
	ReinsListing *listing = console->listings[REINS_PANE_RESULT];
	const ReinsBlock *block = console->block;

	reins_listing_clear(listing);
	if (block == NULL && reins_console_is_editing(console))
		reins_welcome_list(listing, console->keymap);
	else if (block != NULL && block->response != NULL)
		list_response(console, listing);
	else if (block != NULL && block->error != NULL)
		add_paragraph(listing, reins_outcome_of(block).role, block->error->message);
}

static void
show(ReinsConsole *console)
{
	ReinsListing *listing = console->listings[REINS_PANE_RESULT];

	console->folds.all_open = FALSE;
	g_hash_table_remove_all(console->folds.flipped);
	reins_listing_rewind(listing);
	relist(console);
	/* A form is filled in from one field to the next. */
	if (console->block != NULL && reins_snippet_only_looks(console->block->code))
		reins_listing_go_to_text(listing, " [focused]");
}

static void
write_title(ReinsPen *title, const ReinsBlock *block, guint number)
{
	const ReinsOutcome outcome = reins_outcome_of(block);
	const ReinsResponse *response = block->response;

	reins_pen_printf(title, REINS_ROLE_FAINT, "block %u ", number);
	if (reins_block_is_rehearsed(block)) {
		reins_pen_write(title, REINS_ROLE_ALERT, " RECORDED, NOT LIVE ");
		return;
	}
	reins_pen_printf(title, outcome.role, "%s ", outcome.sign);
	if (response == NULL) {
		reins_pen_write(title, outcome.role,
				block->state == REINS_BLOCK_REFUSED ? "not run " : "unknown ");
		return;
	}
	if (response->error_kind != NULL)
		reins_pen_printf(title, outcome.role, "%s ", response->error_kind);
	if (response->duration_ms < 1000)
		reins_pen_printf(title, REINS_ROLE_FAINT, "%.0f ms ", response->duration_ms);
	else
		reins_pen_printf(title, REINS_ROLE_FAINT, "%.1f s ", response->duration_ms / 1000);
}

static void
write_pins(ReinsPen footer, const cJSON *pins)
{
	const cJSON *pin;

	cJSON_ArrayForEach (pin, pins) {
		g_autofree char *words = reins_pin_describe(pin);
		reins_pen_printf(&footer, REINS_ROLE_ACCENT, "%s%s%s",
				 pin == pins->child ? " pinned: " : "", words,
				 pin->next != NULL ? "; " : " ");
	}
}

static void
draw(ReinsConsole *console, ReinsBox box, ReinsPen *title)
{
	if (console->block != NULL) {
		write_title(title, console->block, console->shown);
		write_pins(reins_pane_footer(console, box), console->block->pins);
	}
	reins_pane_draw_listing(console, REINS_PANE_RESULT, "No value");
}

static void
activate(ReinsConsole *console)
{
	ReinsListing *listing = console->listings[REINS_PANE_RESULT];
	const cJSON *node = reins_listing_item(listing);
	g_autofree char *line = reins_listing_line(listing);

	if (node == NULL)
		return;
	if (reins_value_line_folds(line)) {
		if (!g_hash_table_remove(console->folds.flipped, node))
			g_hash_table_add(console->folds.flipped, (gpointer)node);
		reins_listing_go_to_line_start(listing);
		relist(console);
	} else if (console->powers & REINS_POWER_COMPUTER) {
		reins_point_at_row(console, line);
	}
}

void
reins_result_unfold(ReinsConsole *console)
{
	console->folds.all_open = !console->folds.all_open;
	g_hash_table_remove_all(console->folds.flipped);
	relist(console);
}

char *
reins_result_text(const ReinsConsole *console)
{
	const ReinsResponse *response = console->block != NULL ? console->block->response : NULL;
	const cJSON *value = response != NULL ? response->result : NULL;

	if (reins_value_is_shell(value))
		value = reins_json_member(value, "stdout");
	if (value == NULL)
		return NULL;
	return cJSON_IsString(value) ? g_strdup(value->valuestring)
				     : reins_json_print_indented(value);
}

const ReinsPane reins_result_pane = { "Result", show, draw, reins_pane_point_listing, activate };
