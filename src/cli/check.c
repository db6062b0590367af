#include <stdio.h>
#include <unistd.h>

#include "check/report.h"
#include "cli/console.h"
#include "cli/recording.h"
#include "cli/target.h"
#include "cli/unattended.h"
#include "ui/modes/mend.h"

typedef struct {
	char *format;
	gboolean strict;
	gboolean close;
	gboolean interactive;
	ReinsRecordOptions record;
	ReinsLookOptions look;
} Options;

static void
options_clear(Options *options)
{
	g_free(options->format);
	reins_record_options_clear(&options->record);
	reins_look_options_clear(&options->look);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static void
on_step(const ReinsCheck *check, guint number, ReinsBlock *block G_GNUC_UNUSED, gpointer data)
{
	const ReinsReport *report = data;

	if (report->step != NULL)
		report->step(check, number);
	fflush(stdout);
}

static ReinsExit
run_check(ReinsCheck *check, const ReinsUnattended *run, const ReinsReport *report)
{
	const ReinsLease *lease = reins_session_lease(run->session);

	reins_check_run(check, run->session, on_step, (gpointer)report);
	reins_unattended_settle(run);
	report->finish(check, lease->machine != NULL ? lease->machine->name : "no computer");
	fflush(stdout);
	if (check->trouble != NULL)
		return reins_cli_fail(check->trouble);
	return check->difference != NULL ? REINS_EXIT_BLOCK_FAILED : REINS_EXIT_DONE;
}

/* The console takes the lease up where the check has left it. */
static ReinsExit
mend(ReinsCheck *check, ReinsUnattended *run, guint first, const Options *options)
{
	const ReinsLease *lease = reins_session_lease(run->session);
	g_autofree char *machine = g_strdup(lease->machine->id);
	ReinsMendMode mode = reins_mend_mode(check, first);
	const ReinsConsoleOptions console = {
		.settings = options->look.settings,
		.override = options->look.override,
		.client = lease->client,
		.machine = machine,
		.writer = reins_recorder_release(reins_session_recorder(run->session)),
		.mode = &mode.mode,
	};

	reins_unattended_clear(run);
	const ReinsExit status = reins_cli_run_console(&console);
	reins_cli_say(mode.accepted ? "The recording has its new baseline."
				    : "The recording is unchanged.",
		      NULL);
	return status == REINS_EXIT_DONE && !mode.accepted ? REINS_EXIT_BLOCK_FAILED : status;
}

/* A console needs the blocks so far, even if nothing is to be kept. */
static gboolean
open_writer(const Options *options, ReinsWriter **writer, GError **error)
{
	return reins_record_options_open(&options->record, FALSE, writer, error) &&
	       (*writer != NULL || !options->interactive ||
		(*writer = reins_writer_open_scratch(error)) != NULL);
}

static ReinsExit
check_file(const char *path, const ReinsTarget *target, const Options *options)
{
	g_autoptr(GError) error = NULL;
	const ReinsReport *report =
		reins_report_find(options->format != NULL ? options->format : "text", &error);
	g_autoptr(ReinsCheck) check = report != NULL ? reins_check_new(path, options->strict,
								       reins_cli_ask_secret, &error)
						     : NULL;
	g_autoptr(ReinsClient) client = check != NULL ? reins_target_connect(target, &error) : NULL;
	g_auto(ReinsUnattended) run = { 0 };
	ReinsWriter *writer;

	if (client == NULL || !open_writer(options, &writer, &error))
		return reins_cli_fail(error);

	const guint first = writer != NULL ? reins_writer_recording(writer)->blocks->len + 1 : 1;
	reins_unattended_start(&run, client, target->machine, writer);

	const ReinsExit status = run_check(check, &run, report);
	if (options->interactive && check->difference != NULL && run.interruptions == 0)
		return mend(check, &run, first, options);
	return options->close ? reins_unattended_close(&run, status) : status;
}

ReinsExit
reins_cli_check(int argc, char **argv)
{
	g_auto(Options) options = { 0 };
	const GOptionEntry own[] = {
		{ "interactive", 0, 0, G_OPTION_ARG_NONE, &options.interactive,
		  "Open the console at a block that differs", NULL },
		{ "strict", 0, 0, G_OPTION_ARG_NONE, &options.strict, "Compare every result too",
		  NULL },
		{ "format", 0, 0, G_OPTION_ARG_FILENAME, &options.format,
		  "text (the default), tap, junit or json", "FORMAT" },
		{ "close", 0, 0, G_OPTION_ARG_NONE, &options.close, "Release the lease afterwards",
		  NULL },
		REINS_RECORD_ENTRIES(&options.record),
		G_OPTION_ENTRY_NULL,
	};
	g_autofree GOptionEntry *entries = reins_look_entries(&options.look, own);
	const ReinsUsage usage = { "FILE",
				   "Run a recording again, and report the first difference.",
				   entries };
	g_auto(ReinsTarget) target = { 0 };
	g_autoptr(GError) error = NULL;

	if (!reins_target_parse(&target, &usage, &argc, &argv, &error) ||
	    !reins_cli_one_file(argc, &error))
		return reins_cli_fail(error);
	if (options.interactive && (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)))
		return reins_cli_misuse("--interactive needs a terminal.");
	if (options.interactive && !reins_look_options_settle(&options.look, &error))
		return reins_cli_fail(error);
	return check_file(argv[1], &target, &options);
}
