/* Each block's first line with what it logged, and reins's own notes between them. */
#include <string.h>

#include "ui/panes/pane.h"

#define HEADING_CODE_BYTES 200
/* Earlier logs are seen by stepping back to their block. */
#define KEPT_BYTES (1024 * 1024)
#define KEPT_LINES 4000
#define WITH_SLACK(amount) ((amount) + (amount) / 4)
#define MOST_BLOCKS_AT_ONCE 200
#define INDENT 2

static void
add_block(ReinsListing *listing, const ReinsBlock *block, guint number)
{
	const ReinsOutcome outcome = reins_outcome_of(block);
	const cJSON *line;

	reins_listing_start_clipped(listing, GUINT_TO_POINTER(number));
	reins_listing_printf(listing, outcome.role, "%s ", outcome.sign);
	reins_listing_printf(listing, REINS_ROLE_FAINT, "%u ", number);
	reins_listing_add_code(listing, block->code, 1, HEADING_CODE_BYTES);
	if (strchr(block->code, '\n') != NULL)
		reins_listing_add(listing, REINS_ROLE_FAINT, " …");
	if (block->response == NULL)
		return;

	cJSON_ArrayForEach (line, block->response->logs) {
		reins_listing_start(listing, GUINT_TO_POINTER(number), INDENT);
		reins_listing_add(listing, REINS_ROLE_TEXT,
				  cJSON_IsString(line) ? line->valuestring : "");
	}
	if (reins_response_logs_may_be_cut(block->response)) {
		reins_listing_start(listing, GUINT_TO_POINTER(number), INDENT);
		reins_listing_add(
			listing, REINS_ROLE_WARNING,
			"These may have been cut: a block keeps 200 lines of 2,000 characters.");
	}
}

static void
follow(ReinsConsole *console)
{
	ReinsListing *listing = console->listings[REINS_PANE_LOGS];

	listing->following |= console->focus != REINS_PANE_LOGS;
	if (listing->text->len > WITH_SLACK(KEPT_BYTES) ||
	    listing->lines->len > WITH_SLACK(KEPT_LINES))
		reins_listing_trim(listing, KEPT_BYTES, KEPT_LINES);
}

static void
add_note(ReinsListing *listing, const char *message)
{
	reins_listing_start(listing, NULL, 0);
	reins_listing_printf(listing, REINS_ROLE_WARNING, "• %s", message);
}

static void
show_past(ReinsConsole *console)
{
	reins_listing_clear(console->past_logs);
	reins_listing_rewind(console->past_logs);
	if (console->block == NULL)
		return;

	g_auto(GStrv) events = reins_timeline_events(console->timeline, console->shown);
	add_block(console->past_logs, console->block, console->shown);
	for (char **event = events; *event != NULL; event++)
		add_note(console->past_logs, *event);
}

static void
show(ReinsConsole *console)
{
	if (console->in_past) {
		show_past(console);
		return;
	}

	if (console->shown > console->logs_through + MOST_BLOCKS_AT_ONCE)
		console->logs_through = console->shown - MOST_BLOCKS_AT_ONCE;
	while (console->logs_through < console->shown) {
		const guint number = ++console->logs_through;
		g_autoptr(ReinsBlock) earlier =
			number < console->shown ? reins_timeline_load(console->timeline, number)
						: NULL;
		const ReinsBlock *block = number < console->shown ? earlier : console->block;

		if (block != NULL)
			add_block(console->listings[REINS_PANE_LOGS], block, number);
		follow(console);
	}
}

void
reins_logs_note(ReinsConsole *console, const char *message)
{
	add_note(console->listings[REINS_PANE_LOGS], message);
	follow(console);
	console->dirty = TRUE;
}

static void
draw(ReinsConsole *console, ReinsBox box G_GNUC_UNUSED, ReinsPen *title G_GNUC_UNUSED)
{
	reins_pane_draw_listing(console, REINS_PANE_LOGS, "console.log() writes here");
}

static void
activate(ReinsConsole *console)
{
	const guint number =
		GPOINTER_TO_UINT(reins_listing_item(reins_pane_listing(console, REINS_PANE_LOGS)));

	if (number > 0) {
		reins_console_show(console, number, TRUE);
		reins_console_focus(console, REINS_PANE_CODE);
	}
}

const ReinsPane reins_logs_pane = { "Logs", show, draw, reins_pane_point_listing, activate };
