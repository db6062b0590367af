#include "ui/timeline.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/paths.h"
#include "simulang/reading.h"

/* In the file, or in memory if the file would not take it. */
typedef struct {
	off_t offset;
	gsize length;
	GBytes *kept;
} Stowed;

typedef struct {
	Stowed code;
	Stowed body;
	Stowed screenshot;
	ReinsBlockState state;
	GError *error;
	gint64 ended_at;
	guint pictured; /* the newest block with a screenshot, this one included; or 0 */
	gboolean whole_screen;
} Entry;

struct ReinsTimeline {
	GArray *entries;
	int fd;
	off_t size;
};

static void
entry_clear(gpointer data)
{
	Entry *entry = data;

	g_bytes_unref(entry->code.kept);
	g_bytes_unref(entry->body.kept);
	g_bytes_unref(entry->screenshot.kept);
	g_clear_error(&entry->error);
}

ReinsTimeline *
reins_timeline_new(void)
{
	ReinsTimeline *timeline = g_new0(ReinsTimeline, 1);
	g_autofree char *path = reins_path_state("timeline-XXXXXX", NULL);

	timeline->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
	g_array_set_clear_func(timeline->entries, entry_clear);
	timeline->fd = path != NULL ? g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600) : -1;
	if (path != NULL && timeline->fd >= 0)
		unlink(path);
	return timeline;
}

void
reins_timeline_free(ReinsTimeline *timeline)
{
	if (timeline->fd >= 0)
		close(timeline->fd);
	g_array_unref(timeline->entries);
	g_free(timeline);
}

static Stowed
stow(ReinsTimeline *timeline, const void *bytes, gsize length)
{
	const Stowed stowed = { timeline->size, length, NULL };

	if (pwrite(timeline->fd, bytes, length, timeline->size) != (ssize_t)length)
		return (Stowed){ 0, length, g_bytes_new(bytes, length) };
	timeline->size += (off_t)length;
	return stowed;
}

/* With a terminator after it. */
static char *
fetch(const ReinsTimeline *timeline, const Stowed *stowed)
{
	char *bytes = g_malloc0(stowed->length + 1);

	if (stowed->kept != NULL)
		memcpy(bytes, g_bytes_get_data(stowed->kept, NULL), stowed->length);
	else if (pread(timeline->fd, bytes, stowed->length, stowed->offset) < 0)
		*bytes = '\0';
	return bytes;
}

static const Entry *
entry_of(const ReinsTimeline *timeline, guint number)
{
	return number >= 1 && number <= timeline->entries->len
		       ? &g_array_index(timeline->entries, Entry, number - 1)
		       : NULL;
}

static guint
pictured_as_of(const ReinsTimeline *timeline, guint number)
{
	const Entry *entry = entry_of(timeline, number);
	return entry != NULL ? entry->pictured : 0;
}

void
reins_timeline_append(ReinsTimeline *timeline, const ReinsBlock *block)
{
	const ReinsResponse *response = block->response;
	Entry entry = {
		.code = stow(timeline, block->code, strlen(block->code)),
		.state = block->state,
		.error = block->error != NULL ? g_error_copy(block->error) : NULL,
		.ended_at = g_get_real_time(),
		.pictured = pictured_as_of(timeline, timeline->entries->len),
	};

	if (response != NULL) {
		g_autofree char *body = reins_json_print(response->body);
		entry.body = stow(timeline, body, strlen(body));
	}
	if (response != NULL && response->screenshot != NULL) {
		g_autoptr(ReinsReading) reading = reins_reading_new(block->code, NULL);
		entry.screenshot = stow(timeline, g_bytes_get_data(response->screenshot, NULL),
					g_bytes_get_size(response->screenshot));
		entry.pictured = timeline->entries->len + 1;
		entry.whole_screen = reins_reading_captures_screen(reading);
	}
	g_array_append_val(timeline->entries, entry);
}

guint
reins_timeline_count(const ReinsTimeline *timeline)
{
	return timeline->entries->len;
}

ReinsBlock *
reins_timeline_load(const ReinsTimeline *timeline, guint number)
{
	const Entry *entry = entry_of(timeline, number);
	if (entry == NULL)
		return NULL;

	ReinsBlock *block = g_rc_box_new0(ReinsBlock);
	block->code = fetch(timeline, &entry->code);
	block->state = entry->state;
	block->error = entry->error != NULL ? g_error_copy(entry->error) : NULL;
	if (entry->state == REINS_BLOCK_ANSWERED) {
		g_autofree char *body = fetch(timeline, &entry->body);
		block->response = reins_response_new(reins_json_parse(body, strlen(body), NULL));
	}
	return block;
}

static GBytes *
screenshot_of(const ReinsTimeline *timeline, guint number)
{
	const Entry *entry = entry_of(timeline, number);

	return entry != NULL ? g_bytes_new_take(fetch(timeline, &entry->screenshot),
						entry->screenshot.length)
			     : NULL;
}

ReinsShot
reins_timeline_shot(const ReinsTimeline *timeline, guint number)
{
	const guint pictured = pictured_as_of(timeline, number);
	const Entry *entry = entry_of(timeline, pictured);

	if (entry == NULL)
		return (ReinsShot){ 0 };
	return (ReinsShot){
		.bytes = screenshot_of(timeline, pictured),
		.earlier = screenshot_of(timeline, pictured_as_of(timeline, pictured - 1)),
		.block = pictured,
		.taken_at = entry->ended_at,
		.whole_screen = entry->whole_screen,
	};
}
