#include "recording/reader.h"

#include <errno.h>
#include <fcntl.h>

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

char *
reins_recording_computer(const ReinsIndex *recording)
{
	for (guint i = 0; i < recording->events->len; i++) {
		g_autoptr(cJSON) event = reins_index_read(
			recording, g_array_index(recording->events, ReinsIndexedEvent, i).span,
			NULL);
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
