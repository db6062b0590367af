#include "ui/pointing/drive.h"

#include <stdlib.h>

#include "base/text.h"
#include "block/snippet.h"
#include "ui/computer/leasing.h"
#include "ui/computer/runner.h"
#include "ui/loop.h"
#include "ui/pointing/calls.h"

/* Typing and turns of the wheel become one block once they pause this long. */
#define TYPING_PAUSE_MS 400
#define WHEEL_PAUSE_MS 120
#define WHEEL_PIXELS 100
#define FOCUS_WAIT_MS 50

typedef struct {
	ReinsConsole *console;
	GString *typed;
	ReinsBlock *focus; /* asks whether that is for a password field; or NULL */
	int turns;
	ReinsPoint wheel_at;
	guint timer;
	gboolean any_sent;
} Drive;

/* From REINS_KEY_ENTER on. */
static const char *const key_names[] = {
	"enter", "tab",  "escape", "backspace", "delete",   "insert", "up",  "down", "right",
	"left",  "home", "end",    "pageUp",    "pageDown", "f1",     "f2",  "f3",   "f4",
	"f5",    "f6",   "f7",     "f8",        "f9",       "f10",    "f11", "f12",
};

/* Only now is it known whether the block typed a password, which the script must not have. */
static void
add_to_script(ReinsBlock *block, gpointer data)
{
	ReinsConsole *console = data;

	if (block->started_at != 0 && console->driving) {
		ReinsBuffer *script = console->exhibit->buffer;
		g_autoptr(ReinsBlock) pause =
			reins_snippet_pause(script->text->len > 0 ? console->block : NULL, block);

		if (pause != NULL) {
			reins_buffer_insert(script, "; ");
			reins_buffer_insert(script, pause->code);
		}
		reins_buffer_insert(script, script->text->len > 0 ? "\n" : "");
		reins_buffer_insert(script, block->code);
	} else if (block->started_at != 0) {
		reins_editor_add_line(console->editor, block->code, 0);
	}
	reins_runner_take(block, console);
}

/* Takes ownership of @code. */
static void
send(Drive *drive, char *code)
{
	drive->any_sent |=
		code != NULL && reins_runner_run_then(drive->console, code, add_to_script);
	g_free(code);
}

static void
send_gathered(Drive *drive)
{
	g_clear_handle_id(&drive->timer, g_source_remove);
	if (drive->typed->len > 0) {
		g_autofree char *literal = reins_json_quote(drive->typed->str);
		send(drive, g_strdup_printf("await machine.type({ text: %s })", literal));
	}
	if (drive->turns != 0)
		send(drive,
		     g_strdup_printf("await machine.move({ x: %d, y: %d })\n"
				     "await machine.scroll({ direction: '%s', distance: %d })",
				     drive->wheel_at.x, drive->wheel_at.y,
				     drive->turns > 0 ? "down" : "up",
				     abs(drive->turns) * WHEEL_PIXELS));
	g_string_truncate(drive->typed, 0);
	g_clear_pointer(&drive->focus, reins_block_unref);
	drive->turns = 0;
}

static void
ask_about_focus(Drive *drive)
{
	ReinsSession *session = drive->console->session;

	if (drive->focus != NULL || !reins_lease_sees_focus(reins_session_lease(session)))
		return;
	drive->focus = reins_snippet_unseen("await machine.focusedElement()");
	reins_session_run(session, drive->focus, NULL, NULL);
}

/* A password is sent in one piece however slowly it is typed, so that it makes one secret. */
static gboolean
holds_password(const Drive *drive)
{
	return drive->focus != NULL && drive->focus->response != NULL &&
	       reins_json_is_true(drive->focus->response->result, "password");
}

static void wait_for_more(Drive *drive, guint milliseconds);

static void
on_pause(gpointer data)
{
	Drive *drive = data;

	drive->timer = 0;
	if (drive->focus != NULL && !reins_block_is_over(drive->focus))
		wait_for_more(drive, FOCUS_WAIT_MS);
	else if (holds_password(drive) && drive->turns == 0)
		reins_console_say(
			drive->console, REINS_ROLE_TEXT,
			"The password is sent, and not recorded, on Enter, Tab or a click.");
	else
		send_gathered(drive);
}

static void
wait_for_more(Drive *drive, guint milliseconds)
{
	g_clear_handle_id(&drive->timer, g_source_remove);
	drive->timer = g_timeout_add_once(milliseconds, on_pause, drive);
}

static void
gather_text(Drive *drive, const char *text)
{
	if (drive->turns != 0)
		send_gathered(drive);
	g_string_append(drive->typed, text);
	ask_about_focus(drive);
	wait_for_more(drive, TYPING_PAUSE_MS);
}

static char *
key_call(ReinsKey key)
{
	const ReinsKey bare = key & REINS_KEY_MASK;
	char character[8] = { 0 };

	if (bare < REINS_KEY_ENTER)
		g_unichar_to_utf8(bare, character);

	g_autofree char *literal = reins_json_quote(
		bare < REINS_KEY_ENTER ? character : key_names[bare - REINS_KEY_ENTER]);
	return g_strdup_printf(
		"await machine.%s({ key: %s%s%s%s })", key != bare ? "shortCut" : "press", literal,
		key & REINS_CTRL ? ", ctrl: true" : "", key & REINS_ALT ? ", option: true" : "",
		key & REINS_SHIFT ? ", shift: true" : "");
}

static void
take_key(Drive *drive, ReinsKey key)
{
	if (reins_key_is_character(key)) {
		char character[8] = { 0 };

		g_unichar_to_utf8(key, character);
		gather_text(drive, character);
	} else if (key == REINS_KEY_BACKSPACE && holds_password(drive) && drive->typed->len > 0) {
		GString *typed = drive->typed;

		g_string_truncate(typed, g_utf8_prev_char(typed->str + typed->len) - typed->str);
		wait_for_more(drive, TYPING_PAUSE_MS);
	} else {
		send_gathered(drive);
		send(drive, key_call(key));
	}
}

static void
take_mouse(Drive *drive, const ReinsMouse *mouse)
{
	ReinsConsole *console = drive->console;
	ReinsPoint from, to;

	if (mouse->action == REINS_MOUSE_PRESS) {
		console->grab = *mouse;
	} else if (mouse->action == REINS_MOUSE_RELEASE) {
		send_gathered(drive);
		if (reins_pointer_gesture(console, mouse, &from, &to))
			send(drive, reins_pointer_call(console, from, to, console->grab.button));
	} else if (reins_mouse_wheel(mouse) != 0 && console->slide->shot.whole_screen &&
		   reins_viewport_locate(&console->viewport, mouse->x, mouse->y,
					 &drive->wheel_at)) {
		drive->turns += reins_mouse_wheel(mouse);
		wait_for_more(drive, WHEEL_PAUSE_MS);
	}
}

ReinsKey
reins_drive_exit_key(const ReinsConsole *console)
{
	const GArray *keys = reins_keymap_find(console->keymap, "drive")->keys;

	/* A character must stay free to be typed. */
	return keys->len > 0 && !reins_key_is_character(g_array_index(keys, ReinsKey, 0))
		       ? g_array_index(keys, ReinsKey, 0)
		       : REINS_KEY_ESCAPE;
}

static void
take_events(Drive *drive)
{
	const ReinsKey exit_key = reins_drive_exit_key(drive->console);

	for (;;) {
		g_autoptr(ReinsEvent) event = reins_loop_next_event(drive->console);

		if (event == NULL || (event->kind == REINS_EVENT_KEY && event->key == exit_key))
			return;
		if (event->kind == REINS_EVENT_KEY)
			take_key(drive, event->key);
		else if (event->kind == REINS_EVENT_MOUSE)
			take_mouse(drive, &event->mouse);
		else
			gather_text(drive, event->text);
	}
}

static void
tell_what_is_recorded(ReinsConsole *console)
{
	const ReinsRecorder *recorder = reins_session_recorder(console->session);

	if (recorder->writer == NULL || recorder->paused)
		return;
	if (reins_lease_sees_focus(reins_session_lease(console->session)))
		reins_console_say(
			console, REINS_ROLE_TEXT,
			"Keys are recorded, except in a page's or an app's password field.");
	else
		reins_console_say(
			console, REINS_ROLE_WARNING,
			"Keys are recorded, passwords too. Pause the recording to log in.");
}

void
reins_drive(ReinsConsole *console)
{
	if (!reins_leasing_can_run(console))
		return;

	g_autoptr(GString) typed = g_string_new(NULL);
	Drive drive = { .console = console, .typed = typed };

	reins_console_leave_past(console);
	reins_console_focus(console, REINS_PANE_SCREEN);
	reins_source_set(console->exhibit, "", 0);
	console->driving = console->feed.owed = TRUE;
	tell_what_is_recorded(console);
	take_events(&drive);
	send_gathered(&drive);
	console->driving = FALSE;

	reins_console_edit(console);
	if (console->exhibit->buffer->text->len > 0)
		reins_editor_add_line(console->editor, console->exhibit->buffer->text->str, 0);
	if (drive.any_sent)
		reins_console_say(console, REINS_ROLE_TEXT,
				  "What you did by hand is in the editor, as a script.");
}
