/* Running chosen earlier blocks again, as after a lost lease. */
#include "ui/commands/table.h"
#include "ui/computer/leasing.h"
#include "ui/computer/runner.h"
#include "ui/dialogs/picker.h"

#define MOST_OFFERED 500

/* The items of the rows that are no blocks. */
static const char run_row, all_row;

typedef struct {
	guint number;
	char *title;
	gboolean marked;
} Choice;

static void
choice_clear(gpointer choice)
{
	g_free(((Choice *)choice)->title);
}

static GArray *
gather_choices(const ReinsTimeline *timeline)
{
	GArray *choices = g_array_new(FALSE, FALSE, sizeof(Choice));

	g_array_set_clear_func(choices, choice_clear);
	for (guint number = reins_timeline_count(timeline);
	     number > 0 && choices->len < MOST_OFFERED; number--) {
		g_autoptr(ReinsBlock) block = reins_timeline_load(timeline, number);

		if (reins_block_succeeded(block))
			g_array_prepend_vals(
				choices, &(Choice){ number, reins_block_title(block), FALSE }, 1);
	}
	return choices;
}

static void
list_choices(ReinsListing *listing, GArray *choices)
{
	reins_listing_clear(listing);
	for (guint i = 0; i < choices->len; i++) {
		const Choice *choice = &g_array_index(choices, Choice, i);

		reins_listing_start_clipped(listing, choice);
		reins_listing_add(listing, REINS_ROLE_ACCENT, choice->marked ? "[x] " : "[ ] ");
		reins_listing_printf(listing, REINS_ROLE_FAINT, "%3u  ", choice->number);
		reins_listing_add(listing, REINS_ROLE_TEXT, choice->title);
	}
	reins_listing_start_clipped(listing, &all_row);
	reins_listing_add(listing, REINS_ROLE_HEADING, "Mark them all");
	reins_listing_start_clipped(listing, &run_row);
	reins_listing_add(listing, REINS_ROLE_HEADING, "Run the marked blocks");
}

static gboolean
choose(ReinsConsole *console, GArray *choices)
{
	g_autoptr(ReinsListing) listing = reins_listing_new();
	gconstpointer item;

	do {
		list_choices(listing, choices);
		item = reins_pick(console,
				  &(ReinsPicker){ .title = "Run again", .listing = listing });
		for (guint i = 0; i < choices->len; i++) {
			Choice *choice = &g_array_index(choices, Choice, i);
			choice->marked = item == &all_row || choice->marked != (item == choice);
		}
		reins_listing_move(listing, 1);
	} while (item != NULL && item != &run_row);
	return item != NULL;
}

static void
rerun(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_autoptr(GArray) choices = gather_choices(console->timeline);
	g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(guint));

	if (choices->len == 0) {
		reins_console_say(console, REINS_ROLE_WARNING, "No block has worked yet.");
		return;
	}
	if (!reins_leasing_can_run(console) || !choose(console, choices))
		return;
	for (guint i = 0; i < choices->len; i++) {
		if (g_array_index(choices, Choice, i).marked)
			g_array_append_val(numbers, g_array_index(choices, Choice, i).number);
	}
	reins_runner_repeat(console, (const guint *)numbers->data, numbers->len);
}

static const ReinsCommand commands[] = {
	{ "rerun", "Alt-G", "Choose earlier blocks, and run them again", .run = rerun },
	{ 0 },
};

const ReinsCommandGroup reins_rerun_commands = {
	.title = "Running again",
	.where = REINS_ANYWHERE,
	.needs = REINS_POWER_COMPUTER,
	.commands = commands,
};
