#include "ui/editor/source.h"

#include <string.h>

#include "base/text.h"
#include "ui/draw/highlight.h"
#include "ui/draw/measure.h"
#include "ui/editor/hints.h"

/* About half a millisecond of reading. */
#define GLANCE_BYTES (16 * 1024)

ReinsSource *
reins_source_new(const ReinsKnowledge *knowledge)
{
	ReinsSource *source = g_new0(ReinsSource, 1);

	source->buffer = reins_buffer_new();
	source->knowledge = knowledge;
	source->box = (ReinsBox){ .rows = 1, .columns = 80 };
	source->goal_cursor = G_MAXSIZE;
	reins_source_read(source);
	return source;
}

static void
forget_reading(ReinsSource *source)
{
	g_clear_pointer(&source->reading, reins_reading_free);
	g_free(source->roles);
	g_free(source->hint);
}

void
reins_source_free(ReinsSource *source)
{
	forget_reading(source);
	reins_buffer_free(source->buffer);
	g_free(source);
}

const ReinsReading *
reins_source_read(ReinsSource *source)
{
	const ReinsBuffer *buffer = source->buffer;

	if (source->reading != NULL && source->read_revision == buffer->revision &&
	    source->read_knowledge == source->knowledge->revision)
		return source->reading;

	forget_reading(source);
	source->reading = reins_reading_new(buffer->text->str, source->knowledge->types);
	source->roles = reins_highlight(source->reading);
	source->hint = reins_hint(source->reading, source->knowledge->on_sai);
	source->read_length = buffer->text->len;
	source->read_revision = buffer->revision;
	source->read_knowledge = source->knowledge->revision;
	return source->reading;
}

const ReinsReading *
reins_source_glance(ReinsSource *source)
{
	return source->read_revision == source->buffer->revision ||
			       source->buffer->text->len <= GLANCE_BYTES
		       ? reins_source_read(source)
		       : NULL;
}

void
reins_source_set(ReinsSource *source, const char *code, guint faulty_line)
{
	reins_buffer_replace(source->buffer, 0, source->buffer->text->len, code);
	source->top = 0;
	reins_source_blame(source, faulty_line);
}

void
reins_source_blame(ReinsSource *source, guint faulty_line)
{
	ReinsBuffer *buffer = source->buffer;
	gsize at = 0;

	source->faulty_line = faulty_line;
	source->faulty_revision = buffer->revision;
	for (guint line = 1; line <= faulty_line && at < buffer->text->len; line++)
		at = reins_buffer_reach(buffer, at + (line > 1), REINS_MOTION_LINE_END);
	if (faulty_line > 0)
		reins_buffer_move(buffer, at, FALSE);
}

/* The last column is kept for the cursor. */
static gsize
row_end(const ReinsSource *source, gsize start)
{
	const char *text = source->buffer->text->str;
	return reins_row_end(text + start, MAX(2, source->box.columns - 1)) - text;
}

static gboolean
ends_line(const ReinsSource *source, gsize at)
{
	return source->buffer->text->str[at] == '\n' || at == source->buffer->text->len;
}

/* The start of the row that is @count rows above the one that holds @at, or of the first row. */
static gsize
row_above(const ReinsSource *source, gsize at, guint count)
{
	g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(gsize));

	for (;;) {
		const gsize line = reins_buffer_reach(source->buffer, at, REINS_MOTION_LINE_START);
		gsize start = line;

		g_array_set_size(starts, 0);
		do
			g_array_append_val(starts, start);
		while ((start = row_end(source, start)) <= at && !ends_line(source, start));

		if (count < starts->len)
			return g_array_index(starts, gsize, starts->len - 1 - count);
		if (line == 0)
			return 0;
		count -= starts->len;
		at = line - 1;
	}
}

/* The start of the row that is @count rows below the one at @start, or of the last row. */
static gsize
row_below(const ReinsSource *source, gsize start, guint count)
{
	for (gsize end; count > 0 && (end = row_end(source, start)) < source->buffer->text->len;
	     count--)
		start = end + ends_line(source, end);
	return start;
}

static gsize
offset_in_row(const ReinsSource *source, gsize start, int column)
{
	const char *text = source->buffer->text->str;
	const gsize end = row_end(source, start);
	const gsize at = reins_row_at(text + start, text + end, column) - text;

	return at == end && !ends_line(source, end)
		       ? reins_buffer_reach(source->buffer, at, REINS_MOTION_CHARACTER_BACK)
		       : at;
}

gboolean
reins_source_move_rows(ReinsSource *source, int rows, gboolean select)
{
	ReinsBuffer *buffer = source->buffer;
	const gsize start = row_above(source, buffer->cursor, 0);
	const gsize target =
		rows < 0 ? row_above(source, start, -rows) : row_below(source, start, rows);

	if (target == start)
		return FALSE;
	if (source->goal_cursor != buffer->cursor)
		source->goal_column = reins_span_width(buffer->text->str + start,
						       buffer->text->str + buffer->cursor);
	source->goal_cursor = offset_in_row(source, target, source->goal_column);
	reins_buffer_move(buffer, source->goal_cursor, select);
	return TRUE;
}

static gsize
top_row(const ReinsSource *source)
{
	return row_above(source, MIN(source->top, source->buffer->text->len), 0);
}

gsize
reins_source_offset_at(const ReinsSource *source, int row, int column)
{
	const int down = row - source->box.row;
	const gsize start = down < 0 ? row_above(source, top_row(source), -down)
				     : row_below(source, top_row(source), down);

	return offset_in_row(source, start, MAX(0, column - source->box.column));
}

static void
scroll_to_cursor(ReinsSource *source)
{
	const ReinsBuffer *buffer = source->buffer;
	const guint rows_above = MAX(1, source->box.rows) - 1;
	const gsize last_page = row_above(source, buffer->text->len, rows_above);

	source->top = MIN(top_row(source), last_page);
	source->top = CLAMP(source->top, row_above(source, buffer->cursor, rows_above),
			    row_above(source, buffer->cursor, 0));
}

static guint
count_lines(const char *text, gsize length)
{
	guint lines = 1;

	for (const char *end = text + length; (text = memchr(text, '\n', end - text)) != NULL;
	     text++)
		lines++;
	return lines;
}

/* While the reading lags, the text is taken to have changed only at the cursor. */
static ReinsRole
syntax_role(const ReinsSource *source, gsize at)
{
	const ReinsBuffer *buffer = source->buffer;
	const gssize growth = (gssize)buffer->text->len - (gssize)source->read_length;
	const gssize changed_at = (gssize)buffer->cursor - MAX(growth, 0);
	const gssize then =
		(gssize)at < changed_at ? (gssize)at : MAX(changed_at, (gssize)at - growth);

	return source->roles[CLAMP(then, 0, (gssize)source->read_length)];
}

static void
draw_row(const ReinsSource *source, ReinsPen pen, gsize start, gsize end, const gsize brackets[2],
	 gboolean focused)
{
	const ReinsBuffer *buffer = source->buffer;
	const gsize from = MIN(buffer->anchor, buffer->cursor);
	const gsize to = MAX(buffer->anchor, buffer->cursor);
	const char *next = buffer->text->str + start;

	for (gsize at = start; at < end || (at == end && ends_line(source, end));) {
		ReinsRole role = syntax_role(source, at);

		if (at >= from && at < to)
			role = REINS_ROLE_SELECTION;
		else if (at == brackets[0] || at == brackets[1])
			role = REINS_ROLE_MATCH;
		if (focused && at == buffer->cursor)
			reins_pen_place_cursor(&pen);
		if (at == end) {
			reins_pen_put(&pen, role == REINS_ROLE_SELECTION ? role : REINS_ROLE_TEXT,
				      ' ');
			return;
		}
		reins_pen_put(&pen, role, reins_text_next(&next));
		at = next - buffer->text->str;
	}
}

void
reins_source_draw(ReinsSource *source, ReinsSurface *surface, ReinsBox box, gboolean focused)
{
	const ReinsBuffer *buffer = source->buffer;
	const char *text = buffer->text->str;
	const ReinsReading *reading = reins_source_glance(source);
	const int digits = g_snprintf(NULL, 0, "%2u", count_lines(text, buffer->text->len));
	const guint faulty = source->faulty_revision == buffer->revision ? source->faulty_line : 0;
	gsize brackets[2] = { G_MAXSIZE, G_MAXSIZE };

	source->box =
		(ReinsBox){ box.row, box.column + digits + 1, box.rows, box.columns - digits - 1 };
	scroll_to_cursor(source);
	if (reading != NULL && focused)
		reins_highlight_brackets(reading, buffer->cursor, brackets);

	gsize start = source->top;
	guint line = count_lines(text, start);
	for (int row = 0; row < box.rows && start <= buffer->text->len; row++) {
		const gsize end = row_end(source, start);
		ReinsPen gutter = reins_pen_at(surface, box, row);

		if (start == 0 || text[start - 1] == '\n')
			reins_pen_printf(&gutter,
					 line == faulty ? REINS_ROLE_ERROR : REINS_ROLE_FAINT,
					 "%*u%s", digits, line, line == faulty ? "✗" : "");
		draw_row(source, reins_pen_at(surface, source->box, row), start, end, brackets,
			 focused);
		line += ends_line(source, end);
		start = end + ends_line(source, end);
	}
}
