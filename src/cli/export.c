#include "recording/export/export.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/file.h"
#include "cli/command.h"
#include "cli/recording.h"
#include "cli/usage.h"

typedef gboolean (*Exporter)(const ReinsExport *export, GError **error);

static gboolean
is_same_file(const ReinsIndex *recording, const char *path)
{
	struct stat source, target;

	return fstat(recording->fd, &source) == 0 && stat(path, &target) == 0 &&
	       source.st_dev == target.st_dev && source.st_ino == target.st_ino;
}

static gboolean
save(FILE *draft, const char *path, GError **error)
{
	if (fflush(draft) != 0 || ferror(draft)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s: %s", path,
			    g_strerror(errno));
		return FALSE;
	}

	g_autoptr(GMappedFile) whole = g_mapped_file_new_from_fd(fileno(draft), FALSE, error);
	return whole != NULL && reins_file_write(path, g_mapped_file_get_contents(whole),
						 g_mapped_file_get_length(whole), error);
}

static ReinsExit
export_to_file(Exporter exporter, ReinsExport *export)
{
	const char *path = export->out_path;
	g_autoptr(GError) error = NULL;

	if (is_same_file(export->recording, path))
		return reins_cli_misuse("%s is the recording itself. Name another file.", path);
	/* A file that is there is replaced only by a whole export. */
	export->out = tmpfile();
	if (export->out == NULL)
		return reins_cli_misuse("cannot make a temporary file: %s", g_strerror(errno));

	const gboolean saved = exporter(export, &error) && save(export->out, path, &error);
	fclose(export->out);
	return saved ? REINS_EXIT_DONE : reins_cli_fail(error);
}

ReinsExit
reins_cli_export(int argc, char **argv)
{
	gboolean js = FALSE, html = FALSE, markdown = FALSE, copy = FALSE, screenshots = TRUE;
	g_autofree char *output = NULL;
	const GOptionEntry options[] = {
		{ "js", 0, 0, G_OPTION_ARG_NONE, &js,
		  "What worked, as a script for \"reins exec -f\"", NULL },
		{ "html", 0, 0, G_OPTION_ARG_NONE, &html, "One page that needs nothing else",
		  NULL },
		{ "markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, "A bug report", NULL },
		{ "recording", 0, 0, G_OPTION_ARG_NONE, &copy, "Another recording (needs -o)",
		  NULL },
		{ "no-screenshots", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &screenshots,
		  "Leave the screenshots out", NULL },
		{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
		  "Write here, not to standard output", "FILE" },
		G_OPTION_ENTRY_NULL,
	};
	const ReinsUsage usage = { "FILE", "Convert a recording.", options };
	g_autoptr(GError) error = NULL;

	if (!reins_usage_parse(&usage, NULL, &argc, &argv, &error) ||
	    !reins_cli_one_file(argc, &error))
		return reins_cli_fail(error);
	if (js + html + markdown + copy != 1)
		return reins_cli_misuse("Give one of --js, --html, --markdown and --recording.");
	if (copy && output == NULL)
		return reins_cli_misuse("--recording needs -o FILE.");

	g_autoptr(ReinsIndex) recording = reins_recording_open(argv[1], &error);
	if (recording == NULL)
		return reins_cli_fail(error);

	ReinsExport export = { recording, stdout, output, screenshots && !js, reins_cli_say, NULL };
	const Exporter exporter = js         ? reins_export_script
				  : html     ? reins_export_page
				  : markdown ? reins_export_markdown
					     : reins_export_recording;
	if (output != NULL && !copy)
		return export_to_file(exporter, &export);
	return exporter(&export, &error) ? REINS_EXIT_DONE : reins_cli_fail(error);
}
