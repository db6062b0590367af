#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/recording.h"
#include "cli/target.h"
#include "cli/unattended.h"
#include "control/protocol.h"
#include "session/errand.h"
#include "simulang/description.h"

/* Room for the longest block in any script, with CRLF. */
#define SCRIPT_MAX_BYTES (1024 * 1024)

typedef struct {
	char *file;
	char *timeout;
	char *screenshot;
	gboolean json;
	gboolean close;
	ReinsRecordOptions record;
} Options;

typedef struct {
	GBytes *image;
	GError *error;
} Capture;

static void
options_clear(Options *options)
{
	g_free(options->file);
	g_free(options->timeout);
	g_free(options->screenshot);
	reins_record_options_clear(&options->record);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static char *
read_code(const Options *options, char **words, GError **error)
{
	if (g_strcmp0(words[0], "--") == 0)
		words++;
	if (g_strv_length(words) + (options->file != NULL) != 1) {
		g_set_error(
			error, REINS_ERROR, REINS_ERROR_INVALID,
			"exec takes one block: CODE in quotes, -f FILE, or - for standard input.");
		return NULL;
	}
	if (options->file != NULL || strcmp(words[0], "-") == 0)
		return reins_file_read_text(options->file != NULL ? options->file : "-",
					    SCRIPT_MAX_BYTES, error);
	return reins_text_from_saved(words[0], strlen(words[0]), error);
}

static ReinsBlock *
read_block(const Options *options, char **words, GError **error)
{
	guint timeout_ms = REINS_TIMEOUT_DEFAULT_MS;
	if (options->timeout != NULL && !reins_timeout_parse(options->timeout, &timeout_ms, error))
		return NULL;

	g_autofree char *code = read_code(options, words, error);
	return code != NULL ? reins_block_new(code, timeout_ms, error) : NULL;
}

/* A terminal gets a string made harmless; a pipe or a file gets its very bytes. */
static void
print_string(const char *text)
{
	g_autofree char *visible = isatty(STDOUT_FILENO) ? reins_text_visible(text) : NULL;
	g_autoptr(GBytes) bytes = reins_text_to_bytes(visible != NULL ? visible : text);

	fwrite(g_bytes_get_data(bytes, NULL), 1, g_bytes_get_size(bytes), stdout);
	if (!g_str_has_suffix(text, "\n"))
		putchar('\n');
}

static void
print_json(const cJSON *value)
{
	g_autofree char *json =
		isatty(STDOUT_FILENO) ? reins_json_print_indented(value) : reins_json_print(value);
	puts(json);
}

static void
print_on_stderr(const char *text)
{
	g_autofree char *visible = reins_text_visible(text);
	fprintf(stderr, "%s\n", visible);
}

static void
print_response(const ReinsBlock *block)
{
	const ReinsResponse *response = block->response;
	const cJSON *line;

	cJSON_ArrayForEach (line, response->logs)
		print_on_stderr(cJSON_IsString(line) ? line->valuestring : "");
	if (reins_response_logs_may_be_cut(response))
		reins_cli_say(
			"The logs may have been cut: a block keeps 200 lines of 2,000 characters.",
			NULL);
	if (reins_response_result_may_be_cut(response))
		reins_cli_say("The value may have been cut: a block returns at most 256 KB.", NULL);

	if (response->error_kind != NULL) {
		g_autoptr(GError) failure = reins_block_failure(block);
		print_on_stderr(failure->message);
		if (response->error_stack != NULL)
			print_on_stderr(response->error_stack);

		g_autofree char *advice = reins_error_advice_on_sai(failure->message);
		if (advice != NULL)
			reins_cli_say(advice, NULL);
	} else if (cJSON_IsString(response->result)) {
		print_string(response->result->valuestring);
	} else if (response->result != NULL) {
		print_json(response->result);
	}
}

static void
on_captured(GBytes *image, const GError *error, gpointer data)
{
	Capture *capture = data;

	if (image != NULL)
		capture->image = g_bytes_ref(image);
	else
		capture->error = g_error_copy(error);
}

static ReinsExit
save_screenshot(const ReinsUnattended *run, const ReinsResponse *response, const char *path)
{
	Capture capture = { 0 };

	if (response->screenshot == NULL) {
		reins_errand_capture(run->session, &(ReinsErrandListener){ .done = on_captured,
									   .data = &capture });
		reins_unattended_settle(run);
	}

	g_autoptr(GBytes) image =
		response->screenshot != NULL ? g_bytes_ref(response->screenshot) : capture.image;
	g_autoptr(GError) error = capture.error;
	if (image != NULL &&
	    reins_file_write(path, g_bytes_get_data(image, NULL), g_bytes_get_size(image), &error))
		return REINS_EXIT_DONE;
	g_prefix_error(&error, "No screenshot was saved: ");
	return reins_cli_fail(error);
}

static ReinsExit
report(const ReinsUnattended *run, const ReinsBlock *block, const Options *options)
{
	if (block->response == NULL) {
		g_autoptr(GError) failure = reins_block_failure(block);
		return reins_cli_fail(failure);
	}

	if (options->json)
		print_json(block->response->body);
	else
		print_response(block);
	if (block->response->screenshot_omitted)
		reins_cli_say(options->screenshot != NULL
				      ? "The block's screenshot was omitted for its size, so a new "
					"one is fetched in slices."
				      : "The block's screenshot was omitted for its size; "
					"--screenshot FILE fetches one.",
			      NULL);

	const ReinsExit saved = options->screenshot != NULL && run->interruptions == 0
					? save_screenshot(run, block->response, options->screenshot)
					: REINS_EXIT_DONE;
	return MAX(saved, reins_block_succeeded(block) ? REINS_EXIT_DONE : REINS_EXIT_BLOCK_FAILED);
}

static ReinsExit
run_block(ReinsClient *client, const char *machine, ReinsBlock *block, const Options *options)
{
	g_auto(ReinsUnattended) run = { 0 };
	g_autoptr(GError) error = NULL;
	ReinsWriter *writer;

	if (!reins_record_options_open(&options->record, FALSE, &writer, &error))
		return reins_cli_fail(error);
	reins_unattended_start(&run, client, machine, writer);
	reins_session_run(run.session, block, NULL, NULL);
	reins_unattended_settle(&run);

	const ReinsExit status = report(&run, block, options);
	return options->close ? reins_unattended_close(&run, status) : status;
}

ReinsExit
reins_cli_exec(int argc, char **argv)
{
	g_auto(Options) options = { 0 };
	const GOptionEntry entries[] = {
		{ "file", 'f', 0, G_OPTION_ARG_FILENAME, &options.file,
		  "Read the block from a file", "FILE" },
		{ "json", 0, 0, G_OPTION_ARG_NONE, &options.json,
		  "Print the whole response, less the image data", NULL },
		{ "timeout", 0, 0, G_OPTION_ARG_FILENAME, &options.timeout,
		  "From 1 to 300 (default 120)", "SECONDS" },
		{ "screenshot", 0, 0, G_OPTION_ARG_FILENAME, &options.screenshot,
		  "Save the block's screenshot, or else a new one", "FILE" },
		{ "close", 0, 0, G_OPTION_ARG_NONE, &options.close, "Release the lease afterwards",
		  NULL },
		REINS_RECORD_ENTRIES(&options.record),
		G_OPTION_ENTRY_NULL,
	};
	const ReinsUsage usage = {
		"CODE | -f FILE | -",
		"Run one block. Its value goes to stdout, its logs and errors to stderr.", entries
	};
	g_auto(ReinsTarget) target = { 0 };
	g_autoptr(GError) error = NULL;

	if (!reins_target_parse(&target, &usage, &argc, &argv, &error))
		return reins_cli_fail(error);
	g_autoptr(ReinsBlock) block = read_block(&options, argv + 1, &error);
	if (block == NULL || !reins_secrets_gather(block->code, reins_cli_ask_secret, NULL, &error))
		return reins_cli_fail(error);
	g_autoptr(ReinsClient) client = reins_target_connect(&target, &error);
	if (client == NULL)
		return reins_cli_fail(error);
	return run_block(client, target.machine, block, &options);
}
