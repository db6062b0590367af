#include "cli/console.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/recording.h"
#include "cli/target.h"

#define LARGEST_CELL_SIDE 256

void
reins_look_options_clear(ReinsLookOptions *options)
{
	g_free(options->graphics);
	g_free(options->cell);
	g_clear_pointer(&options->settings, reins_settings_free);
}

GOptionEntry *
reins_look_entries(ReinsLookOptions *options, const GOptionEntry *others)
{
	const GOptionEntry own[] = {
		{ "graphics", 0, 0, G_OPTION_ARG_FILENAME, &options->graphics,
		  "sixel, kitty, blocks or none, whatever the terminal says", "KIND" },
		{ "cell", 0, 0, G_OPTION_ARG_FILENAME, &options->cell,
		  "The pixels of one character, whatever the terminal says", "WxH" },
	};
	GArray *entries = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));

	for (; others != NULL && others->long_name != NULL; others++)
		g_array_append_vals(entries, others, 1);
	g_array_append_vals(entries, own, G_N_ELEMENTS(own));
	return (gpointer)g_array_free(entries, FALSE);
}

gboolean
reins_look_options_settle(ReinsLookOptions *options, GError **error)
{
	ReinsOverride *override = &options->override;
	const ReinsSettings *settings = options->settings = reins_settings_load(error);
	if (settings == NULL)
		return FALSE;

	const char *graphics = options->graphics != NULL ? options->graphics : settings->graphics;
	const char *cell = options->cell != NULL ? options->cell : settings->cell;

	override->graphics_given = graphics != NULL;
	if (graphics != NULL && !reins_graphics_parse(graphics, &override->graphics, error)) {
		if (options->graphics == NULL)
			reins_settings_blame(settings, "graphics", error);
		return FALSE;
	}
	if (cell != NULL && !reins_size_parse(cell, LARGEST_CELL_SIDE, &override->cell.width,
					      &override->cell.height, error)) {
		if (options->cell == NULL)
			reins_settings_blame(settings, "cell", error);
		return FALSE;
	}
	return TRUE;
}

/* ssh may need the terminal to ask for a password, which it cannot have once curses does. */
static gboolean
dial_first(ReinsClient *client, GError **error)
{
	if (client == NULL || reins_client_endpoint(client)->kind != REINS_ENDPOINT_SSH)
		return TRUE;

	g_autoptr(cJSON) body = reins_client_call_and_wait(client, REINS_ROUTE_AUTH, NULL, error);
	reins_client_forbid_prompts(client);
	return body != NULL;
}

ReinsExit
reins_cli_run_console(const ReinsConsoleOptions *options)
{
	g_autoptr(ReinsWriter) unused = options->writer;
	g_autoptr(GError) error = NULL;

	if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
		return reins_cli_misuse("The console needs a terminal. In a script, use \"reins "
					"exec\"; over SSH, \"ssh -t\".");
	if (!dial_first(options->client, &error))
		return reins_cli_fail(error);

	const ReinsParting parting = reins_console_run(options);
	g_autofree char *recording = parting.recording;
	g_autofree char *where = g_strconcat("Recorded in ", recording, NULL);

	unused = NULL;
	error = parting.error;
	if (recording != NULL)
		reins_cli_say(where, NULL);
	if (parting.lease_open)
		reins_cli_say("The lease stays open until it idles out. Start reins again to go on "
			      "with the same variables, or end it with \"reins close\".",
			      NULL);
	if (parting.signal != 0) {
		signal(parting.signal, SIG_DFL);
		raise(parting.signal);
	}
	return error != NULL ? reins_cli_fail(error) : REINS_EXIT_DONE;
}

ReinsExit
reins_cli_run_live_console(const ReinsLookOptions *look, const ReinsTarget *target,
			   const ReinsRecordOptions *record, ReinsMode *mode)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(ReinsClient) client = reins_target_connect(target, &error);
	ReinsWriter *writer;

	if (client == NULL || !reins_record_options_open(record, TRUE, &writer, &error))
		return reins_cli_fail(error);
	return reins_cli_run_console(&(ReinsConsoleOptions){
		.settings = look->settings,
		.override = look->override,
		.client = client,
		.machine = target->machine,
		.writer = writer,
		.unrecordable = writer == NULL && !record->none,
		.mode = mode,
	});
}

ReinsExit
reins_cli_console(int argc, char **argv)
{
	g_auto(ReinsLookOptions) look = { 0 };
	g_auto(ReinsTarget) target = { 0 };
	g_autoptr(GError) error = NULL;
	g_auto(ReinsRecordOptions) record = { 0 };
	gboolean version = FALSE;
	const GOptionEntry own[] = {
		{ "version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version", NULL },
		REINS_RECORD_ENTRIES(&record),
		G_OPTION_ENTRY_NULL,
	};
	g_autofree GOptionEntry *entries = reins_look_entries(&look, own);
	g_autofree char *overview = reins_cli_overview();
	const ReinsUsage usage = { "[COMMAND]", overview, entries };

	if (!reins_target_parse(&target, &usage, &argc, &argv, &error))
		return reins_cli_fail(error);
	if (argc > 1)
		return reins_cli_misuse("There is no command \"%s\". \"reins --help\" lists them.",
					argv[1]);
	if (version) {
		puts(PACKAGE_STRING);
		return REINS_EXIT_DONE;
	}
	if (!reins_look_options_settle(&look, &error))
		return reins_cli_fail(error);
	return reins_cli_run_live_console(&look, &target, &record, NULL);
}
