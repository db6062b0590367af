#include "ui/timeline.h"

#include "simulang/reading.h"

typedef struct {
	const ReinsIndex *store; /* NULL if no file would take it */
	guint number;            /* in the store */
	ReinsBlock *kept;        /* if there is no store, or it has been revised */
	guint pictured;          /* the newest block with a screenshot, this one included; or 0 */
	gboolean read;           /* so its standing is known */
	ReinsBlockStanding standing;
} Entry;

struct ReinsTimeline {
	GArray *entries;
	const ReinsIndex *recording;
	ReinsWriter *scratch; /* NULL until it is needed */
};

static void
entry_clear(gpointer entry)
{
	g_clear_pointer(&((Entry *)entry)->kept, reins_block_unref);
}

ReinsTimeline *
reins_timeline_new(const ReinsIndex *recording)
{
	ReinsTimeline *timeline = g_new0(ReinsTimeline, 1);

	timeline->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
	g_array_set_clear_func(timeline->entries, entry_clear);
	timeline->recording = recording;
	if (recording != NULL)
		reins_timeline_catch_up(timeline, !reins_recording_is_live(recording));
	return timeline;
}

void
reins_timeline_free(ReinsTimeline *timeline)
{
	g_array_unref(timeline->entries);
	g_clear_pointer(&timeline->scratch, reins_writer_free);
	g_free(timeline);
}

static Entry *
entry_of(const ReinsTimeline *timeline, guint number)
{
	return number >= 1 && number <= timeline->entries->len
		       ? &g_array_index(timeline->entries, Entry, number - 1)
		       : NULL;
}

guint
reins_timeline_pictured(const ReinsTimeline *timeline, guint number)
{
	const Entry *entry = entry_of(timeline, number);
	return entry != NULL ? entry->pictured : 0;
}

static void
add(ReinsTimeline *timeline, Entry entry, gboolean has_screenshot)
{
	const guint before = timeline->entries->len;

	entry.pictured = has_screenshot ? before + 1 : reins_timeline_pictured(timeline, before);
	g_array_append_val(timeline->entries, entry);
}

void
reins_timeline_catch_up(ReinsTimeline *timeline, gboolean ended)
{
	const ReinsIndex *recording = timeline->recording;

	for (guint number = timeline->entries->len + 1; number <= recording->blocks->len;
	     number++) {
		const ReinsIndexedBlock *indexed = reins_recording_entry(recording, number);

		if (ended || indexed->ended_at != 0 || number < recording->blocks->len)
			add(timeline, (Entry){ .store = recording, .number = number },
			    indexed->screenshot.length > 0);
	}
}

void
reins_timeline_append(ReinsTimeline *timeline, ReinsBlock *block)
{
	Entry entry = { .store = timeline->recording, .number = block->number };

	if (!block->recorded) {
		if (timeline->scratch == NULL)
			timeline->scratch = reins_writer_open_scratch(NULL);
		entry.number = timeline->scratch != NULL
				       ? reins_writer_add(timeline->scratch, block, NULL)
				       : 0;
		entry.store = entry.number > 0 ? reins_writer_recording(timeline->scratch) : NULL;
		entry.kept = entry.number > 0 ? NULL : reins_block_ref(block);
	}
	add(timeline, entry, block->response != NULL && block->response->screenshot != NULL);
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
	GError *error = NULL;

	if (entry == NULL || entry->kept != NULL)
		return entry != NULL ? reins_block_ref(entry->kept) : NULL;

	ReinsBlock *block = reins_recording_block(entry->store, entry->number, &error);
	if (block == NULL) {
		block = g_rc_box_new0(ReinsBlock);
		*block = (ReinsBlock){ .code = g_strdup(""),
				       .state = REINS_BLOCK_UNKNOWN,
				       .error = error };
	}
	if (entry->store != timeline->recording)
		block->number = 0;
	return block;
}

static GBytes *
screenshot_of(const ReinsTimeline *timeline, guint number)
{
	const Entry *entry = entry_of(timeline, number);

	if (entry == NULL || entry->pictured != number)
		return NULL;
	return entry->store != NULL ? reins_recording_screenshot(entry->store, entry->number)
				    : g_bytes_ref(entry->kept->response->screenshot);
}

ReinsShot
reins_timeline_shot(const ReinsTimeline *timeline, guint number)
{
	const guint pictured = reins_timeline_pictured(timeline, number);
	g_autoptr(ReinsBlock) block = reins_timeline_load(timeline, pictured);

	if (block == NULL)
		return (ReinsShot){ 0 };

	g_autoptr(ReinsReading) reading = reins_reading_new(block->code, NULL);
	return (ReinsShot){
		.bytes = screenshot_of(timeline, pictured),
		.earlier = screenshot_of(timeline, reins_timeline_pictured(timeline, pictured - 1)),
		.block = pictured,
		.taken_at = block->ended_at * 1000,
		/* Looking a ref up takes a picture of its page. */
		.whole_screen = block->refs == NULL && reins_reading_captures_screen(reading),
	};
}

GStrv
reins_timeline_events(const ReinsTimeline *timeline, guint number)
{
	const Entry *entry = entry_of(timeline, number);

	return entry->store != NULL ? reins_recording_events(entry->store, entry->number)
				    : g_new0(char *, 1);
}

ReinsBlockStanding
reins_timeline_standing(ReinsTimeline *timeline, guint number)
{
	Entry *entry = entry_of(timeline, number);

	if (!entry->read) {
		g_autoptr(ReinsBlock) block = reins_timeline_load(timeline, number);
		entry->standing.succeeded = reins_block_succeeded(block);
		entry->read = TRUE;
	}
	return entry->standing;
}

void
reins_timeline_drop(ReinsTimeline *timeline, guint number, gboolean dropped)
{
	entry_of(timeline, number)->standing.dropped = dropped;
}

void
reins_timeline_revise(ReinsTimeline *timeline, guint number, ReinsBlock *block)
{
	Entry *entry = entry_of(timeline, number);
	g_autoptr(ReinsBlock) before = entry->kept;

	entry->kept = reins_block_ref(block);
}

static gboolean
copy_block(const ReinsTimeline *timeline, guint number, ReinsWriter *writer, GError **error)
{
	g_autoptr(ReinsBlock) block = reins_timeline_load(timeline, number);
	g_autoptr(GBytes) screenshot = screenshot_of(timeline, number);
	ReinsBlock whole = *block;
	ReinsResponse response;

	if (block->response != NULL) {
		response = *block->response;
		response.screenshot = screenshot;
		whole.response = &response;
	}
	return reins_writer_add(writer, &whole, error) > 0;
}

gboolean
reins_timeline_copy(const ReinsTimeline *timeline, guint number, ReinsWriter *writer,
		    GError **error)
{
	const Entry *entry = entry_of(timeline, number);
	const ReinsIndex *store = entry->store;

	return (store == NULL || entry->number > 1 ||
		reins_writer_copy_events(writer, store, 0, error)) &&
	       (entry->standing.dropped || copy_block(timeline, number, writer, error)) &&
	       (store == NULL || reins_writer_copy_events(writer, store, entry->number, error));
}

ReinsWriter *
reins_timeline_gather(const ReinsTimeline *timeline, GError **error)
{
	g_autoptr(ReinsWriter) writer = reins_writer_open_scratch(error);

	for (guint number = 1; writer != NULL && number <= reins_timeline_count(timeline);
	     number++) {
		if (!reins_timeline_copy(timeline, number, writer, error))
			return NULL;
	}
	return g_steal_pointer(&writer);
}
