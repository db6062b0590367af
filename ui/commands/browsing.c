/* Finding a block among many, and leaving a console that has no computer. */
#include "base/text.h"
#include "ui/commands/table.h"
#include "ui/dialogs/confirm.h"
#include "ui/dialogs/prompt.h"
#include "ui/panes/pane.h"

typedef gboolean (*Test)(const ReinsBlock *block, const char *wanted);

static gboolean
text_has(const char *text, const char *wanted)
{
	return text != NULL && reins_text_find(text, wanted) != NULL;
}

static gboolean
value_has(const cJSON *value, const char *wanted)
{
	const cJSON *child;

	cJSON_ArrayForEach (child, value) {
		if (text_has(child->string, wanted) || value_has(child, wanted))
			return TRUE;
	}
	return value != NULL && text_has(value->valuestring, wanted);
}

static gboolean
block_has(const ReinsBlock *block, const char *wanted)
{
	const ReinsResponse *response = block->response;

	return text_has(block->code, wanted) || text_has(block->note, wanted) ||
	       (response != NULL &&
		(text_has(response->error_message, wanted) || value_has(response->result, wanted) ||
		 value_has(response->logs, wanted)));
}

static gboolean
block_failed(const ReinsBlock *block, const char *wanted G_GNUC_UNUSED)
{
	return !reins_block_succeeded(block);
}

/* Goes round the end. With a @direction of 0 it starts at the shown block itself. */
static gboolean
seek(ReinsConsole *console, int direction, Test passes)
{
	const gint64 count = reins_timeline_count(console->timeline);

	for (gint64 step = 0; step < count; step++) {
		const gint64 offset = direction == 0 ? step : (step + 1) * direction;
		const guint number = (console->shown - 1 + offset + count) % count + 1;
		g_autoptr(ReinsBlock) block = reins_timeline_load(console->timeline, number);

		if (passes(block, console->sought)) {
			reins_console_show(console, number, TRUE);
			return TRUE;
		}
	}
	return FALSE;
}

static void
mark_matches(ReinsConsole *console)
{
	static const ReinsPaneId panes[] = { REINS_PANE_RESULT, REINS_PANE_LOGS };

	reins_buffer_find(console->exhibit->buffer, 0, console->sought);
	for (gsize i = 0; i < G_N_ELEMENTS(panes); i++) {
		ReinsListing *listing = reins_pane_listing(console, panes[i]);

		reins_listing_set_search(listing, console->sought);
		if (!reins_listing_find(listing, 0) && panes[i] == REINS_PANE_RESULT &&
		    console->block->response != NULL &&
		    value_has(console->block->response->result, console->sought)) {
			reins_result_unfold(console);
			reins_listing_find(listing, 0);
		}
	}
}

static void
search(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;

	if (order->detail == 0 || console->sought == NULL) {
		g_clear_pointer(&console->sought, g_free);
		console->sought =
			reins_prompt(console, &(ReinsPrompt){ .label = "Search the blocks: " });
	}
	if (console->sought == NULL || *console->sought == '\0')
		return;
	if (seek(console, order->detail, block_has))
		mark_matches(console);
	else
		reins_console_say(console, REINS_ROLE_WARNING, "No block has \"%s\".",
				  console->sought);
}

static void
next_failure(const ReinsOrder *order)
{
	if (!seek(order->console, 1, block_failed))
		reins_console_say(order->console, REINS_ROLE_TEXT, "No block failed.");
}

static const ReinsCommand browsing_commands[] = {
	{ "search-blocks", "/", "Search the code, results and logs of every block", search,
	  .label = "search" },
	{ "next-block-match", "n", "Go to the next block that has it", search, .detail = 1 },
	{ "previous-block-match", "N", "Go to the one before", search, .detail = -1 },
	{ "next-failure", "e", "Go to the next block that failed", .run = next_failure },
	{ 0 },
};

const ReinsCommandGroup reins_browsing_commands = {
	.title = "Among the blocks",
	.where = REINS_IN_PAST,
	.commands = browsing_commands,
};

static void
quit(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;

	console->leaving |=
		!console->unsaved ||
		reins_confirm(console, "Your changes are not saved. Leave without them?");
}

static const ReinsCommand looking_commands[] = {
	{ "quit", "q Ctrl-Q Ctrl-C", "Leave", quit, .label = "quit" },
	{ 0 },
};

const ReinsCommandGroup reins_looking_commands = {
	.title = "reins view and reins watch",
	.where = REINS_ANYWHERE,
	.needs = REINS_POWER_LOOKING,
	.commands = looking_commands,
};
