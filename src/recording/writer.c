#include "recording/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/paths.h"

struct ReinsWriter {
	ReinsIndex *index;
	gboolean remove_if_empty;
};

static gboolean
complain(const char *path, GError **error)
{
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s: %s", path, g_strerror(errno));
	return FALSE;
}

static gboolean
append_text(ReinsWriter *writer, const char *text, GError **error)
{
	ReinsIndex *index = writer->index;
	const gsize length = strlen(text);

	for (gsize done = 0; done < length;) {
		const gssize count =
			pwrite(index->fd, text + done, length - done, index->end + (gint64)done);
		if (count < 0) {
			complain(index->path, error);
			(void)!ftruncate(index->fd, index->end);
			return FALSE;
		}
		done += count;
	}
	return reins_index_catch_up(index, error);
}

/* Takes ownership of @record. */
static gboolean
append(ReinsWriter *writer, cJSON *record, GError **error)
{
	g_autofree char *json = reins_json_print(record);
	g_autofree char *line = g_strconcat(json, "\n", NULL);

	cJSON_Delete(record);
	return append_text(writer, line, error);
}

static cJSON *
new_record(const char *type)
{
	cJSON *record = cJSON_CreateObject();
	cJSON_AddStringToObject(record, "type", type);
	return record;
}

/* The order of these members is what lets the index skip the rest. */
static cJSON *
new_part(ReinsPart part, guint label, gint64 time)
{
	cJSON *record = new_record(reins_part_names[part]);

	cJSON_AddNumberToObject(record, "block", label);
	cJSON_AddNumberToObject(record, "time", (double)time);
	return record;
}

static gboolean
prepare(ReinsWriter *writer, GError **error)
{
	ReinsIndex *index = writer->index;
	char last;

	if (!reins_index_catch_up(index, error))
		return FALSE;
	if (ftruncate(index->fd, index->end) != 0)
		return complain(index->path, error);
	if (index->has_header)
		return (pread(index->fd, &last, 1, index->end - 1) == 1 && last == '\n') ||
		       append_text(writer, "\n", error);

	cJSON *header = new_record("recording");
	cJSON_AddNumberToObject(header, "version", REINS_RECORDING_VERSION);
	cJSON_AddNumberToObject(header, "time", (double)reins_now_ms());
	return append(writer, header, error);
}

/* @fd may be the -1 of a call that failed. */
static ReinsWriter *
writer_new(int fd, const char *path, GError **error)
{
	struct stat status;

	if (fd < 0) {
		complain(path, error);
		return NULL;
	}

	g_autoptr(ReinsWriter) writer = g_new0(ReinsWriter, 1);
	writer->index = reins_index_new(fd, path);
	if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "%s is not a plain file, as a recording must be.", path);
	else if (fcntl(fd, F_OFD_SETLK, &(struct flock){ .l_type = F_WRLCK }) != 0 &&
		 errno == EAGAIN)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "%s is being recorded to by another reins.", path);
	else if (prepare(writer, error))
		return g_steal_pointer(&writer);
	return NULL;
}

ReinsWriter *
reins_writer_open(const char *path, GError **error)
{
	return writer_new(open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600), path, error);
}

ReinsWriter *
reins_writer_open_default(GError **error)
{
	g_autofree char *folder = reins_recordings_folder(error);
	g_autoptr(GDateTime) now = g_date_time_new_now_local();
	g_autofree char *stamp = g_date_time_format(now, "%Y-%m-%d-%H%M%S");

	for (guint attempt = 1; folder != NULL; attempt++) {
		g_autofree char *count =
			attempt > 1 ? g_strdup_printf("-%u", attempt) : g_strdup("");
		g_autofree char *path =
			g_strconcat(folder, "/", stamp, count, REINS_RECORDING_SUFFIX, NULL);
		const int fd = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
		if (fd < 0 && errno == EEXIST)
			continue;

		ReinsWriter *writer = writer_new(fd, path, error);
		if (writer != NULL)
			writer->remove_if_empty = TRUE;
		else if (fd >= 0)
			unlink(path);
		return writer;
	}
	return NULL;
}

ReinsWriter *
reins_writer_open_scratch(GError **error)
{
	g_autofree char *path = reins_path_state("scratch-XXXXXX", error);
	if (path == NULL)
		return NULL;

	ReinsWriter *writer =
		writer_new(g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600), path, error);
	unlink(path);
	return writer;
}

void
reins_writer_free(ReinsWriter *writer)
{
	if (writer->remove_if_empty && writer->index->blocks->len == 0)
		unlink(writer->index->path);
	reins_index_free(writer->index);
	g_free(writer);
}

const ReinsIndex *
reins_writer_recording(const ReinsWriter *writer)
{
	return writer->index;
}

static gboolean
copy_to(const ReinsIndex *index, int fd)
{
	off_t offset = 0;

	while (offset < index->end && sendfile(fd, index->fd, &offset, index->end - offset) > 0)
		continue;
	return offset == index->end && fsync(fd) == 0;
}

gboolean
reins_writer_save(const ReinsWriter *writer, const char *path, GError **error)
{
	g_autofree char *linked = realpath(path, NULL);
	g_autoptr(ReinsWriter) replaced = linked != NULL ? reins_writer_open(path, error) : NULL;
	if (linked != NULL && replaced == NULL)
		return FALSE;

	const char *target = linked != NULL ? linked : path;
	g_autofree char *beside = g_strconcat(target, ".XXXXXX", NULL);
	const int fd = g_mkstemp_full(beside, O_WRONLY | O_CLOEXEC, 0600);
	if (fd < 0)
		return complain(path, error);

	const gboolean saved = (copy_to(writer->index, fd) && rename(beside, target) == 0) ||
			       complain(path, error);
	close(fd);
	if (!saved)
		unlink(beside);
	return saved;
}

static guint
label_of(const ReinsWriter *writer, guint number)
{
	return reins_recording_entry(writer->index, number)->label;
}

gboolean
reins_writer_amend(ReinsWriter *writer, guint number, ReinsPart part, const ReinsBlock *block,
		   GError **error)
{
	cJSON *record = new_part(part, label_of(writer, number), reins_now_ms());
	cJSON *value = part == REINS_PART_NOTE
			       ? cJSON_CreateString(block->note)
			       : cJSON_Duplicate(
					 part == REINS_PART_REFS ? block->refs : block->pins, TRUE);

	cJSON_AddItemToObject(record, reins_part_names[part],
			      value != NULL ? value : cJSON_CreateNull());
	return append(writer, record, error);
}

guint
reins_writer_begin(ReinsWriter *writer, const ReinsBlock *block, GError **error)
{
	cJSON *record =
		new_part(REINS_PART_CODE, writer->index->highest_label + 1, block->started_at);
	const guint number = writer->index->blocks->len + 1;
	const gconstpointer parts[REINS_PART_COUNT] = { [REINS_PART_REFS] = block->refs,
							[REINS_PART_NOTE] = block->note,
							[REINS_PART_PINS] = block->pins };

	cJSON_AddNumberToObject(record, "timeoutMs", block->timeout_ms);
	cJSON_AddStringToObject(record, "code", block->code);
	if (!append(writer, record, error))
		return 0;
	for (ReinsPart part = 0; part < REINS_PART_COUNT; part++) {
		if (parts[part] != NULL && !reins_writer_amend(writer, number, part, block, error))
			return 0;
	}
	return number;
}

const char *
reins_screenshot_type(GBytes *screenshot)
{
	gsize length;
	const char *bytes = g_bytes_get_data(screenshot, &length);

	return length >= 4 && memcmp(bytes, "\x89PNG", 4) == 0 ? "image/png" : "image/jpeg";
}

static gboolean
keep_screenshot(ReinsWriter *writer, const char *id, GBytes *screenshot, GError **error)
{
	if (g_hash_table_contains(writer->index->screenshots, id))
		return TRUE;

	const gsize length = g_bytes_get_size(screenshot);
	g_autofree char *base64 = g_base64_encode(g_bytes_get_data(screenshot, NULL), length);
	g_autofree char *line =
		g_strdup_printf("{\"type\":\"screenshot\",\"id\":\"%s\",\"bytes\":%zu,"
				"\"mimeType\":\"%s\",\"base64\":\"%s\"}\n",
				id, length, reins_screenshot_type(screenshot), base64);
	return append_text(writer, line, error);
}

gboolean
reins_writer_end(ReinsWriter *writer, guint number, const ReinsBlock *block, GError **error)
{
	GBytes *screenshot = block->response != NULL ? block->response->screenshot : NULL;
	g_autofree char *id = screenshot != NULL
				      ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, screenshot)
				      : NULL;
	/* The result may still fit where its picture does not. */
	const gboolean pictured = id != NULL && keep_screenshot(writer, id, screenshot, error);
	const gboolean lacking = id != NULL && !pictured;
	cJSON *record = new_part(REINS_PART_RESULT, label_of(writer, number), block->ended_at);

	cJSON_AddItemToObject(record, "screenshot",
			      pictured ? cJSON_CreateString(id) : cJSON_CreateNull());
	if (block->response != NULL)
		cJSON_AddItemReferenceToObject(record, "response", block->response->body);
	else
		cJSON_AddStringToObject(record,
					block->state == REINS_BLOCK_REFUSED ? "refused" : "unknown",
					block->error->message);
	return append(writer, record, lacking ? NULL : error) && !lacking;
}

guint
reins_writer_add(ReinsWriter *writer, const ReinsBlock *block, GError **error)
{
	const guint number = reins_writer_begin(writer, block, error);
	return number > 0 && reins_writer_end(writer, number, block, error) ? number : 0;
}

gboolean
reins_writer_event(ReinsWriter *writer, const char *event, const char *computer, const char *reason,
		   GError **error)
{
	cJSON *record = new_record("event");

	cJSON_AddNumberToObject(record, "time", (double)reins_now_ms());
	cJSON_AddStringToObject(record, "event", event);
	if (computer != NULL)
		cJSON_AddStringToObject(record, "computer", computer);
	if (reason != NULL)
		cJSON_AddStringToObject(record, "reason", reason);
	return append(writer, record, error);
}

gboolean
reins_writer_copy_events(ReinsWriter *writer, const ReinsIndex *source, guint after, GError **error)
{
	for (guint i = reins_recording_first_event(source, after); i < source->events->len; i++) {
		const ReinsIndexedEvent *event =
			&g_array_index(source->events, ReinsIndexedEvent, i);
		if (event->after != after)
			break;

		cJSON *record = reins_index_read(source, event->span, error);
		if (record == NULL || !append(writer, record, error))
			return FALSE;
	}
	return TRUE;
}
