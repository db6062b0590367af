#include "ui/draw/listing.h"

#include <string.h>

#include "base/text.h"
#include "ui/draw/highlight.h"
#include "ui/draw/measure.h"

typedef struct {
	guint start;
	int indent;
	gboolean clipped;
	gconstpointer item;
} Line;

typedef struct {
	guint start;
	guint end;
	guint line;
} Row;

#define LINE(listing, index) (&g_array_index((listing)->lines, Line, index))
#define ROW(listing, index) (&g_array_index((listing)->rows, Row, index))

ReinsListing *
reins_listing_new(void)
{
	const ReinsListing listing = {
		.text = g_string_new(NULL),
		.roles = g_byte_array_new(),
		.lines = g_array_new(FALSE, FALSE, sizeof(Line)),
		.rows = g_array_new(FALSE, FALSE, sizeof(Row)),
		.box = { .rows = 1, .columns = 80 },
	};
	return g_memdup2(&listing, sizeof listing);
}

void
reins_listing_free(ReinsListing *listing)
{
	g_string_free(listing->text, TRUE);
	g_byte_array_unref(listing->roles);
	g_array_unref(listing->lines);
	g_array_unref(listing->rows);
	g_free(listing->search);
	g_free(listing->filter);
	g_free(listing);
}

static void
unwrap(ReinsListing *listing)
{
	g_array_set_size(listing->rows, 0);
	listing->lines_wrapped = 0;
}

void
reins_listing_clear(ReinsListing *listing)
{
	g_string_truncate(listing->text, 0);
	g_byte_array_set_size(listing->roles, 0);
	g_array_set_size(listing->lines, 0);
	unwrap(listing);
}

void
reins_listing_trim(ReinsListing *listing, gsize length, guint lines)
{
	guint count = listing->lines->len - MIN(listing->lines->len, lines);

	while (count + 1 < listing->lines->len &&
	       listing->text->len - LINE(listing, count)->start > length)
		count++;
	if (count == 0)
		return;

	const guint cut = LINE(listing, count)->start;
	g_string_erase(listing->text, 0, cut);
	g_byte_array_remove_range(listing->roles, 0, cut);
	g_array_remove_range(listing->lines, 0, count);
	for (guint i = 0; i < listing->lines->len; i++)
		LINE(listing, i)->start -= cut;
	listing->cursor -= MIN(listing->cursor, cut);
	listing->top -= MIN(listing->top, cut);
	unwrap(listing);
}

void
reins_listing_rewind(ReinsListing *listing)
{
	listing->cursor = listing->top = 0;
	reins_listing_set_filter(listing, "");
}

static void
append(ReinsListing *listing, ReinsRole role, const char *text, gsize length)
{
	const gsize start = listing->text->len;

	g_string_append_len(listing->text, text, length);
	g_byte_array_set_size(listing->roles, listing->text->len);
	if (length > 0)
		memset(listing->roles->data + start, role, length);
}

void
reins_listing_start(ReinsListing *listing, gconstpointer item, int indent)
{
	if (listing->lines->len > 0)
		append(listing, REINS_ROLE_TEXT, "\n", 1);

	const Line line = { listing->text->len, indent, FALSE, item };
	g_array_append_val(listing->lines, line);
}

void
reins_listing_start_clipped(ReinsListing *listing, gconstpointer item)
{
	reins_listing_start(listing, item, 0);
	LINE(listing, listing->lines->len - 1)->clipped = TRUE;
}

void
reins_listing_add(ReinsListing *listing, ReinsRole role, const char *text)
{
	const Line model = *LINE(listing, listing->lines->len - 1);

	for (const char *end; *(end = strchrnul(text, '\n')) != '\0'; text = end + 1) {
		append(listing, role, text, end - text - (end > text && end[-1] == '\r'));
		if (end[1] != '\0')
			reins_listing_start(listing, model.item, model.indent);
	}
	append(listing, role, text, strlen(text));
}

void
reins_listing_printf(ReinsListing *listing, ReinsRole role, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	reins_listing_add(listing, role, text);
}

void
reins_listing_add_code(ReinsListing *listing, const char *code, guint line, gsize most)
{
	for (; line > 1 && strchr(code, '\n') != NULL; line--)
		code = strchr(code, '\n') + 1;
	code += strspn(code, " \t");

	const char *end = code;
	while (*end != '\0' && *end != '\n' && (gsize)(end - code) < most)
		end = reins_cluster_end(end);

	g_autofree char *excerpt = g_strndup(code, end - code);
	g_autoptr(ReinsReading) reading = reins_reading_new(excerpt, NULL);
	g_autofree guint8 *roles = reins_highlight(reading);
	for (gsize i = 0; excerpt[i] != '\0'; i++)
		append(listing, roles[i], &excerpt[i], 1);
	if (*end != '\0' && *end != '\n')
		reins_listing_add(listing, REINS_ROLE_FAINT, "…");
}

static int
indent_of(const ReinsListing *listing, guint line)
{
	return MIN(LINE(listing, line)->indent, listing->box.columns / 2);
}

static void
wrap(ReinsListing *listing)
{
	const char *text = listing->text->str;
	const char *match = text;

	for (; listing->lines_wrapped < listing->lines->len; listing->lines_wrapped++) {
		const guint line = listing->lines_wrapped;
		const char *start = text + LINE(listing, line)->start;
		const char *line_end = strchrnul(start, '\n');

		if (listing->filter != NULL && match != NULL && match <= start)
			match = reins_text_find(start, listing->filter);
		if (listing->filter != NULL && (match == NULL || match >= line_end))
			continue;
		do {
			const int width = listing->box.columns - indent_of(listing, line);
			const char *end = LINE(listing, line)->clipped
						  ? line_end
						  : reins_row_end(start, width);
			const Row row = { start - text, end - text, line };

			g_array_append_val(listing->rows, row);
			start = end;
		} while (start < line_end);
	}
}

/* The last row that starts at or before @place, or else the first. */
static int
row_of(const ReinsListing *listing, gsize place)
{
	guint low = 0;
	guint high = listing->rows->len;

	while (high - low > 1) {
		const guint middle = (low + high) / 2;
		*(ROW(listing, middle)->start <= place ? &low : &high) = middle;
	}
	return (int)low;
}

static gsize
place_of(const ReinsListing *listing, gint64 row)
{
	const gint64 count = listing->rows->len;
	return count > 0 ? ROW(listing, CLAMP(row, 0, count - 1))->start : 0;
}

static const Line *
cursor_line(ReinsListing *listing)
{
	wrap(listing);
	return listing->rows->len > 0
		       ? LINE(listing, ROW(listing, row_of(listing, listing->cursor))->line)
		       : NULL;
}

gconstpointer
reins_listing_item(ReinsListing *listing)
{
	const Line *line = cursor_line(listing);
	return line != NULL ? line->item : NULL;
}

char *
reins_listing_line(ReinsListing *listing)
{
	const Line *line = cursor_line(listing);
	if (line == NULL)
		return NULL;

	const char *start = listing->text->str + line->start;
	return g_strndup(start, strcspn(start, "\n"));
}

void
reins_listing_move(ReinsListing *listing, int rows)
{
	wrap(listing);
	listing->following = FALSE;
	listing->cursor = place_of(listing, (gint64)row_of(listing, listing->cursor) + rows);
}

void
reins_listing_go_to_line_start(ReinsListing *listing)
{
	const Line *line = cursor_line(listing);

	if (line != NULL)
		listing->cursor = line->start;
}

void
reins_listing_go_to_text(ReinsListing *listing, const char *text)
{
	const char *found = strstr(listing->text->str, text);

	if (found != NULL)
		listing->cursor = found - listing->text->str;
}

void
reins_listing_scroll(ReinsListing *listing, int rows)
{
	wrap(listing);

	const int last_top = MAX(0, (int)listing->rows->len - listing->box.rows);
	const int top = CLAMP(row_of(listing, listing->top) + rows, 0, last_top);
	listing->following = FALSE;
	listing->top = place_of(listing, top);
	listing->cursor = CLAMP(listing->cursor, listing->top,
				place_of(listing, top + listing->box.rows - 1));
}

gboolean
reins_listing_point(ReinsListing *listing, int row)
{
	wrap(listing);

	const int before = row_of(listing, listing->cursor);
	const int pointed = row_of(listing, listing->top) + row - listing->box.row;
	listing->following = FALSE;
	listing->cursor = place_of(listing, pointed);
	return pointed == before;
}

void
reins_listing_set_search(ReinsListing *listing, const char *text)
{
	g_free(listing->search);
	listing->search = *text != '\0' ? g_strdup(text) : NULL;
}

void
reins_listing_set_filter(ReinsListing *listing, const char *text)
{
	g_free(listing->filter);
	listing->filter = *text != '\0' ? g_strdup(text) : NULL;
	unwrap(listing);
}

/* The end of the match that starts at @place, or else 0. */
static gsize
match_at(const ReinsListing *listing, const char *wanted, gsize place)
{
	const char *text = listing->text->str;
	const char *end = wanted != NULL ? reins_text_skip_prefix(text + place, wanted) : NULL;

	return end != NULL ? end - text : 0;
}

gboolean
reins_listing_find(ReinsListing *listing, int direction)
{
	wrap(listing);

	const int count = (int)listing->rows->len;
	const int first = row_of(listing, listing->cursor) + direction + 2 * count;
	for (int i = 0; i < count; i++) {
		const Row *row = ROW(listing, (first + (direction < 0 ? -i : i)) % count);

		for (gsize place = row->start; place < row->end; place++) {
			if (match_at(listing, listing->search, place) > 0) {
				listing->cursor = row->start;
				listing->following = FALSE;
				return TRUE;
			}
		}
	}
	return FALSE;
}

static void
draw_row(const ReinsListing *listing, ReinsPen pen, const Row *row, gboolean chosen)
{
	const char *wanted = listing->search != NULL ? listing->search : listing->filter;
	const char *text = listing->text->str;
	const ReinsRole ground = chosen ? REINS_ROLE_SELECTION : REINS_ROLE_TEXT;
	gsize match_end = 0;

	reins_pen_pad(&pen, ground, indent_of(listing, row->line));
	pen.start = pen.column;
	for (const char *at = text + row->start; at < text + row->end;) {
		const gsize place = at - text;
		const ReinsRole role = chosen ? ground : listing->roles->data[place];

		if (LINE(listing, row->line)->clipped && reins_pen_room(&pen) <= 1 &&
		    place + 1 < row->end) {
			reins_pen_put(&pen, chosen ? ground : REINS_ROLE_FAINT, U'…');
			break;
		}
		const gsize found_end = match_at(listing, wanted, place);
		match_end = MAX(match_end, found_end);
		reins_pen_put(&pen, place < match_end ? REINS_ROLE_MATCH : role,
			      reins_text_next(&at));
	}
	reins_pen_pad(&pen, ground, G_MAXINT);
}

void
reins_listing_draw(ReinsListing *listing, ReinsSurface *surface, ReinsBox box, gboolean focused)
{
	if (box.columns != listing->box.columns)
		unwrap(listing);
	listing->box = box;
	wrap(listing);
	if (listing->following)
		listing->cursor = place_of(listing, G_MAXINT);

	const int count = (int)listing->rows->len;
	const int cursor = row_of(listing, listing->cursor);
	const int lowest = MIN(cursor, MAX(0, count - box.rows));
	const int top = CLAMP(row_of(listing, listing->top), cursor - box.rows + 1, lowest);

	listing->top = place_of(listing, top);
	for (int i = 0; i < box.rows && top + i < count; i++)
		draw_row(listing, reins_pen_at(surface, box, i), ROW(listing, top + i),
			 focused && top + i == cursor);
}

void
reins_listing_draw_thumb(const ReinsListing *listing, ReinsSurface *surface, ReinsBox track,
			 ReinsRole role)
{
	const int count = (int)listing->rows->len;
	if (count <= track.rows)
		return;

	const int length = MAX(1, track.rows * track.rows / count);
	const int start =
		row_of(listing, listing->top) * (track.rows - length) / (count - track.rows);
	for (int i = start; i < start + length; i++) {
		ReinsPen pen = reins_pen_at(surface, track, i);
		reins_pen_put(&pen, role, U'┃');
	}
}
