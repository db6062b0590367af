#include "ui/modes/present.h"

#include "base/paths.h"
#include "cli/console.h"
#include "cli/recording.h"
#include "cli/target.h"

/* Before the audience is looking. */
static gboolean
gather_secrets(const ReinsSlides *slides, GError **error)
{
	for (guint i = 0; i < slides->blocks->len; i++) {
		const ReinsBlock *slide = slides->blocks->pdata[i];
		if (!reins_secrets_gather(slide->code, reins_cli_ask_secret, NULL, error))
			return FALSE;
	}
	return TRUE;
}

ReinsExit
reins_cli_present(int argc, char **argv)
{
	g_auto(ReinsLookOptions) look = { 0 };
	g_auto(ReinsRecordOptions) record = { 0 };
	g_auto(ReinsTarget) target = { 0 };
	g_autofree char *rehearsal = NULL;
	gboolean keys = FALSE;
	const GOptionEntry own[] = {
		{ "keys", 0, 0, G_OPTION_ARG_NONE, &keys, "Show the keys that you press", NULL },
		{ "rehearsal", 0, 0, G_OPTION_ARG_FILENAME, &rehearsal,
		  "A recording of the script, to fall back on", "FILE" },
		REINS_RECORD_ENTRIES(&record),
		G_OPTION_ENTRY_NULL,
	};
	g_autofree GOptionEntry *entries = reins_look_entries(&look, own);
	const ReinsUsage usage = { "[FILE]",
				   "Give a demo from a recording, or from a .js file with \"// "
				   "%%\" between its blocks. With no file, a tour of reins.",
				   entries };
	g_autoptr(GError) error = NULL;

	if (!reins_target_parse(&target, &usage, &argc, &argv, &error) ||
	    (argc > 1 && !reins_cli_one_file(argc, &error)) ||
	    !reins_look_options_settle(&look, &error))
		return reins_cli_fail(error);

	g_autofree char *tour = reins_path_shipped("examples/tour.js");
	g_autoptr(ReinsSlides) slides =
		reins_slides_load(argc > 1 ? argv[1] : tour, rehearsal, &error);
	if (slides == NULL || !gather_secrets(slides, &error))
		return reins_cli_fail(error);

	g_auto(ReinsPresentMode) present = reins_present_mode(slides, keys);
	return reins_cli_run_live_console(&look, &target, &record, &present.mode);
}
