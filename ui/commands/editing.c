/* Moving in the editor and changing its text. */
#include <string.h>

#include "base/text.h"
#include "ui/commands/table.h"
#include "ui/computer/runner.h"
#include "ui/console.h"
#include "ui/dialogs/prompt.h"
#include "ui/panes/welcome.h"

static gboolean
selects(const ReinsOrder *order)
{
	return order->shifted || order->console->editor->marking;
}

static void
move(const ReinsOrder *order)
{
	ReinsBuffer *buffer = order->console->editor->buffer;

	reins_buffer_move(buffer, reins_buffer_reach(buffer, buffer->cursor, order->detail),
			  selects(order));
}

static void
move_row(const ReinsOrder *order)
{
	ReinsEditor *editor = order->console->editor;
	const ReinsBlock *last = order->console->block;

	if (reins_source_move_rows(editor->source, order->detail, selects(order)) ||
	    selects(order) || !reins_editor_browse(editor, -order->detail))
		return;
	if (last != NULL && last->response != NULL &&
	    g_str_equal(last->code, editor->buffer->text->str))
		reins_source_blame(editor->source, reins_response_error_line(last->response));
}

static void
move_page(const ReinsOrder *order)
{
	ReinsSource *source = order->console->editor->source;
	reins_source_move_rows(source, order->detail * source->box.rows, selects(order));
}

/* With nothing selected, selects as far as @motion leads; from a line's end, its break. */
static void
select_reach(ReinsEditor *editor, ReinsMotion motion)
{
	ReinsBuffer *buffer = editor->buffer;

	if (buffer->anchor == buffer->cursor)
		reins_buffer_move(buffer, reins_buffer_reach(buffer, buffer->cursor, motion), TRUE);
	if (buffer->anchor == buffer->cursor && motion == REINS_MOTION_LINE_END)
		select_reach(editor, REINS_MOTION_CHARACTER_FORWARD);
	editor->marking = FALSE;
}

static void
erase(const ReinsOrder *order)
{
	ReinsEditor *editor = order->console->editor;

	select_reach(editor, order->detail);
	if (editor->buffer->anchor != editor->buffer->cursor)
		reins_buffer_insert(editor->buffer, "");
}

static gboolean
keep_selection(ReinsEditor *editor)
{
	char *selection = reins_buffer_selection(editor->buffer);

	if (selection != NULL) {
		g_free(editor->killed);
		editor->killed = selection;
	}
	return selection != NULL;
}

static void
cut(const ReinsOrder *order)
{
	ReinsEditor *editor = order->console->editor;

	select_reach(editor, order->detail);
	if (keep_selection(editor))
		reins_buffer_insert(editor->buffer, "");
}

static void
copy(const ReinsOrder *order)
{
	ReinsEditor *editor = order->console->editor;

	reins_console_copy(order->console,
			   keep_selection(editor) ? editor->killed : editor->buffer->text->str);
	reins_buffer_move(editor->buffer, editor->buffer->cursor, FALSE);
	editor->marking = FALSE;
}

static void
yank(const ReinsOrder *order)
{
	const ReinsEditor *editor = order->console->editor;

	if (editor->killed != NULL)
		reins_buffer_insert(editor->buffer, editor->killed);
}

static void
mark(const ReinsOrder *order)
{
	ReinsEditor *editor = order->console->editor;

	reins_buffer_move(editor->buffer, editor->buffer->cursor, FALSE);
	editor->marking = !editor->marking;
}

static void
select_all(const ReinsOrder *order)
{
	ReinsBuffer *buffer = order->console->editor->buffer;

	reins_buffer_move(buffer, 0, FALSE);
	reins_buffer_move(buffer, buffer->text->len, TRUE);
}

static void
undo(const ReinsOrder *order)
{
	if (!reins_buffer_undo(order->console->editor->buffer))
		reins_console_say(order->console, REINS_ROLE_TEXT, "There is nothing to undo.");
}

static void
redo(const ReinsOrder *order)
{
	if (!reins_buffer_redo(order->console->editor->buffer))
		reins_console_say(order->console, REINS_ROLE_TEXT, "There is nothing to redo.");
}

static void
break_line(const ReinsOrder *order)
{
	reins_editor_break_line(order->console->editor);
}

static void
enter(const ReinsOrder *order)
{
	ReinsEditor *editor = order->console->editor;

	if (editor->buffer->text->len == 0)
		return;
	if (reins_editor_is_finished(editor))
		reins_runner_submit_editor(order->console);
	else
		reins_editor_break_line(editor);
}

static void
complete(const ReinsOrder *order)
{
	ReinsEditor *editor = order->console->editor;
	const ReinsBuffer *buffer = editor->buffer;
	const gsize start = reins_buffer_reach(buffer, buffer->cursor, REINS_MOTION_LINE_START);
	const char *example =
		reins_welcome_next_example(buffer->text->str, order->console->knowledge->on_pragma);

	if (example != NULL) {
		reins_source_set(editor->source, example, 0);
	} else if (buffer->anchor != buffer->cursor ||
		   strspn(buffer->text->str + start, " \t") >= buffer->cursor - start) {
		reins_editor_indent(editor, 1);
	} else {
		reins_editor_offer(editor, TRUE);
		if (editor->completion != NULL && editor->completion->candidates->len == 1)
			reins_editor_accept(editor);
		else if (editor->completion != NULL)
			editor->completion->chosen = 0;
	}
}

static void
unindent(const ReinsOrder *order)
{
	reins_editor_indent(order->console->editor, -1);
}

static void
find_as_typed(ReinsConsole *console, const char *wanted)
{
	ReinsBuffer *buffer = console->editor->buffer;
	reins_buffer_find(buffer, MIN(buffer->anchor, buffer->cursor), wanted);
}

static void
find(const ReinsOrder *order)
{
	ReinsBuffer *buffer = order->console->editor->buffer;
	g_autofree char *selection = reins_buffer_selection(buffer);

	if (selection != NULL) {
		reins_buffer_find(buffer, MAX(buffer->anchor, buffer->cursor), selection);
		return;
	}

	g_autofree char *wanted = reins_prompt(
		order->console, &(ReinsPrompt){ .label = "Find: ", .changed = find_as_typed });
	if (wanted != NULL && reins_text_find(buffer->text->str, wanted) == NULL)
		reins_console_say(order->console, REINS_ROLE_WARNING,
				  "\"%s\" is not in this block.", wanted);
}

#define TOWARDS(motion) .detail = REINS_MOTION_##motion

static const ReinsCommand commands[] = {
	{ "enter", "Enter", "Run a finished block, or start a new line", .run = enter },
	{ "newline", "Ctrl-J Shift-Enter", "Start a new line", .run = break_line },
	{ "complete", "Tab", "Complete, indent, or offer an example", .run = complete },
	{ "unindent", "Shift-Tab", "Shift the lines left", .run = unindent },
	{ "undo", "Ctrl-_ Alt-U", "Undo", .run = undo },
	{ "redo", "Alt-R", "Redo", .run = redo },
	{ "find", "Alt-S", "Find text, or the selection again", .run = find },
	{ "up", "Up Ctrl-P", "Go up, or back through the history", move_row, .detail = -1 },
	{ "down", "Down Ctrl-N", "Go down, or on through the history", move_row, .detail = 1 },
	{ "left", "Left Ctrl-B", "Go left; with Shift, moves select", move,
	  TOWARDS(CHARACTER_BACK) },
	{ "right", "Right Ctrl-F", "Go right", move, TOWARDS(CHARACTER_FORWARD) },
	{ "word-left", "Ctrl-Left Alt-B", "Go back a word", move, TOWARDS(WORD_BACK) },
	{ "word-right", "Ctrl-Right Alt-F", "Go on a word", move, TOWARDS(WORD_FORWARD) },
	{ "line-start", "Home Ctrl-A", "Go to the line's start", move, TOWARDS(LINE_START) },
	{ "line-end", "End Ctrl-E", "Go to the line's end", move, TOWARDS(LINE_END) },
	{ "block-start", "Ctrl-Home Alt-<", "Go to the block's start", move, TOWARDS(TEXT_START) },
	{ "block-end", "Ctrl-End Alt->", "Go to the block's end", move, TOWARDS(TEXT_END) },
	{ "page-up", "PgUp", "Go up a page", move_page, .detail = -1 },
	{ "page-down", "PgDn", "Go down a page", move_page, .detail = 1 },
	{ "backspace", "Backspace", "Delete to the left", erase, TOWARDS(CHARACTER_BACK) },
	{ "delete", "Delete Ctrl-D", "Delete to the right", erase, TOWARDS(CHARACTER_FORWARD) },
	{ "cut", "Ctrl-W Alt-Backspace", "Cut the selection, or the word before", cut,
	  TOWARDS(WORD_BACK) },
	{ "cut-word", "Alt-D Ctrl-Delete", "Cut the word after", cut, TOWARDS(WORD_FORWARD) },
	{ "cut-to-start", "Ctrl-U", "Cut to the line's start", cut, TOWARDS(LINE_START) },
	{ "cut-to-end", "Ctrl-K", "Cut to the line's end", cut, TOWARDS(LINE_END) },
	{ "copy", "Alt-W", "Copy the selection, or the block", .run = copy },
	{ "yank", "Ctrl-Y", "Insert what was cut or copied", .run = yank },
	{ "mark", "Ctrl-Space", "Start or stop selecting", .run = mark },
	{ "select-all", "Alt-A", "Select the whole block", .run = select_all },
	{ 0 },
};

const ReinsCommandGroup reins_editing_commands = {
	.title = "Editor",
	.where = REINS_IN_EDITOR,
	.needs = REINS_POWER_COMPUTER,
	.commands = commands,
};
