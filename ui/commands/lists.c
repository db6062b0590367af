/* The keys of the result, the logs and the variables. */
#include "ui/commands/table.h"
#include "ui/dialogs/prompt.h"
#include "ui/panes/pane.h"

static ReinsListing *
listing_of(const ReinsConsole *console)
{
	return reins_pane_listing(console, console->focus);
}

static void
move(const ReinsOrder *order)
{
	reins_listing_move(listing_of(order->console), order->detail);
}

static void
move_page(const ReinsOrder *order)
{
	ReinsListing *listing = listing_of(order->console);
	reins_listing_move(listing, order->detail * listing->box.rows);
}

static void
activate(const ReinsOrder *order)
{
	reins_panes[order->console->focus]->activate(order->console);
}

static void
search_as_typed(ReinsConsole *console, const char *text)
{
	reins_listing_set_search(listing_of(console), text);
	reins_listing_find(listing_of(console), 0);
}

static void
find_again(const ReinsOrder *order)
{
	ReinsListing *listing = listing_of(order->console);

	if (listing->search != NULL && !reins_listing_find(listing, order->detail))
		reins_console_say(order->console, REINS_ROLE_WARNING, "\"%s\" is not in this pane.",
				  listing->search);
}

static void
search(const ReinsOrder *order)
{
	g_autofree char *text = reins_prompt(
		order->console, &(ReinsPrompt){ .label = "/", .changed = search_as_typed });

	reins_listing_set_search(listing_of(order->console), text != NULL ? text : "");
	find_again(order);
}

static void
filter_as_typed(ReinsConsole *console, const char *text)
{
	reins_listing_set_filter(listing_of(console), text);
}

static void
filter(const ReinsOrder *order)
{
	g_autofree char *before = g_strdup(listing_of(order->console)->filter);
	g_autofree char *text =
		reins_prompt(order->console, &(ReinsPrompt){ .label = "Filter: ",
							     .initial = before,
							     .changed = filter_as_typed });

	filter_as_typed(order->console, text != NULL ? text : "");
}

static void
copy_line(const ReinsOrder *order)
{
	g_autofree char *line = reins_listing_line(listing_of(order->console));
	reins_console_copy(order->console, line != NULL ? line : "");
}

static void
copy_all(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_autofree char *value =
		console->focus == REINS_PANE_RESULT ? reins_result_text(console) : NULL;

	reins_console_copy(console, value != NULL ? value : listing_of(console)->text->str);
}

static void
unfold(const ReinsOrder *order)
{
	reins_result_unfold(order->console);
}

static const ReinsCommand commands[] = {
	{ "choose", "Enter Space", "Fold, inspect, or write the call for an element", activate,
	  .label = "choose" },
	{ "search", "/", "Search this pane", search, .label = "search" },
	{ "filter", "f &", "Keep only the lines with some text", filter, .label = "filter" },
	{ "next-match", "n", "Go to the next match", find_again, .detail = 1 },
	{ "previous-match", "N", "Go to the match before", find_again, .detail = -1 },
	{ "copy-line", "y", "Copy the line", .run = copy_line },
	{ "copy-all", "Y", "Copy the whole value, or pane", copy_all, .label = "copy" },
	{ "unfold", "*", "Unfold the whole result, or fold it again", .run = unfold },
	{ "row-up", "Up k Ctrl-P", "Go up a row", move, .detail = -1 },
	{ "row-down", "Down j Ctrl-N", "Go down a row", move, .detail = 1 },
	{ "rows-up", "PgUp Ctrl-B", "Go up a page", move_page, .detail = -1 },
	{ "rows-down", "PgDn Ctrl-F", "Go down a page", move_page, .detail = 1 },
	{ "top", "Home g", "Go to the first row", move, .detail = -G_MAXINT },
	{ "bottom", "End G", "Go to the last row", move, .detail = G_MAXINT },
	{ 0 },
};

const ReinsCommandGroup reins_list_commands = {
	.title = "Lists",
	.where = REINS_IN_LIST,
	.commands = commands,
};
