#include "ui/editor/buffer.h"

#include <string.h>

#include "base/text.h"
#include "ui/draw/measure.h"

#define UNDO_STEPS 1000

/* Putting @text in place of @length bytes at @at undoes it. */
typedef struct {
	gsize at;
	gsize length;
	char *text;
	gsize cursor;
} Step;

static void
step_free(gpointer data)
{
	Step *step = data;

	g_free(step->text);
	g_free(step);
}

ReinsBuffer *
reins_buffer_new(void)
{
	ReinsBuffer *buffer = g_new0(ReinsBuffer, 1);
	buffer->text = g_string_new(NULL);
	return buffer;
}

void
reins_buffer_free(ReinsBuffer *buffer)
{
	g_queue_clear_full(&buffer->done, step_free);
	g_queue_clear_full(&buffer->undone, step_free);
	g_string_free(buffer->text, TRUE);
	g_free(buffer);
}

static gboolean
is_word_byte(char byte)
{
	return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (guchar)byte >= 0x80;
}

static const char *
word_back(const char *text, const char *at)
{
	while (at > text && !is_word_byte(at[-1]))
		at--;
	while (at > text && is_word_byte(at[-1]))
		at--;
	return *at != '\0' ? reins_cluster_before(text, at + 1) : at;
}

static const char *
word_forward(const char *at)
{
	while (*at != '\0' && !is_word_byte(*at))
		at++;
	while (is_word_byte(*at))
		at++;
	return at;
}

static const char *
reach(const GString *text, const char *at, ReinsMotion motion)
{
	const char *line_end = NULL;

	switch (motion) {
	case REINS_MOTION_CHARACTER_BACK:
		return at > text->str ? reins_cluster_before(text->str, at) : at;
	case REINS_MOTION_CHARACTER_FORWARD:
		return *at != '\0' ? reins_cluster_end(at) : at;
	case REINS_MOTION_WORD_BACK:
		return word_back(text->str, at);
	case REINS_MOTION_WORD_FORWARD:
		return word_forward(at);
	case REINS_MOTION_LINE_START:
		line_end = memrchr(text->str, '\n', at - text->str);
		return line_end != NULL ? line_end + 1 : text->str;
	case REINS_MOTION_LINE_END:
		return strchrnul(at, '\n');
	case REINS_MOTION_TEXT_START:
		return text->str;
	default:
		return text->str + text->len;
	}
}

gsize
reins_buffer_reach(const ReinsBuffer *buffer, gsize from, ReinsMotion motion)
{
	return reach(buffer->text, buffer->text->str + from, motion) - buffer->text->str;
}

void
reins_buffer_move(ReinsBuffer *buffer, gsize to, gboolean select)
{
	buffer->cursor = MIN(to, buffer->text->len);
	if (!select)
		buffer->anchor = buffer->cursor;
	buffer->typing = FALSE;
}

char *
reins_buffer_selection(const ReinsBuffer *buffer)
{
	const gsize from = MIN(buffer->cursor, buffer->anchor);
	const gsize to = MAX(buffer->cursor, buffer->anchor);

	return from < to ? g_strndup(buffer->text->str + from, to - from) : NULL;
}

/* Returns the step that takes it back. */
static Step *
splice(ReinsBuffer *buffer, gsize at, gsize length, const char *text)
{
	const Step back = { at, strlen(text), g_strndup(buffer->text->str + at, length),
			    buffer->cursor };

	g_string_erase(buffer->text, at, length);
	g_string_insert(buffer->text, at, text);
	buffer->revision++;
	reins_buffer_move(buffer, at + back.length, FALSE);
	return g_memdup2(&back, sizeof back);
}

void
reins_buffer_replace(ReinsBuffer *buffer, gsize one, gsize other, const char *text)
{
	const gsize from = MIN(one, other);

	if (one == other && *text == '\0')
		return;
	g_queue_push_tail(&buffer->done, splice(buffer, from, MAX(one, other) - from, text));
	g_queue_clear_full(&buffer->undone, step_free);
	if (buffer->done.length > UNDO_STEPS)
		step_free(g_queue_pop_head(&buffer->done));
}

void
reins_buffer_insert(ReinsBuffer *buffer, const char *text)
{
	reins_buffer_replace(buffer, buffer->anchor, buffer->cursor, text);
}

void
reins_buffer_type(ReinsBuffer *buffer, gunichar character)
{
	char text[8] = { 0 };
	const int length = g_unichar_to_utf8(character, text);

	if (buffer->typing) {
		step_free(splice(buffer, buffer->cursor, 0, text));
		((Step *)g_queue_peek_tail(&buffer->done))->length += length;
	} else {
		reins_buffer_insert(buffer, text);
	}
	buffer->typing = character != ' ';
}

static gboolean
take_step(ReinsBuffer *buffer, GQueue *from, GQueue *to)
{
	Step *step = g_queue_pop_tail(from);
	if (step == NULL)
		return FALSE;

	g_queue_push_tail(to, splice(buffer, step->at, step->length, step->text));
	if (from == &buffer->done)
		reins_buffer_move(buffer, step->cursor, FALSE);
	step_free(step);
	return TRUE;
}

gboolean
reins_buffer_undo(ReinsBuffer *buffer)
{
	return take_step(buffer, &buffer->done, &buffer->undone);
}

gboolean
reins_buffer_redo(ReinsBuffer *buffer)
{
	return take_step(buffer, &buffer->undone, &buffer->done);
}

void
reins_buffer_find(ReinsBuffer *buffer, gsize from, const char *wanted)
{
	const char *text = buffer->text->str;
	const char *match = reins_text_find(text + from, wanted);

	if (match == NULL)
		match = reins_text_find(text, wanted);
	if (match != NULL) {
		reins_buffer_move(buffer, match - text, FALSE);
		reins_buffer_move(buffer, reins_text_skip_prefix(match, wanted) - text, TRUE);
	}
}
