#include "ui/console.h"

#include <string.h>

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
reins_console_note(ReinsConsole *console, const char *message)
{
	reins_logs_note(console, message);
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

void
reins_console_set_variables(ReinsConsole *console, const cJSON *variables)
{
	reins_knowledge_set_variables(console->knowledge, variables);
	reins_panes[REINS_PANE_VARIABLES]->show(console);
}

/* A recording that is only viewed has nothing after its last block. */
static gboolean
has_present(const ReinsConsole *console)
{
	return !(console->powers & REINS_POWER_VIEW);
}

void
reins_console_leave_past(ReinsConsole *console)
{
	if (console->in_past && has_present(console))
		reins_console_show(console, reins_timeline_count(console->timeline), FALSE);
}

void
reins_console_step(ReinsConsole *console, int direction)
{
	const guint count = reins_timeline_count(console->timeline);
	const guint number = (console->in_past ? console->shown : count + 1) + direction;

	if (number >= 1 && number <= count)
		reins_console_show(console, number, TRUE);
	else if (direction > 0 && console->in_past && has_present(console))
		reins_console_leave_past(console);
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
	reins_console_leave_past(console);
	console->zoomed &= console->focus == REINS_PANE_CODE;
	reins_editor_withdraw(console->editor);
	reins_console_focus(console, REINS_PANE_CODE);
}

void
reins_console_offer_line(ReinsConsole *console, const char *code, gsize back)
{
	reins_console_edit(console);
	reins_editor_add_line(console->editor, code, back);
}

ReinsWhere
reins_console_where(const ReinsConsole *console)
{
	if (console->focus == REINS_PANE_SCREEN)
		return REINS_IN_SCREEN;
	if (console->focus != REINS_PANE_CODE)
		return REINS_IN_LIST;
	if (!reins_console_is_editing(console))
		return REINS_IN_PAST;
	return REINS_IN_EDITOR | (console->editor->completion != NULL ? REINS_IN_COMPLETION : 0);
}

/* No block starts with the character that opens the prompt, or that brings the next slide. */
gboolean
reins_console_takes_as_text(const ReinsConsole *console, ReinsKey key)
{
	const ReinsBuffer *buffer = console->editor->buffer;

	return reins_key_is_character(key) && (reins_console_where(console) & REINS_IN_EDITOR) &&
	       !(buffer->cursor == 0 && reins_keymap_gives(console->keymap, "prompt", key)) &&
	       !(buffer->text->len == 0 && reins_keymap_gives(console->keymap, "next", key));
}

const char *
reins_console_caption(const ReinsConsole *console)
{
	if (console->mode->caption != NULL)
		return console->mode->caption(console);
	return console->block != NULL ? console->block->note : NULL;
}
