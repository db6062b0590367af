/* Running blocks, stopping them, and leaving. */
#include "block/snippet.h"
#include "session/errand.h"
#include "ui/commands/table.h"
#include "ui/computer/errands.h"
#include "ui/computer/runner.h"
#include "ui/dialogs/confirm.h"
#include "ui/pointing/drive.h"

static void
run(const ReinsOrder *order)
{
	if (reins_console_is_editing(order->console))
		reins_runner_submit_editor(order->console);
	else
		reins_runner_repeat(order->console, &order->console->shown, 1);
}

static void
interrupt(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	const gboolean had_text = console->editor->buffer->text->len > 0;
	g_autofree char *key = reins_keymap_describe(console->keymap, had_text ? "undo" : "close");

	if (reins_session_is_busy(console->session) || console->errand != NULL) {
		reins_session_interrupt(console->session);
	} else if (!reins_console_is_editing(console) || console->focus != REINS_PANE_CODE) {
		reins_console_edit(console);
	} else if (had_text) {
		reins_editor_clear(console->editor);
		reins_console_say(console, REINS_ROLE_TEXT, "Cleared. %s brings it back.", key);
	} else {
		reins_console_say(console, REINS_ROLE_TEXT, "No block is running. %s leaves.", key);
	}
}

static void
capture(const ReinsOrder *order)
{
	const ReinsBlock *last = order->console->block;

	if (last != NULL && last->response != NULL && last->response->screenshot_omitted)
		reins_errands_capture(order->console);
	else
		reins_runner_run(order->console, REINS_SNIPPET_CAPTURE);
}

static void
drive(const ReinsOrder *order)
{
	reins_drive(order->console);
}

static gboolean
may_close(ReinsConsole *console, const ReinsLease *lease)
{
	if (lease->machine != NULL && reins_machine_is_disposable(lease->machine))
		return reins_confirm(console,
				     "Closing deletes this free computer and its files. Close?");
	if (reins_news_has_task(&console->news))
		return reins_confirm(console, "Closing cancels Pragma's unfinished task. Close?");
	return !reins_session_is_busy(console->session) ||
	       reins_confirm(console, "A block is still running. Stop it and close?");
}

static void
close_and_leave(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	const ReinsLease *lease = reins_session_lease(console->session);

	if (!console->closing && lease->state <= REINS_LEASE_OPEN && !may_close(console, lease))
		return;
	/* A lease that was lost, even during that question, may be another console's by now. */
	if (console->closing || lease->state > REINS_LEASE_OPEN) {
		console->leaving = TRUE;
	} else {
		console->closing = TRUE;
		reins_session_close(console->session);
	}
}

static void
detach(const ReinsOrder *order)
{
	order->console->leaving = TRUE;
}

static void
set_timeout(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_autoptr(GError) error = NULL;

	if (*order->argument == '\0' ||
	    reins_timeout_parse(order->argument, &console->timeout_ms, &error))
		reins_console_say(console, REINS_ROLE_TEXT, "A block may run for %g s.",
				  console->timeout_ms / 1000.0);
	else
		reins_console_complain(console, error);
}

static void
set_secret(const ReinsOrder *order)
{
	reins_runner_ask_again(order->console, order->argument);
}

static void
set_refresh(const ReinsOrder *order)
{
	static const char *const effects[] = {
		[REINS_REFRESH_OFF] = "The screen shows what blocks capture.",
		[REINS_REFRESH_BLOCKS] = "The screen is captured after each block.",
		[REINS_REFRESH_LIVE] = "The screen is live.",
	};
	ReinsConsole *console = order->console;
	const char *name = reins_refresh_names[reins_feed_next_mode(console)];
	g_autoptr(GError) error = NULL;

	if (!reins_feed_set_mode(console, *order->argument != '\0' ? order->argument : name,
				 &error))
		reins_console_complain(console, error);
	else
		reins_console_say(
			console, REINS_ROLE_TEXT, "%s%s", effects[reins_feed_mode(console)],
			console->knowledge->on_sai && console->feed.mode != REINS_REFRESH_OFF
				? " Sai counts each capture among its 3,000 blocks an hour."
				: "");
}

static GStrv
refresh_modes(const char *typed G_GNUC_UNUSED)
{
	return g_strdupv((char **)reins_refresh_names);
}

static const ReinsCommand commands[] = {
	{ "run", "F5 Ctrl-S Ctrl-Enter Alt-Enter", "Run the block", run, .label = "run" },
	{ "interrupt", "Ctrl-C", "Stop the running block, or clear the editor", interrupt,
	  .label = "interrupt" },
	{ "capture", "F2 Ctrl-G", "Take a screenshot", capture, .label = "capture" },
	{ "drive", "F4", "Send your clicks and keys straight to the computer", drive,
	  .label = "drive" },
	{ "refresh", "Alt-L", "Capture after each block, or all the time", set_refresh,
	  .argument = "[off|blocks|live]", .complete = refresh_modes },
	{ "timeout", NULL, "Set how long a block may run", set_timeout, .argument = "[SECONDS]" },
	{ "secret", NULL, "Enter a secret's value again", set_secret, .argument = "NAME" },
	{ "close", "Ctrl-Q", "Release the computer and leave", close_and_leave, .label = "close" },
	{ "detach", NULL, "Leave with the lease open", .run = detach },
	{ 0 },
};

const ReinsCommandGroup reins_running_commands = {
	.title = "Running",
	.where = REINS_ANYWHERE,
	.needs = REINS_POWER_COMPUTER,
	.commands = commands,
};
