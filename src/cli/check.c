#include <stdio.h>

#include "cli/recording.h"
#include "cli/target.h"
#include "cli/unattended.h"
#include "recording/report.h"

typedef struct {
	char *format;
	gboolean strict;
	gboolean close;
	ReinsRecordOptions record;
} Options;

static void
options_clear(Options *options)
{
	g_free(options->format);
	reins_record_options_clear(&options->record);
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

	if (client == NULL || !reins_record_options_open(&options->record, FALSE, &writer, &error))
		return reins_cli_fail(error);
	reins_unattended_start(&run, client, target->machine, writer);

	const ReinsExit status = run_check(check, &run, report);
	return options->close ? reins_unattended_close(&run, status) : status;
}

ReinsExit
reins_cli_check(int argc, char **argv)
{
	g_auto(Options) options = { 0 };
	const GOptionEntry entries[] = {
		{ "strict", 0, 0, G_OPTION_ARG_NONE, &options.strict, "Compare every result too",
		  NULL },
		{ "format", 0, 0, G_OPTION_ARG_FILENAME, &options.format,
		  "text (the default), tap, junit or json", "FORMAT" },
		{ "close", 0, 0, G_OPTION_ARG_NONE, &options.close, "Release the lease afterwards",
		  NULL },
		REINS_RECORD_ENTRIES(&options.record),
		G_OPTION_ENTRY_NULL,
	};
	const ReinsUsage usage = { "FILE",
				   "Run a recording again, and report the first difference.",
				   entries };
	g_auto(ReinsTarget) target = { 0 };
	g_autoptr(GError) error = NULL;

	if (!reins_target_parse(&target, &usage, &argc, &argv, &error) ||
	    !reins_cli_one_file(argc, &error))
		return reins_cli_fail(error);
	return check_file(argv[1], &target, &options);
}
