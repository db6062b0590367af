#include <stdio.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/recording.h"
#include "cli/usage.h"

static int
compare_paths(gconstpointer a, gconstpointer b)
{
	const char *first = *(char *const *)a, *second = *(char *const *)b;

	/* Without the suffix, so that NAME comes before NAME-2. */
	g_autofree char *first_stem =
		g_strndup(first, strlen(first) - strlen(REINS_RECORDING_SUFFIX));
	g_autofree char *second_stem =
		g_strndup(second, strlen(second) - strlen(REINS_RECORDING_SUFFIX));
	return strverscmp(first_stem, second_stem);
}

static GPtrArray *
list_folder(const char *folder, GError **error)
{
	g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
	if (entries == NULL)
		return NULL;

	GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
	for (const char *name; (name = g_dir_read_name(entries)) != NULL;) {
		if (g_str_has_suffix(name, REINS_RECORDING_SUFFIX))
			g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
	}
	g_ptr_array_sort(paths, compare_paths);
	return paths;
}

static void
print_row(const ReinsIndex *recording)
{
	g_autofree char *date = reins_recording_date(recording);
	g_autofree char *name = reins_recording_computer(recording);
	g_autofree char *computer = reins_text_visible_line(name);
	g_autofree char *path = reins_text_visible_line(recording->path);
	g_autofree char *size = g_format_size(recording->end);
	const int padding = MAX(0, 14 - reins_text_width(computer));
	const int indent = MAX(0, 9 - reins_text_width(size));

	printf("%-16s  %s%*s  %6u  %*s%s  %s%s\n", date, computer, padding, "",
	       recording->blocks->len, indent, "", size, path,
	       reins_recording_is_live(recording) ? "  (live)" : "");
}

static void
print_json(const ReinsIndex *recording)
{
	g_autofree char *computer = reins_recording_computer(recording);
	g_autoptr(cJSON) row = cJSON_CreateObject();

	cJSON_AddStringToObject(row, "path", recording->path);
	cJSON_AddNumberToObject(row, "time", (double)recording->created_at);
	cJSON_AddStringToObject(row, "computer", computer);
	cJSON_AddNumberToObject(row, "blocks", recording->blocks->len);
	cJSON_AddNumberToObject(row, "bytes", (double)recording->end);
	cJSON_AddBoolToObject(row, "live", reins_recording_is_live(recording));

	g_autofree char *json = reins_json_print(row);
	puts(json);
}

ReinsExit
reins_cli_recordings(int argc, char **argv)
{
	gboolean json = FALSE;
	const GOptionEntry options[] = {
		{ "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print a line of JSON for each", NULL },
		G_OPTION_ENTRY_NULL,
	};
	const ReinsUsage usage = { "[FOLDER]", "List the recordings, the newest last.", options };
	g_autoptr(GError) error = NULL;

	if (!reins_usage_parse(&usage, NULL, &argc, &argv, &error))
		return reins_cli_fail(error);
	if (argc > 2)
		return reins_cli_misuse("\"reins recordings\" takes at most one folder.");

	g_autofree char *folder = argc > 1 ? g_strdup(argv[1]) : reins_recordings_folder(&error);
	g_autoptr(GPtrArray) paths = folder != NULL ? list_folder(folder, &error) : NULL;
	if (paths == NULL)
		return reins_cli_fail(error);

	if (!json && paths->len == 0)
		reins_cli_say("There are no recordings yet.", NULL);
	else if (!json)
		printf("%-16s  %-14s  %6s  %9s  %s\n", "DATE", "COMPUTER", "BLOCKS", "SIZE",
		       "FILE");
	for (guint i = 0; i < paths->len; i++) {
		g_autoptr(GError) trouble = NULL;
		g_autoptr(ReinsIndex) recording = reins_recording_open(paths->pdata[i], &trouble);

		if (recording == NULL)
			reins_cli_say(trouble->message, NULL);
		else
			(json ? print_json : print_row)(recording);
	}
	return REINS_EXIT_DONE;
}
