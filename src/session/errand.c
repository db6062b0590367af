#include "session/errand.h"

#include <string.h>

#include "base/error.h"
#include "block/snippet.h"
#include "control/protocol.h"
#include "session/file_commands.h"

#define SHOT REINS_OWN_VARIABLE_PREFIX "_shot"
#define SLICE_CHARACTERS (REINS_SLICE_BYTES / 3 * 4)

typedef struct Errand Errand;
/* @answer is the last block's string, or the output of its shell command. */
typedef void (*Step)(Errand *errand, const char *answer);

struct Errand {
	ReinsSession *session;
	ReinsErrandListener listener;
	Step next;
	GByteArray *bytes;
	gsize total; /* bytes of a file; base64 characters of a screenshot */
	gsize slices_done;
	char *path;
	char *scratch;
};

static Errand *
errand_new(ReinsSession *session, const char *path, const ReinsErrandListener *listener)
{
	Errand *errand = g_new(Errand, 1);
	*errand = (Errand){ .session = session,
			    .listener = *listener,
			    .bytes = g_byte_array_new(),
			    .path = g_strdup(path) };
	return errand;
}

/* Takes ownership of @error. */
static void
finish(Errand *errand, GError *error)
{
	g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(errand->bytes);

	if (errand->path != NULL)
		g_prefix_error(&error, "%s: ", errand->path);
	errand->listener.done(error == NULL ? bytes : NULL, error, errand->listener.data);
	g_clear_error(&error);
	g_free(errand->path);
	g_free(errand->scratch);
	g_free(errand);
}

static void
fail(Errand *errand, const char *cause)
{
	finish(errand, g_error_new_literal(REINS_ERROR, REINS_ERROR_FAILED, cause));
}

static const char *
os_of(const Errand *errand)
{
	const ReinsMachine *machine = reins_session_lease(errand->session)->machine;
	return machine != NULL ? machine->os : "";
}

static void
remove_scratch(const Errand *errand)
{
	g_autofree char *command = reins_command_remove(os_of(errand), errand->scratch);
	g_autofree char *code = reins_snippet_shell(command);
	g_autoptr(ReinsBlock) block = reins_block_new(code, REINS_TIMEOUT_DEFAULT_MS, NULL);

	if (block == NULL)
		return;
	block->background = TRUE;
	reins_session_run(errand->session, block, NULL, NULL);
}

static void
on_step_over(ReinsBlock *block, gpointer data)
{
	Errand *errand = data;

	if (errand->scratch != NULL && block->response != NULL &&
	    (block->stop_wanted || !reins_block_succeeded(block)))
		remove_scratch(errand);
	if (block->response == NULL || !reins_block_succeeded(block)) {
		finish(errand, reins_block_failure(block));
		return;
	}

	const cJSON *result = block->response->result;
	if (block->stop_wanted) {
		fail(errand, "interrupted");
	} else if (cJSON_IsObject(result) && reins_json_number(result, "exitCode", 1) != 0) {
		g_autofree char *complaint =
			g_strdup(reins_json_string(result, "stderr", "the command failed"));
		fail(errand, g_strstrip(complaint));
	} else {
		errand->next(errand, cJSON_IsString(result)
					     ? result->valuestring
					     : reins_json_string(result, "stdout", ""));
	}
}

/* Takes ownership of @code. */
static void
run(Errand *errand, char *code, Step next)
{
	GError *error = NULL;
	g_autoptr(ReinsBlock) block = reins_block_new(code, REINS_TIMEOUT_DEFAULT_MS, &error);

	g_free(code);
	errand->next = next;
	if (block == NULL) {
		finish(errand, error);
		return;
	}
	block->errand = TRUE;
	reins_session_run(errand->session, block, on_step_over, errand);
}

/* Takes ownership of @command. */
static void
run_shell(Errand *errand, char *command, Step next)
{
	run(errand, reins_snippet_shell(command), next);
	g_free(command);
}

/* Where the next slice starts, if slices are @slice_size long. Tells the listener on the way. */
static gsize
report_progress(const Errand *errand, gsize slice_size)
{
	const gsize start = MIN(errand->slices_done * slice_size, errand->total);

	if (errand->listener.progress != NULL && errand->total > 0)
		errand->listener.progress((double)start / (double)errand->total,
					  errand->listener.data);
	return start;
}

static void
append_slice(Errand *errand, const char *base64)
{
	gsize length;
	g_autofree guchar *slice = g_base64_decode(base64, &length);

	g_byte_array_append(errand->bytes, slice, length);
	errand->slices_done++;
}

static gboolean
take_total(Errand *errand, const char *answer)
{
	g_autofree char *digits = g_strstrip(g_strdup(answer));
	guint64 total;

	if (!g_ascii_string_to_unsigned(digits, 10, 0, G_MAXUINT64, &total, NULL)) {
		fail(errand, "the computer did not tell its size");
		return FALSE;
	}
	if (total > REINS_ERRAND_MAX_BYTES) {
		finish(errand,
		       g_error_new(REINS_ERROR, REINS_ERROR_INVALID, "over the limit of %d MB",
				   REINS_ERRAND_MAX_BYTES >> 20));
		return FALSE;
	}
	errand->total = total;
	return TRUE;
}

static void
succeed(Errand *errand, const char *answer G_GNUC_UNUSED)
{
	finish(errand, NULL);
}

static void capture_next(Errand *errand);

static void
on_capture_slice(Errand *errand, const char *base64)
{
	append_slice(errand, base64);
	capture_next(errand);
}

static void
capture_next(Errand *errand)
{
	const gsize start = report_progress(errand, SLICE_CHARACTERS);

	if (start < errand->total)
		run(errand,
		    g_strdup_printf(SHOT ".slice(%zu, %zu)", start, start + SLICE_CHARACTERS),
		    on_capture_slice);
	else
		run(errand, g_strdup(SHOT " = undefined"), succeed);
}

static void
on_captured(Errand *errand, const char *length)
{
	if (take_total(errand, length))
		capture_next(errand);
}

void
reins_errand_capture(ReinsSession *session, const ReinsErrandListener *listener)
{
	run(errand_new(session, NULL, listener),
	    g_strdup("var " SHOT " = (await machine.pageContent()).imageBase64; String(" SHOT
		     ".length)"),
	    on_captured);
}

static void get_next(Errand *errand);

static void
on_got_slice(Errand *errand, const char *base64)
{
	append_slice(errand, base64);
	get_next(errand);
}

static void
get_next(Errand *errand)
{
	const gsize start = report_progress(errand, REINS_SLICE_BYTES);

	if (start != errand->bytes->len)
		fail(errand, "it changed, or could not be read, while it was being fetched");
	else if (start < errand->total)
		run_shell(
			errand,
			reins_command_print_slice(os_of(errand), errand->path, errand->slices_done),
			on_got_slice);
	else
		finish(errand, NULL);
}

static void
on_sized(Errand *errand, const char *size)
{
	if (take_total(errand, size))
		get_next(errand);
}

void
reins_errand_get(ReinsSession *session, const char *path, const ReinsErrandListener *listener)
{
	Errand *errand = errand_new(session, path, listener);
	run_shell(errand, reins_command_print_size(os_of(errand), path), on_sized);
}

static void
put_next(Errand *errand, const char *answer G_GNUC_UNUSED)
{
	const gsize start = report_progress(errand, REINS_SLICE_BYTES);

	if (start == errand->total) {
		run_shell(errand,
			  reins_command_unpack(os_of(errand), errand->scratch, errand->path),
			  succeed);
		return;
	}

	g_autofree char *scratch = reins_json_quote(errand->scratch);
	g_autofree char *base64 = g_base64_encode(errand->bytes->data + start,
						  MIN(errand->total - start, REINS_SLICE_BYTES));
	errand->slices_done++;
	run(errand,
	    g_strdup_printf("await machine.writeToFile({ path: %s, text: \"%s\" }); null", scratch,
			    base64),
	    put_next);
}

static void
on_scratch_made(Errand *errand, const char *path)
{
	errand->scratch = g_strstrip(g_strdup(path));
	put_next(errand, NULL);
}

void
reins_errand_put(ReinsSession *session, const char *path, GBytes *bytes, gboolean replace,
		 const ReinsErrandListener *listener)
{
	Errand *errand = errand_new(session, path, listener);

	errand->total = g_bytes_get_size(bytes);
	g_byte_array_append(errand->bytes, g_bytes_get_data(bytes, NULL), errand->total);
	run_shell(errand, reins_command_make_scratch(os_of(errand), path, replace),
		  on_scratch_made);
}
