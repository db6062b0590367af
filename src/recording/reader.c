#include "recording/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "base/error.h"
#include "base/paths.h"
#include "control/protocol.h"

ReinsIndex *
reins_recording_open(const char *path, GError **error)
{
	const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (fd < 0) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s: %s", path,
			    g_strerror(errno));
		return NULL;
	}

	g_autoptr(ReinsIndex) recording = reins_index_new(fd, path);
	return reins_index_catch_up(recording, error) ? g_steal_pointer(&recording) : NULL;
}

gboolean
reins_recording_is_live(const ReinsIndex *recording)
{
	struct flock lock = { .l_type = F_RDLCK };

	return fcntl(recording->fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

const ReinsIndexedBlock *
reins_recording_entry(const ReinsIndex *recording, guint number)
{
	return number >= 1 && number <= recording->blocks->len
		       ? &g_array_index(recording->blocks, ReinsIndexedBlock, number - 1)
		       : NULL;
}

static cJSON *
take_member(cJSON *record, const char *name, cJSON_bool (*fits)(const cJSON *))
{
	return fits(reins_json_member(record, name))
		       ? cJSON_DetachItemFromObjectCaseSensitive(record, name)
		       : NULL;
}

static void
take_result(ReinsBlock *block, cJSON *record)
{
	cJSON *response = take_member(record, "response", cJSON_IsObject);
	const char *refusal = reins_json_string(record, "refused", NULL);

	if (response != NULL) {
		block->state = REINS_BLOCK_ANSWERED;
		block->response = reins_response_new(response);
	} else if (refusal != NULL) {
		block->state = REINS_BLOCK_REFUSED;
		block->error = g_error_new_literal(REINS_ERROR, REINS_ERROR_REFUSED, refusal);
	} else {
		block->state = REINS_BLOCK_UNKNOWN;
		block->error = g_error_new_literal(
			REINS_ERROR, REINS_ERROR_UNKNOWN_OUTCOME,
			reins_json_string(record, "unknown",
					  "The recording has no result for this block."));
	}
}

static ReinsBlock *
assemble(cJSON *const parts[REINS_PART_COUNT])
{
	const double timeout_ms =
		reins_json_number(parts[REINS_PART_CODE], "timeoutMs", REINS_TIMEOUT_DEFAULT_MS);
	const char *note = reins_json_string(parts[REINS_PART_NOTE], "note", "");
	ReinsBlock *block = g_rc_box_new0(ReinsBlock);

	block->code = g_strdup(reins_json_string(parts[REINS_PART_CODE], "code", ""));
	block->timeout_ms = (guint)CLAMP(timeout_ms, REINS_TIMEOUT_MIN_MS, REINS_TIMEOUT_MAX_MS);
	block->note = *note != '\0' ? g_strdup(note) : NULL;
	block->refs = take_member(parts[REINS_PART_REFS], "refs", cJSON_IsObject);
	block->pins = take_member(parts[REINS_PART_PINS], "pins", cJSON_IsArray);
	take_result(block, parts[REINS_PART_RESULT]);
	return block;
}

ReinsBlock *
reins_recording_block(const ReinsIndex *recording, guint number, GError **error)
{
	const ReinsIndexedBlock *entry = reins_recording_entry(recording, number);
	cJSON *parts[REINS_PART_COUNT] = { 0 };
	gboolean whole = entry != NULL;
	ReinsBlock *block = NULL;

	if (entry == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s has no block %u",
			    recording->path, number);
	for (ReinsPart part = 0; whole && part < REINS_PART_COUNT; part++) {
		if (entry->parts[part].length > 0)
			whole = (parts[part] = reins_index_read(recording, entry->parts[part],
								error)) != NULL;
	}
	if (whole) {
		block = assemble(parts);
		block->number = number;
		block->started_at = entry->started_at;
		block->ended_at = entry->ended_at;
	}
	for (ReinsPart part = 0; part < REINS_PART_COUNT; part++)
		cJSON_Delete(parts[part]);
	return block;
}

ReinsBlock *
reins_recording_whole_block(const ReinsIndex *recording, guint number, GError **error)
{
	ReinsBlock *block = reins_recording_block(recording, number, error);

	if (block != NULL && block->response != NULL && block->response->screenshot == NULL)
		block->response->screenshot = reins_recording_screenshot(recording, number);
	return block;
}

GBytes *
reins_recording_screenshot(const ReinsIndex *recording, guint number)
{
	const ReinsIndexedBlock *entry = reins_recording_entry(recording, number);
	g_autoptr(cJSON) record = entry != NULL && entry->screenshot.length > 0
					  ? reins_index_read(recording, entry->screenshot, NULL)
					  : NULL;
	const char *base64 = reins_json_string(record, "base64", NULL);
	gsize length;

	if (base64 == NULL)
		return NULL;
	guchar *bytes = g_base64_decode(base64, &length);
	return g_bytes_new_take(bytes, length);
}

guint
reins_recording_first_event(const ReinsIndex *recording, guint after)
{
	guint low = 0;
	guint high = recording->events->len;

	while (low < high) {
		const guint middle = (low + high) / 2;
		if (g_array_index(recording->events, ReinsIndexedEvent, middle).after < after)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static cJSON *
read_event(const ReinsIndex *recording, guint place)
{
	return reins_index_read(
		recording, g_array_index(recording->events, ReinsIndexedEvent, place).span, NULL);
}

char *
reins_recording_event(const ReinsIndex *recording, guint place)
{
	g_autoptr(cJSON) record = read_event(recording, place);
	const char *event = reins_json_string(record, "event", NULL);
	const char *computer = reins_json_string(record, "computer", "the computer");

	/* Each "reins exec" takes the lease up again, which is no news. */
	if (event == NULL || g_str_equal(event, "resumed"))
		return NULL;
	if (g_str_has_suffix(event, "paused"))
		return g_strdup_printf("Recording %s.", event);
	if (g_str_has_prefix(event, "agent-"))
		return g_strdup_printf("The agent was %s.", event + strlen("agent-"));

	g_autofree char *lease = g_strdup_printf("Lease on %s %s.", computer, event);
	return g_strjoin(" ", lease, reins_json_string(record, "reason", NULL), NULL);
}

GStrv
reins_recording_events(const ReinsIndex *recording, guint after)
{
	g_autoptr(GStrvBuilder) sentences = g_strv_builder_new();
	const guint end = reins_recording_first_event(recording, after + 1);

	for (guint i = reins_recording_first_event(recording, after); i < end; i++) {
		g_autofree char *sentence = reins_recording_event(recording, i);
		if (sentence != NULL)
			g_strv_builder_add(sentences, sentence);
	}
	return g_strv_builder_end(sentences);
}

char *
reins_recording_date(const ReinsIndex *recording)
{
	g_autoptr(GDateTime) date = g_date_time_new_from_unix_local(recording->created_at / 1000);
	return g_date_time_format(date, "%Y-%m-%d %H:%M");
}

char *
reins_recording_computer(const ReinsIndex *recording)
{
	for (guint i = 0; i < recording->events->len; i++) {
		g_autoptr(cJSON) event = read_event(recording, i);
		const char *name = reins_json_string(event, "computer", NULL);

		if (name != NULL)
			return g_strdup(name);
	}
	return g_strdup("");
}

char *
reins_recordings_folder(GError **error)
{
	char *folder = reins_path_state("recordings", error);

	if (folder != NULL)
		g_mkdir_with_parents(folder, 0700);
	return folder;
}
