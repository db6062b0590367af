#include "ui/editor/editor.h"

#include <string.h>

#include "ui/editor/history.h"

#define INDENT "  "

ReinsEditor *
reins_editor_new(const ReinsKnowledge *knowledge)
{
	ReinsEditor *editor = g_new0(ReinsEditor, 1);

	editor->source = reins_source_new(knowledge);
	editor->buffer = editor->source->buffer;
	return editor;
}

void
reins_editor_free(ReinsEditor *editor)
{
	/* What is safe in its own file would only be in the next session's way. */
	if (editor->draft != NULL && editor->path != NULL &&
	    editor->path_revision == editor->buffer->revision)
		reins_draft_save(editor->draft, "", NULL);
	reins_editor_withdraw(editor);
	reins_source_free(editor->source);
	g_clear_pointer(&editor->history, g_ptr_array_unref);
	g_clear_pointer(&editor->draft, reins_draft_close);
	g_free(editor->killed);
	g_free(editor->path);
	g_free(editor->set_aside);
	g_free(editor);
}

gboolean
reins_editor_open_draft(ReinsEditor *editor, GError **error)
{
	g_autofree char *text = NULL;

	editor->draft = reins_draft_open(&text, error);
	if (editor->draft != NULL)
		reins_source_set(editor->source, text, 0);
	editor->saved_revision = editor->buffer->revision;
	return editor->draft != NULL;
}

static gboolean
is_browsing(const ReinsEditor *editor)
{
	return editor->history_depth > 0 && editor->history_revision == editor->buffer->revision;
}

gboolean
reins_editor_save_draft(ReinsEditor *editor, GError **error)
{
	if (editor->draft == NULL || editor->saved_revision == editor->buffer->revision)
		return TRUE;

	editor->saved_revision = editor->buffer->revision;
	g_autofree char *text =
		editor->conceal(is_browsing(editor) ? editor->set_aside : editor->buffer->text->str,
				editor->conceal_data);
	if (reins_draft_save(editor->draft, text, error))
		return TRUE;
	g_clear_pointer(&editor->draft, reins_draft_close);
	return FALSE;
}

static gsize
line_start(const ReinsBuffer *buffer, gsize at)
{
	return reins_buffer_reach(buffer, at, REINS_MOTION_LINE_START);
}

/* The length of the one level of indentation at @line, or 0. */
static gsize
level_at(const char *line)
{
	return *line == '\t' ? 1 : MIN(strspn(line, " "), strlen(INDENT));
}

void
reins_editor_clear(ReinsEditor *editor)
{
	reins_source_set(editor->source, "", 0);
	g_clear_pointer(&editor->path, g_free);
}

void
reins_editor_type(ReinsEditor *editor, gunichar character)
{
	ReinsBuffer *buffer = editor->buffer;
	const gsize start = line_start(buffer, buffer->cursor);
	const char *line = buffer->text->str + start;
	const gboolean closes = character == '}' || character == ']' || character == ')';

	if (closes && buffer->anchor == buffer->cursor &&
	    strspn(line, " \t") == buffer->cursor - start)
		reins_buffer_replace(buffer, buffer->cursor - level_at(line), buffer->cursor, "");
	reins_buffer_type(buffer, character);
	editor->marking = FALSE;
	reins_editor_offer(editor, FALSE);
}

void
reins_editor_break_line(ReinsEditor *editor)
{
	ReinsBuffer *buffer = editor->buffer;
	const gsize at = MIN(buffer->anchor, buffer->cursor);
	const gsize start = line_start(buffer, at);
	g_autofree char *head = g_strndup(buffer->text->str + start, at - start);
	g_autofree char *margin = g_strndup(head, strspn(head, " \t"));
	const gsize length = strlen(g_strchomp(head));
	const gboolean opens = length > 0 && strchr("{[(", head[length - 1]) != NULL;
	const char next = buffer->text->str[MAX(buffer->anchor, buffer->cursor)];
	const gboolean between = opens && next != '\0' && strchr("}])", next) != NULL;
	g_autofree char *text = g_strconcat("\n", margin, opens ? INDENT : "", between ? "\n" : "",
					    between ? margin : "", NULL);

	reins_buffer_insert(buffer, text);
	if (between)
		reins_buffer_move(buffer, buffer->cursor - strlen(margin) - 1, FALSE);
}

void
reins_editor_indent(ReinsEditor *editor, int direction)
{
	ReinsBuffer *buffer = editor->buffer;
	const gboolean selected = buffer->anchor != buffer->cursor;
	const gsize from = line_start(buffer, MIN(buffer->anchor, buffer->cursor));
	const gsize last = MAX(buffer->anchor, buffer->cursor) - selected;
	const gsize to = reins_buffer_reach(buffer, last, REINS_MOTION_LINE_END);
	const gsize from_end = to - MIN(to, buffer->cursor);
	g_autoptr(GString) shifted = g_string_new(NULL);

	for (gsize at = from, end; at <= to; at = end + 1) {
		const char *line = buffer->text->str + at;
		const gsize dropped = direction > 0 ? 0 : level_at(line);

		end = reins_buffer_reach(buffer, at, REINS_MOTION_LINE_END);
		g_string_append(shifted, at > from ? "\n" : "");
		g_string_append(shifted, direction > 0 ? INDENT : "");
		g_string_append_len(shifted, line + dropped, end - at - dropped);
	}
	reins_buffer_replace(buffer, from, to, shifted->str);
	reins_buffer_move(
		buffer, selected ? from : from + shifted->len - MIN(from_end, shifted->len), FALSE);
	if (selected)
		reins_buffer_move(buffer, from + shifted->len, TRUE);
}

void
reins_editor_add_line(ReinsEditor *editor, const char *code, gsize back)
{
	ReinsBuffer *buffer = editor->buffer;
	const gsize kept = buffer->revision == editor->broken_revision ? 0 : buffer->text->len;
	g_autofree char *line =
		g_strconcat(line_start(buffer, kept) < kept ? "\n" : "", code, NULL);

	reins_buffer_replace(buffer, kept, buffer->text->len, line);
	reins_buffer_move(buffer, buffer->cursor - back, FALSE);
}

gboolean
reins_editor_is_finished(const ReinsEditor *editor)
{
	const char *text = editor->buffer->text->str;
	const char *rest = text + editor->buffer->cursor;
	const gboolean at_end = rest[strspn(rest, " \t\n")] == '\0';
	/* A call that was written for the user leaves the cursor between its quotes. */
	const gboolean filling_in = *rest == '\'' && strchr(rest, '\n') == NULL;

	return (at_end || filling_in) && (text[0] == '!' || reins_code_is_complete(text));
}

void
reins_editor_withdraw(ReinsEditor *editor)
{
	g_clear_pointer(&editor->completion, reins_completion_free);
}

void
reins_editor_offer(ReinsEditor *editor, gboolean asked)
{
	ReinsSource *source = editor->source;
	const ReinsReading *reading =
		asked ? reins_source_read(source) : reins_source_glance(source);

	reins_editor_withdraw(editor);
	if (reading == NULL || reading->code[0] == '!')
		return;
	editor->completion =
		reins_completion_new(reading, editor->buffer->cursor, source->knowledge);
	if (editor->completion != NULL && !asked && !editor->completion->eager)
		reins_editor_withdraw(editor);
}

void
reins_editor_accept(ReinsEditor *editor)
{
	const ReinsCompletion *completion = editor->completion;
	const ReinsCandidate *candidate = completion->candidates->pdata[MAX(0, completion->chosen)];
	ReinsBuffer *buffer = editor->buffer;
	const gboolean has_brackets =
		candidate->member != NULL && buffer->text->str[buffer->cursor] == '(';

	reins_buffer_replace(buffer, completion->from, buffer->cursor,
			     has_brackets ? candidate->label : candidate->text);
	if (!has_brackets && g_str_has_suffix(candidate->text, " "))
		reins_editor_offer(editor, FALSE);
	else
		reins_editor_withdraw(editor);
}

gboolean
reins_editor_remember(ReinsEditor *editor, const char *code, GError **error)
{
	GPtrArray *history = editor->history;
	const gboolean saved = reins_history_append(code, error);

	if (history == NULL && !saved)
		history = editor->history = reins_history_load();
	if (history != NULL &&
	    (history->len == 0 || !g_str_equal(history->pdata[history->len - 1], code)))
		g_ptr_array_add(history, g_strdup(code));
	editor->history_depth = 0;
	return saved;
}

gboolean
reins_editor_browse(ReinsEditor *editor, int steps)
{
	if (editor->history == NULL)
		editor->history = reins_history_load();

	const GPtrArray *history = editor->history;
	const int depth = (is_browsing(editor) ? (int)editor->history_depth : 0) + steps;
	if (depth < 0 || depth > (int)history->len)
		return FALSE;

	if (!is_browsing(editor)) {
		g_free(editor->set_aside);
		editor->set_aside = g_strdup(editor->buffer->text->str);
	}
	reins_source_set(editor->source,
			 depth > 0 ? history->pdata[history->len - depth] : editor->set_aside, 0);
	editor->history_depth = depth;
	editor->history_revision = editor->buffer->revision;
	return TRUE;
}
