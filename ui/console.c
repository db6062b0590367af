#include "ui/console.h"

#include <string.h>

#include "ui/commands/dispatch.h"
#include "ui/frame.h"
#include "ui/leasing.h"
#include "ui/panes/pane.h"

void
reins_console_touch(gpointer console)
{
	((ReinsConsole *)console)->dirty = TRUE;
}

void
reins_console_wake(ReinsConsole *console, gint64 milliseconds)
{
	console->wake_at = MIN(console->wake_at, g_get_monotonic_time() + milliseconds * 1000);
}

static void
on_wake(gpointer data)
{
	ReinsConsole *console = data;

	console->wake_timer = 0;
	console->dirty = TRUE;
}

static void
take_turn(ReinsConsole *console)
{
	g_autoptr(GError) error = NULL;

	console->dirty = FALSE;
	console->wake_at = G_MAXINT64;
	if (console->mode->tick != NULL)
		console->mode->tick(console);
	if (console->session != NULL) {
		reins_leasing_tick(console);
		reins_feed_tick(console);
		reins_news_tick(console);
	}
	reins_frame_draw(console);
	if (console->session != NULL)
		reins_stage_tick(console);
	if (!reins_editor_save_draft(console->editor, &error))
		reins_console_complain(console, error);

	g_clear_handle_id(&console->wake_timer, g_source_remove);
	if (console->wake_at != G_MAXINT64)
		console->wake_timer = g_timeout_add_once(
			CLAMP((console->wake_at - g_get_monotonic_time()) / 1000 + 1, 0, G_MAXINT),
			on_wake, console);
}

void
reins_console_turn(ReinsConsole *console)
{
	if (console->dirty)
		take_turn(console);
	else
		g_main_context_iteration(NULL, TRUE);
}

void
reins_console_await(ReinsConsole *console, const char *message, const gboolean *over)
{
	reins_console_say(console, REINS_ROLE_TEXT, "%s", message);
	while (!*over && !console->leaving) {
		g_autoptr(ReinsEvent) event = reins_terminal_take_event(console->terminal);

		if (event == NULL)
			reins_console_turn(console);
		else if (reins_event_cancels(event))
			break;
	}
	g_clear_pointer(&console->notice, g_free);
}

static ReinsEvent *
wait_for_event(ReinsConsole *console, gboolean yield_to_posts)
{
	while (!console->leaving && !(yield_to_posts && console->posts.length > 0) &&
	       !reins_news_dismisses_dialog(console)) {
		ReinsEvent *event = reins_terminal_take_event(console->terminal);

		if (event != NULL) {
			console->last_key = g_get_monotonic_time();
			console->dirty = TRUE;
			if (event->kind != REINS_EVENT_MOUSE ||
			    event->mouse.action == REINS_MOUSE_PRESS)
				g_clear_pointer(&console->notice, g_free);
			return event;
		}
		reins_console_turn(console);
	}
	return NULL;
}

ReinsEvent *
reins_console_next_event(ReinsConsole *console)
{
	console->dirty = TRUE;
	return wait_for_event(console, FALSE);
}

void
reins_console_post(ReinsConsole *console, const char *line)
{
	g_queue_push_tail(&console->posts, g_strdup(line));
}

void
reins_console_say(ReinsConsole *console, ReinsRole role, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *notice = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_free(console->notice);
	console->notice = notice;
	console->notice_role = role;
	console->dirty = TRUE;
}

void
reins_console_complain(ReinsConsole *console, const GError *error)
{
	reins_console_say(console, REINS_ROLE_ERROR, "%s", error->message);
}

void
reins_console_copy(ReinsConsole *console, const char *text)
{
	g_autofree char *size = g_format_size(strlen(text));

	reins_terminal_copy(console->terminal, text);
	reins_console_say(console, REINS_ROLE_TEXT,
			  "Copied %s, if the terminal lets programs set its clipboard.", size);
}

void
reins_console_focus(ReinsConsole *console, ReinsPaneId pane)
{
	if (pane != console->focus) {
		reins_editor_withdraw(console->editor);
		console->viewport.aiming = FALSE;
	}
	console->focus = pane;
}

void
reins_console_show(ReinsConsole *console, guint number, gboolean in_past)
{
	g_autoptr(ReinsBlock) block = console->block;
	g_autoptr(ReinsBlock) block_before = console->block_before;

	console->block = reins_timeline_load(console->timeline, number);
	console->block_before = number == console->shown + 1
					? g_steal_pointer(&block)
					: reins_timeline_load(console->timeline, number - 1);
	console->shown = number;
	console->in_past = in_past;
	console->dirty = TRUE;
	for (ReinsPaneId pane = 0; pane < REINS_PANE_COUNT; pane++)
		reins_panes[pane]->show(console);
}

/* A recording that is only viewed has nothing after its last block. */
static gboolean
has_present(const ReinsConsole *console)
{
	return !(console->powers & REINS_POWER_VIEW);
}

void
reins_console_step(ReinsConsole *console, int direction)
{
	const guint count = reins_timeline_count(console->timeline);
	const guint number = (console->in_past ? console->shown : count + 1) + direction;

	if (number >= 1 && number <= count)
		reins_console_show(console, number, TRUE);
	else if (direction > 0 && console->in_past && has_present(console))
		reins_console_show(console, count, FALSE);
	else
		reins_console_say(console, REINS_ROLE_TEXT, "There is no %s block.",
				  direction > 0 ? "later" : "earlier");
}

gboolean
reins_console_is_editing(const ReinsConsole *console)
{
	return !console->in_past && !console->driving && (console->powers & REINS_POWER_COMPUTER);
}

void
reins_console_edit(ReinsConsole *console)
{
	if (console->in_past && has_present(console))
		reins_console_show(console, reins_timeline_count(console->timeline), FALSE);
	console->zoomed &= console->focus == REINS_PANE_CODE;
	reins_console_focus(console, REINS_PANE_CODE);
}

void
reins_console_serve(ReinsConsole *console)
{
	while (!console->leaving) {
		g_autoptr(ReinsEvent) event = wait_for_event(console, TRUE);
		g_autofree char *posted = event == NULL ? g_queue_pop_head(&console->posts) : NULL;

		if (event != NULL)
			reins_dispatch_event(console, event);
		else if (posted != NULL)
			reins_dispatch_line(console, posted);
		console->dirty = TRUE;
	}
}
