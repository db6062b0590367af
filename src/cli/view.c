#include "ui/modes/view.h"

#include "cli/console.h"
#include "cli/recording.h"
#include "cli/usage.h"

ReinsExit
reins_cli_view(int argc, char **argv)
{
	g_auto(ReinsLookOptions) look = { 0 };
	gboolean play = FALSE;
	double speed = 1, idle = 2;
	const GOptionEntry own[] = {
		{ "play", 0, 0, G_OPTION_ARG_NONE, &play, "Start playing at once", NULL },
		{ "speed", 0, 0, G_OPTION_ARG_DOUBLE, &speed, "Times the recorded pace (default 1)",
		  "FACTOR" },
		{ "idle", 0, 0, G_OPTION_ARG_DOUBLE, &idle,
		  "The longest wait between blocks (default 2)", "SECONDS" },
		G_OPTION_ENTRY_NULL,
	};
	g_autofree GOptionEntry *entries = reins_look_entries(&look, own);
	const ReinsUsage usage = { "FILE", "Browse a recording. None of it is run.", entries };
	g_autoptr(GError) error = NULL;

	if (!reins_usage_parse(&usage, NULL, &argc, &argv, &error) ||
	    !reins_cli_one_file(argc, &error) || !reins_look_options_settle(&look, &error))
		return reins_cli_fail(error);
	if (!(speed >= 0.01 && speed <= 1000) || !(idle >= 0 && idle <= 86400))
		return reins_cli_misuse(
			"--speed goes from 0.01 to 1000, and --idle from 0 to 86400.");

	g_autoptr(ReinsIndex) recording = reins_recording_open(argv[1], &error);
	if (recording == NULL)
		return reins_cli_fail(error);

	ReinsViewMode view = reins_view_mode(recording);
	view.playing = play;
	view.speed = speed;
	view.idle_ms = (gint64)(idle * 1000);
	return reins_cli_run_console(&(ReinsConsoleOptions){
		.settings = look.settings, .override = look.override, .mode = &view.mode });
}
