/* The panes, the blocks that they are about, and the terminal. */
#include <string.h>

#include "ui/commands/dispatch.h"
#include "ui/commands/table.h"
#include "ui/dialogs/picker.h"
#include "ui/frame.h"

#define WIDEN_COLUMNS 4
#define HELP_KEYS_COLUMNS 23

static void
add_help(ReinsListing *listing, const ReinsBinding *binding)
{
	g_autofree char *keys = reins_binding_keys(binding);
	g_autofree char *usage = reins_binding_usage(binding);

	/* Whole keys only. The description below the list has them all. */
	for (char *space; strlen(keys) > HELP_KEYS_COLUMNS && (space = strrchr(keys, ' ')) != NULL;)
		*space = '\0';
	reins_listing_start_clipped(listing, binding);
	reins_listing_printf(listing, REINS_ROLE_KEY, "%-*s ", HELP_KEYS_COLUMNS, keys);
	if (binding->group->where != REINS_ANYWHERE)
		reins_listing_printf(listing, REINS_ROLE_FAINT, "%s: ", binding->group->title);
	reins_listing_add(listing, REINS_ROLE_TEXT, binding->command->summary);
	reins_listing_printf(listing, REINS_ROLE_FAINT, "  :%s", usage);
}

static char *
describe_binding(gconstpointer item)
{
	const ReinsBinding *binding = item;
	g_autofree char *keys = reins_binding_keys(binding);
	g_autofree char *usage = reins_binding_usage(binding);

	return g_strdup_printf("%s: %s.\n:%s%s%s", binding->group->title, binding->command->summary,
			       usage, *keys != '\0' ? "   or   " : "", keys);
}

static void
help(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_autoptr(ReinsListing) listing = reins_listing_new();
	const ReinsBinding *binding;

	/* What acts only here comes first. */
	for (int here = TRUE; here >= FALSE; here--) {
		for (guint i = 0; (binding = reins_keymap_at(console->keymap, i)) != NULL; i++) {
			if (here == (binding->group->where == reins_console_where(console) &&
				     binding->group->where != REINS_IN_EDITOR))
				add_help(listing, binding);
		}
	}
	binding = reins_pick(console, &(ReinsPicker){ .title = "Commands",
						      .listing = listing,
						      .describe = describe_binding,
						      .description_rows = 2 });
	if (binding != NULL)
		reins_console_post(console, binding->command->name);
}

static void
prompt(const ReinsOrder *order)
{
	reins_dispatch_prompt(order->console, "");
}

static void
focus_next(const ReinsOrder *order)
{
	const int step = order->shifted ? REINS_PANE_COUNT - 1 : 1;
	reins_console_focus(order->console, (order->console->focus + step) % REINS_PANE_COUNT);
}

static void
focus(const ReinsOrder *order)
{
	reins_console_focus(order->console, order->detail);
}

static void
back(const ReinsOrder *order)
{
	ReinsEditor *editor = order->console->editor;

	editor->marking = FALSE;
	reins_buffer_move(editor->buffer, editor->buffer->cursor, FALSE);
	order->console->zoomed = FALSE;
	reins_console_edit(order->console);
}

static void
zoom(const ReinsOrder *order)
{
	order->console->zoomed = !order->console->zoomed;
}

static void
zoom_screen(const ReinsOrder *order)
{
	if (order->console->zoomed && order->console->focus == REINS_PANE_SCREEN) {
		back(order);
	} else {
		reins_console_focus(order->console, REINS_PANE_SCREEN);
		order->console->zoomed = TRUE;
	}
}

static void
widen(const ReinsOrder *order)
{
	reins_layout_widen(&order->console->layout, order->console->focus,
			   order->detail * WIDEN_COLUMNS);
}

static void
heighten(const ReinsOrder *order)
{
	reins_layout_heighten(&order->console->layout, order->console->focus, order->detail);
}

static void
set_theme(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_auto(GStrv) names = reins_theme_names();
	g_autoptr(GError) error = NULL;
	ReinsTheme theme;

	if (!(console->powers & REINS_POWER_ACCOUNT) &&
	    !g_strv_contains((const char *const *)names, order->argument)) {
		reins_console_say(console, REINS_ROLE_ERROR, "There is no such theme.");
	} else if (!reins_theme_load(&theme, order->argument, &error)) {
		reins_console_complain(console, error);
	} else {
		reins_output_set_theme(&console->output, &theme);
		reins_frame_start_afresh(console);
	}
}

static GStrv
theme_names(const char *typed G_GNUC_UNUSED)
{
	return reins_theme_names();
}

static void
redraw(const ReinsOrder *order)
{
	reins_terminal_reclaim(order->console->terminal);
}

static void
suspend(const ReinsOrder *order)
{
	reins_terminal_suspend(order->console->terminal);
}

static const ReinsCommand commands[] = {
	{ "help", "F1 ?", "Search these commands, and run one", help, .label = "help" },
	{ "pane", "F6 Ctrl-O", "Go to the next pane; with Shift, back", focus_next,
	  .label = "pane" },
	{ "zoom", "F3", "Give this pane the whole window", zoom, .label = "zoom" },
	{ "earlier", "F7 [", "Show the block before, in every pane", reins_command_step, -1,
	  .label = "earlier" },
	{ "later", "F8 ]", "Show the block after", reins_command_step, 1, .label = "later" },
	{ "prompt", "Ctrl-X :", "Type a command", prompt, .label = "command" },
	{ "back", "Esc", "Go back to the editor", back, .label = "back" },
	{ "full-screen", "Alt-Z", "Give the picture the whole window", .run = zoom_screen },
	{ "code", "Alt-1", "Go to the code", focus, .detail = REINS_PANE_CODE },
	{ "result", "Alt-2", "Go to the result", focus, .detail = REINS_PANE_RESULT },
	{ "screen", "Alt-3", "Go to the picture", focus, .detail = REINS_PANE_SCREEN },
	{ "logs", "Alt-4", "Go to the logs", focus, .detail = REINS_PANE_LOGS },
	{ "variables", "Alt-5", "Go to the variables", focus, .detail = REINS_PANE_VARIABLES },
	{ "wider", "Alt-Right", "Widen this pane; borders can be dragged too", widen, .detail = 1 },
	{ "narrower", "Alt-Left", "Narrow this pane", widen, .detail = -1 },
	{ "taller", "Alt-Up", "Make this pane taller", heighten, .detail = 1 },
	{ "shorter", "Alt-Down", "Make this pane shorter", heighten, .detail = -1 },
	{ "theme", NULL, "Change the colours", set_theme, .argument = "NAME",
	  .complete = theme_names },
	{ "redraw", "Ctrl-L", "Draw everything again", .run = redraw },
	{ "suspend", "Ctrl-Z", "Go to the shell; heartbeats stop meanwhile", suspend,
	  .needs = REINS_POWER_ACCOUNT },
	{ 0 },
};

const ReinsCommandGroup reins_window_commands = {
	.title = "Anywhere",
	.where = REINS_ANYWHERE,
	.commands = commands,
};
