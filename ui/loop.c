#include "ui/loop.h"

#include "ui/commands/dispatch.h"
#include "ui/computer/leasing.h"
#include "ui/frame.h"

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

	console->wake_at = G_MAXINT64;
	if (console->mode->tick != NULL)
		console->mode->tick(console);
	if (console->session != NULL) {
		reins_leasing_tick(console);
		reins_feed_tick(console);
		reins_news_tick(console);
	}
	/* This frame shows what the ticks did. Another at once would keep keys from being read. */
	console->dirty = FALSE;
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
reins_loop_turn(ReinsConsole *console)
{
	if (console->dirty)
		take_turn(console);
	else
		g_main_context_iteration(NULL, TRUE);
}

void
reins_loop_await(ReinsConsole *console, const char *message, const gboolean *over)
{
	reins_console_say(console, REINS_ROLE_TEXT, "%s", message);
	while (!*over && !console->leaving) {
		g_autoptr(ReinsEvent) event = reins_terminal_take_event(console->terminal);

		if (event == NULL)
			reins_loop_turn(console);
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
		reins_loop_turn(console);
	}
	return NULL;
}

ReinsEvent *
reins_loop_next_event(ReinsConsole *console)
{
	console->dirty = TRUE;
	return wait_for_event(console, FALSE);
}

void
reins_loop_serve(ReinsConsole *console)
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
