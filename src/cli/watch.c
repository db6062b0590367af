#include "ui/modes/watch.h"

#include "cli/console.h"
#include "cli/usage.h"

ReinsExit
reins_cli_watch(int argc, char **argv)
{
	g_auto(ReinsLookOptions) look = { 0 };
	g_autofree GOptionEntry *entries = reins_look_entries(&look, NULL);
	const ReinsUsage usage = {
		"[FILE]",
		"Follow the newest running session, or the one that records to FILE, read-only.",
		entries
	};
	g_auto(ReinsWatchMode) watch = { 0 };
	g_autoptr(GError) error = NULL;

	if (!reins_usage_parse(&usage, NULL, &argc, &argv, &error))
		return reins_cli_fail(error);
	if (argc > 2)
		return reins_cli_misuse("\"reins watch\" takes at most one file.");
	if (!reins_look_options_settle(&look, &error) ||
	    !reins_watch_mode_init(&watch, argv[1], &error))
		return reins_cli_fail(error);
	return reins_cli_run_console(&(ReinsConsoleOptions){
		.settings = look.settings, .override = look.override, .mode = &watch.mode });
}
