#include "recording/index.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"

#define BOM "\xef\xbb\xbf"
#define WINDOW_BYTES (16 * 1024)
#define HEAD_BYTES 256
#define ID_LENGTH 64

const char *const reins_part_names[] = { "code", "result", "refs", "note", "pins" };

/* What the index needs of a record. */
typedef struct {
	char type[16];
	guint label;
	gint64 time;
	char screenshot[ID_LENGTH + 1];
	gint64 expected_length; /* of the line, or 0 */
} Head;

/* The piece of the file that was read last. */
typedef struct {
	int fd;
	gint64 offset;
	gssize length;
	int failure;
	char bytes[WINDOW_BYTES];
} Window;

/* The bytes from @offset on, of which there are @wanted or more unless the file ends first. */
static const char *
look(Window *window, gint64 offset, gsize wanted, gsize *length)
{
	if (offset < window->offset || offset + (gint64)wanted > window->offset + window->length) {
		window->offset = offset;
		window->length = pread(window->fd, window->bytes, WINDOW_BYTES, offset);
		if (window->length < 0) {
			window->failure = errno;
			window->length = 0;
		}
	}
	*length = window->offset + window->length - offset;
	return window->bytes + (offset - window->offset);
}

static gboolean
has_at(Window *window, gint64 offset, const char *text)
{
	gsize length;
	const char *bytes = look(window, offset, strlen(text), &length);

	return length >= strlen(text) && memcmp(bytes, text, strlen(text)) == 0;
}

static gsize
length_before(char stop, const char *bytes, gsize length)
{
	const char *found = memchr(bytes, stop, length);
	return found != NULL ? (gsize)(found - bytes) : length;
}

/* Where the line that goes on at @offset ends. FALSE if the file, or the limit, comes first. */
static gboolean
find_line_end(Window *window, gint64 offset, gint64 *end)
{
	gsize length = 1;

	for (*end = offset; length > 0 && *end - offset <= REINS_RECORD_MAX_BYTES;) {
		const char *bytes = look(window, *end, 1, &length);
		const gsize taken = length_before('\r', bytes, length_before('\n', bytes, length));

		*end += (gint64)taken;
		if (taken < length)
			return TRUE;
	}
	return FALSE;
}

/* Reads the members that the writer puts first. FALSE if the line is laid out in any other way. */
static gboolean
glance(Window *window, gint64 offset, Head *head)
{
	gsize length;
	const char *bytes = look(window, offset, HEAD_BYTES, &length);
	g_autofree char *text = g_strndup(bytes, MIN(length, HEAD_BYTES));
	char digits[3][16];
	int taken = 0;

	if (sscanf(text,
		   "{\"type\":\"screenshot\",\"id\":\"%64[0-9a-f]\",\"bytes\":%9[0-9],"
		   "\"mimeType\":\"%*[a-z/]\",\"base64\":\"%n",
		   head->screenshot, digits[0], &taken) == 2 &&
	    taken > 0) {
		g_strlcpy(head->type, "screenshot", sizeof head->type);
		head->expected_length =
			taken + (g_ascii_strtoll(digits[0], NULL, 10) + 2) / 3 * 4 + 2;
		return TRUE;
	}
	if (sscanf(text, "{\"type\":\"%15[a-z]\",\"block\":%9[0-9],\"time\":%15[0-9],%n",
		   head->type, digits[1], digits[2], &taken) != 3 ||
	    taken == 0)
		return FALSE;

	head->label = g_ascii_strtoull(digits[1], NULL, 10);
	head->time = g_ascii_strtoll(digits[2], NULL, 10);
	return !g_str_equal(head->type, "result") ||
	       g_str_has_prefix(text + taken, "\"screenshot\":null,") ||
	       sscanf(text + taken, "\"screenshot\":\"%64[0-9a-f]", head->screenshot) == 1;
}

static gint64
whole_number(const cJSON *record, const char *name, double most)
{
	return (gint64)CLAMP(reins_json_number(record, name, 0), 0, most);
}

static Head
head_of(const cJSON *record)
{
	Head head = { .label = whole_number(record, "block", G_MAXINT),
		      .time = whole_number(record, "time", 1e14) };

	g_strlcpy(head.type, reins_json_string(record, "type", ""), sizeof head.type);
	g_strlcpy(head.screenshot,
		  reins_json_string(record, g_str_equal(head.type, "result") ? "screenshot" : "id",
				    ""),
		  sizeof head.screenshot);
	return head;
}

cJSON *
reins_index_read(const ReinsIndex *index, ReinsSpan span, GError **error)
{
	g_autofree char *text = g_malloc0(span.length + 1);
	g_autoptr(cJSON) record = NULL;

	if (pread(index->fd, text, span.length, span.offset) != (gssize)span.length)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "it is no longer in the file");
	else if ((record = reins_json_parse(text, span.length, error)) != NULL &&
		 !cJSON_IsObject(record))
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "it is not a JSON object");

	if (cJSON_IsObject(record))
		return g_steal_pointer(&record);
	g_prefix_error(error, "%s:%u: the record is damaged: ", index->path, span.line);
	return NULL;
}

static void
add_block(ReinsIndex *index, const Head *head)
{
	const guint before = index->blocks->len;
	const ReinsIndexedBlock block = {
		.label = head->label,
		.started_at = head->time,
		.pictured = before > 0 ? g_array_index(index->blocks, ReinsIndexedBlock, before - 1)
						 .pictured
				       : 0,
	};

	g_array_append_val(index->blocks, block);
	g_hash_table_insert(index->numbers, GUINT_TO_POINTER(head->label),
			    GUINT_TO_POINTER(before + 1));
	index->highest_label = MAX(index->highest_label, head->label);
	/* The first line of a copy is newer than its blocks. */
	if (head->time > 0)
		index->created_at = MIN(index->created_at, head->time);
}

static void
add_part(ReinsIndex *index, ReinsPart part, const Head *head, ReinsSpan span)
{
	if (part == REINS_PART_CODE)
		add_block(index, head);

	const guint number = GPOINTER_TO_UINT(
		g_hash_table_lookup(index->numbers, GUINT_TO_POINTER(head->label)));
	if (number == 0)
		return;

	ReinsIndexedBlock *block = &g_array_index(index->blocks, ReinsIndexedBlock, number - 1);
	block->parts[part] = span;
	if (part != REINS_PART_RESULT)
		return;

	const ReinsSpan *screenshot = g_hash_table_lookup(index->screenshots, head->screenshot);
	block->ended_at = MAX(head->time, 1);
	if (screenshot != NULL) {
		block->screenshot = *screenshot;
		block->pictured = number;
	}
}

static void
add_record(ReinsIndex *index, const Head *head, ReinsSpan span)
{
	const ReinsIndexedEvent event = { span, index->blocks->len };

	if (g_str_equal(head->type, "screenshot") && *head->screenshot != '\0')
		g_hash_table_insert(index->screenshots, g_strdup(head->screenshot),
				    g_memdup2(&span, sizeof span));
	if (g_str_equal(head->type, "event"))
		g_array_append_val(index->events, event);
	for (ReinsPart part = 0; part < REINS_PART_COUNT; part++) {
		if (g_str_equal(head->type, reins_part_names[part]))
			add_part(index, part, head, span);
	}
}

static gboolean
refuse_as_foreign(const ReinsIndex *index, GError **error)
{
	char start[2] = { 0 };
	const gssize length = pread(index->fd, start, sizeof start, 0);
	const char *cause = "its first line should begin " REINS_RECORDING_START G_STRINGIFY(
		REINS_RECORDING_VERSION);

	if (reins_text_is_utf16(start, MAX(length, 0)))
		cause = REINS_TEXT_IS_UTF16;
	else if (start[0] == '{' && (start[1] == '\n' || start[1] == '\r'))
		cause = "each record must be on one line, for which jq needs -c";
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s is not a recording: %s",
		    index->path, cause);
	return FALSE;
}

static gboolean
take_header(ReinsIndex *index, const cJSON *record, GError **error)
{
	const double version = reins_json_number(record, "version", 0);

	if (!g_str_equal(head_of(record).type, "recording") || version < 1)
		return refuse_as_foreign(index, error);
	if (version > REINS_RECORDING_VERSION) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "%s is a recording of version %g, and this reins reads version %d. Use "
			    "a newer reins.",
			    index->path, version, REINS_RECORDING_VERSION);
		return FALSE;
	}
	if (!index->has_header)
		index->created_at = head_of(record).time;
	index->has_header = TRUE;
	return TRUE;
}

static gboolean
is_cut_header(Window *window, ReinsSpan span)
{
	gsize length;
	const char *bytes = look(window, span.offset, HEAD_BYTES, &length);

	return memchr(bytes, '}', length) == NULL &&
	       memcmp(bytes, REINS_RECORDING_START, MIN(length, strlen(REINS_RECORDING_START))) ==
		       0;
}

/* A last line that lacks its end and does not parse was cut off, and is left out. */
static gboolean
parse_line(ReinsIndex *index, Window *window, ReinsSpan span, gboolean ended, GError **error)
{
	g_autoptr(cJSON) record =
		reins_index_read(index, span, ended && index->has_header ? error : NULL);
	const Head head = head_of(record);

	if (record == NULL && !ended && (index->has_header || is_cut_header(window, span)))
		return TRUE;
	if (record == NULL)
		return !index->has_header && refuse_as_foreign(index, error);
	if ((!index->has_header || g_str_equal(head.type, "recording")) &&
	    !take_header(index, record, error))
		return FALSE;

	add_record(index, &head, span);
	index->end = span.offset + span.length;
	return TRUE;
}

static gboolean
closes_at(Window *window, gint64 end)
{
	return has_at(window, end - 1, "}\n") || has_at(window, end - 1, "}\r");
}

/* Leaves the index's end at the line's, or where it was if the line is not whole. */
static gboolean
take_line(ReinsIndex *index, Window *window, GError **error)
{
	const gint64 start = index->end;
	Head head = { 0 };
	const gboolean familiar = index->has_header && glance(window, start, &head);
	gint64 end = start + head.expected_length;
	const gboolean ended = (head.expected_length > 0 && closes_at(window, end)) ||
			       find_line_end(window, start, &end);
	const ReinsSpan span = { start, end - start, index->lines + 1 };

	if (end - start > REINS_RECORD_MAX_BYTES) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "%s:%u: the line is over the limit of %d MB", index->path, span.line,
			    REINS_RECORD_MAX_BYTES >> 20);
		return FALSE;
	}
	if (!familiar || !ended || !closes_at(window, end))
		return parse_line(index, window, span, ended, error);
	add_record(index, &head, span);
	index->end = end;
	return TRUE;
}

/* FALSE at the end of the file. */
static gboolean
skip_space(ReinsIndex *index, Window *window)
{
	for (;; index->end++) {
		gsize length;

		if (index->end == 0 && has_at(window, 0, BOM))
			index->end = strlen(BOM);
		const char *next = look(window, index->end, 1, &length);
		if (length == 0 || !g_ascii_isspace(*next))
			return length > 0;
		index->lines +=
			*next == '\n' || (*next == '\r' && !has_at(window, index->end, "\r\n"));
	}
}

gboolean
reins_index_catch_up(ReinsIndex *index, GError **error)
{
	Window window = { .fd = index->fd };

	for (gint64 start = -1; index->end != start && skip_space(index, &window);) {
		start = index->end;
		if (!take_line(index, &window, error))
			return FALSE;
	}
	if (window.failure != 0)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s: %s", index->path,
			    window.failure == ESPIPE
				    ? "a recording must be a plain file, not a pipe"
				    : g_strerror(window.failure));
	return window.failure == 0;
}

ReinsIndex *
reins_index_new(int fd, const char *path)
{
	const ReinsIndex index = {
		.path = g_strdup(path),
		.fd = fd,
		.blocks = g_array_new(FALSE, FALSE, sizeof(ReinsIndexedBlock)),
		.events = g_array_new(FALSE, FALSE, sizeof(ReinsIndexedEvent)),
		.numbers = g_hash_table_new(NULL, NULL),
		.screenshots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
	};
	return g_memdup2(&index, sizeof index);
}

void
reins_index_free(ReinsIndex *index)
{
	close(index->fd);
	g_array_unref(index->blocks);
	g_array_unref(index->events);
	g_hash_table_unref(index->numbers);
	g_hash_table_unref(index->screenshots);
	g_free(index->path);
	g_free(index);
}
