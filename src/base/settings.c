#include "base/settings.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/paths.h"

#define KEY_FILE_MAX_BYTES (1024 * 1024)
#define NO_BREAK_SPACE "\u00a0"
#define A_YEAR_IN_SECONDS (365 * 24 * 3600)

typedef struct {
	const char *group;
	const char *key;
	gsize offset;
	gboolean is_number;
	guint least;
} Setting;

static const Setting known_settings[] = {
	{ "console", "theme", offsetof(ReinsSettings, theme), FALSE, 0 },
	{ "console", "graphics", offsetof(ReinsSettings, graphics), FALSE, 0 },
	{ "console", "cell", offsetof(ReinsSettings, cell), FALSE, 0 },
	{ "console", "refresh", offsetof(ReinsSettings, refresh), FALSE, 0 },
	{ "console", "release-after", offsetof(ReinsSettings, release_after), TRUE, 0 },
	{ "computer", "idle", offsetof(ReinsSettings, idle), TRUE, 1 },
	{ "computer", "screen", offsetof(ReinsSettings, screen), FALSE, 0 },
	{ "computer", "browser", offsetof(ReinsSettings, browser), FALSE, 0 },
	{ "model", "url", offsetof(ReinsSettings, model_url), FALSE, 0 },
	{ "model", "name", offsetof(ReinsSettings, model_name), FALSE, 0 },
};

/* Drops a comment that follows the value, and then any quotes around it. Keys may be # or ;. */
static char *
plain_value(const char *group, const char *written)
{
	g_auto(GStrv) parts = g_regex_split_simple("\\s+[#;](\\s|$)", written, 0, 0);
	const char *value = parts[0] != NULL && !g_str_equal(group, "keys") ? parts[0] : written;
	const gsize length = strlen(value);
	const gboolean quoted =
		length >= 2 && value[0] == '"' && strchr(value + 1, '"') == value + length - 1;

	return g_strndup(value + quoted, length - 2 * quoted);
}

/* GKeyFile tells no line numbers, so it is given one line at a time, under the heading in force. */
static gboolean
read_line(const char *line, ReinsEntry *entry, ReinsEntryFunc take, gpointer data, GError **error)
{
	const gboolean heading = line[0] == '[' || entry->group == NULL;
	g_autofree char *text =
		heading ? g_strdup(line) : g_strdup_printf("[%s]\n%s", entry->group, line);
	g_autoptr(GKeyFile) file = g_key_file_new();

	if (!g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_NONE, NULL)) {
		g_set_error(
			error, REINS_ERROR, REINS_ERROR_INVALID,
			"\"%s\" is not a [section], a \"name = value\" under one, or a # comment",
			line);
		return FALSE;
	}

	g_autofree char *group = g_key_file_get_start_group(file);
	if (heading) {
		g_free(entry->group);
		entry->group = g_ascii_strdown(group, -1);
		return TRUE;
	}

	g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
	if (keys[0] == NULL)
		return TRUE;
	g_autofree char *key = entry->key = g_ascii_strdown(keys[0], -1);
	g_autofree char *written = g_key_file_get_value(file, group, keys[0], NULL);
	g_autofree char *value = entry->value = plain_value(group, written);
	return take(entry, data, error);
}

gboolean
reins_key_file_read(const char *path, ReinsEntryFunc take, gpointer data, GError **error)
{
	g_autofree char *text = reins_file_read_text(path, KEY_FILE_MAX_BYTES, error);
	if (text == NULL)
		return FALSE;

	g_autoptr(GString) spaced = g_string_new(text);
	g_string_replace(spaced, NO_BREAK_SPACE, " ", 0);

	g_auto(GStrv) lines = g_strsplit(spaced->str, "\n", -1);
	ReinsEntry entry = { 0 };
	gboolean good = TRUE;

	for (guint i = 0; good && lines[i] != NULL; i++) {
		if (strchr("#;", *g_strstrip(lines[i])) != NULL)
			continue;
		g_autofree char *place = entry.place = g_strdup_printf("%s:%u", path, i + 1);
		good = read_line(lines[i], &entry, take, data, error);
		if (!good)
			g_prefix_error(error, "%s: ", place);
	}
	g_free(entry.group);
	return good;
}

static void
entry_free(gpointer data)
{
	ReinsEntry *entry = data;

	g_free(entry->group);
	g_free(entry->key);
	g_free(entry->value);
	g_free(entry->place);
	g_free(entry);
}

static gboolean
apply(ReinsSettings *settings, const Setting *setting, const char *value, GError **error)
{
	if (!setting->is_number) {
		char **string = G_STRUCT_MEMBER_P(settings, setting->offset);
		g_free(*string);
		*string = *value != '\0' ? g_strdup(value) : NULL;
		return TRUE;
	}

	guint64 number;
	if (!g_ascii_string_to_unsigned(value, 10, setting->least, A_YEAR_IN_SECONDS, &number,
					NULL)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "%s takes a number of seconds from %u to %d, not \"%s\"", setting->key,
			    setting->least, A_YEAR_IN_SECONDS, value);
		return FALSE;
	}
	G_STRUCT_MEMBER(guint, settings, setting->offset) = number;
	return TRUE;
}

static gboolean
take_entry(const ReinsEntry *entry, gpointer data, GError **error)
{
	ReinsSettings *settings = data;
	const ReinsEntry copy = { g_strdup(entry->group), g_strdup(entry->key),
				  g_strdup(entry->value), g_strdup(entry->place) };

	g_ptr_array_add(settings->entries, g_memdup2(&copy, sizeof copy));
	if (g_str_equal(entry->group, "keys"))
		return TRUE;
	for (gsize i = 0; i < G_N_ELEMENTS(known_settings); i++) {
		if (g_str_equal(known_settings[i].group, entry->group) &&
		    g_str_equal(known_settings[i].key, entry->key))
			return apply(settings, &known_settings[i], entry->value, error);
	}
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "[%s] has no setting \"%s\"; see \"man reins-settings\"", entry->group,
		    entry->key);
	return FALSE;
}

ReinsSettings *
reins_settings_load(GError **error)
{
	g_autoptr(ReinsSettings) settings = g_new0(ReinsSettings, 1);
	settings->release_after = 3600;
	settings->idle = 600;
	settings->entries = g_ptr_array_new_with_free_func(entry_free);

	g_autofree char *path = reins_path_config("settings.ini");
	if (g_file_test(path, G_FILE_TEST_EXISTS) &&
	    !reins_key_file_read(path, take_entry, settings, error))
		return NULL;
	return g_steal_pointer(&settings);
}

void
reins_settings_blame(const ReinsSettings *settings, const char *key, GError **error)
{
	for (guint i = settings->entries->len; i-- > 0;) {
		const ReinsEntry *entry = settings->entries->pdata[i];

		if (g_str_equal(entry->key, key) && !g_str_equal(entry->group, "keys")) {
			g_prefix_error(error, "%s: ", entry->place);
			return;
		}
	}
}

void
reins_settings_free(ReinsSettings *settings)
{
	for (gsize i = 0; i < G_N_ELEMENTS(known_settings); i++) {
		if (!known_settings[i].is_number)
			g_free(G_STRUCT_MEMBER(char *, settings, known_settings[i].offset));
	}
	g_ptr_array_unref(settings->entries);
	g_free(settings);
}

gboolean
reins_size_parse(const char *text, int most, int *width, int *height, GError **error)
{
	g_auto(GStrv) parts = g_strsplit_set(text, "xX", -1);
	guint64 across, down;

	if (g_strv_length(parts) != 2 ||
	    !g_ascii_string_to_unsigned(parts[0], 10, 1, most, &across, NULL) ||
	    !g_ascii_string_to_unsigned(parts[1], 10, 1, most, &down, NULL)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "\"%s\" is not WIDTHxHEIGHT with each from 1 to %d", text, most);
		return FALSE;
	}
	*width = (int)across;
	*height = (int)down;
	return TRUE;
}
