#include "ui/commands/words.h"

#include <string.h>

GStrv
reins_words_split(const char *argument)
{
	g_autoptr(GStrvBuilder) words = g_strv_builder_new();

	while (*(argument += strspn(argument, " ")) != '\0') {
		g_autoptr(GString) word = g_string_new(NULL);

		for (; *argument != '\0' && *argument != ' '; argument++) {
			const char *close = strchr("\"'", *argument) != NULL
						    ? strchr(argument + 1, *argument)
						    : NULL;
			if (close == NULL) {
				g_string_append_c(word, *argument);
			} else {
				g_string_append_len(word, argument + 1, close - argument - 1);
				argument = close;
			}
		}
		g_strv_builder_add(words, word->str);
	}
	return g_strv_builder_end(words);
}

char *
reins_words_path(const char *argument)
{
	const gsize length = strlen(argument);
	const gboolean quoted = length >= 2 && strchr("\"'", argument[0]) != NULL &&
				argument[length - 1] == argument[0];
	g_autofree char *path = g_strndup(argument + quoted, length - quoted - quoted);

	if (path[0] == '~' && (path[1] == '/' || path[1] == '\0'))
		return g_strconcat(g_get_home_dir(), path + 1, NULL);
	return g_steal_pointer(&path);
}

GStrv
reins_words_complete_path(const char *typed)
{
	const char *slash = strrchr(typed, '/');
	g_autofree char *head = g_strndup(typed, slash != NULL ? slash + 1 - typed : 0);
	g_autofree char *folder = reins_words_path(*head != '\0' ? head : ".");
	g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
	g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
	const char *name;

	while (entries != NULL && (name = g_dir_read_name(entries)) != NULL) {
		g_autofree char *whole = g_build_filename(folder, name, NULL);
		g_autofree char *path = g_strconcat(
			head, name, g_file_test(whole, G_FILE_TEST_IS_DIR) ? "/" : "", NULL);

		if (name[0] != '.' || typed[strlen(head)] == '.')
			g_strv_builder_add(paths, path);
	}
	return g_strv_builder_end(paths);
}
