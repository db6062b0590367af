#include "base/settings.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/paths.h"

#define KEY_FILE_MAX_BYTES (1024 * 1024)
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
	{ "console", "release-after", offsetof(ReinsSettings, release_after), TRUE, 0 },
	{ "computer", "idle", offsetof(ReinsSettings, idle), TRUE, 1 },
	{ "computer", "screen", offsetof(ReinsSettings, screen), FALSE, 0 },
	{ "computer", "browser", offsetof(ReinsSettings, browser), FALSE, 0 },
	{ "model", "url", offsetof(ReinsSettings, model_url), FALSE, 0 },
	{ "model", "name", offsetof(ReinsSettings, model_name), FALSE, 0 },
};

GKeyFile *
reins_key_file_load(const char *path, GError **error)
{
	g_autofree char *text = reins_file_read_text(path, KEY_FILE_MAX_BYTES, error);
	if (text == NULL)
		return NULL;

	g_autoptr(GKeyFile) file = g_key_file_new();
	if (!g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_NONE, error)) {
		g_prefix_error(error, "%s: ", path);
		return NULL;
	}
	return g_steal_pointer(&file);
}

static const Setting *
find_setting(const char *group, const char *key, GError **error)
{
	for (gsize i = 0; i < G_N_ELEMENTS(known_settings); i++) {
		if (g_ascii_strcasecmp(known_settings[i].group, group) == 0 &&
		    g_ascii_strcasecmp(known_settings[i].key, key) == 0)
			return &known_settings[i];
	}
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "no such setting; see \"man reins\"");
	return NULL;
}

static gboolean
apply(ReinsSettings *settings, GKeyFile *file, const char *group, const char *key, GError **error)
{
	const Setting *setting = find_setting(group, key, error);
	if (setting == NULL)
		return FALSE;

	g_autofree char *value = g_key_file_get_value(file, group, key, NULL);
	g_strstrip(value);
	if (!setting->is_number) {
		char **string = G_STRUCT_MEMBER_P(settings, setting->offset);
		g_free(*string);
		*string = *value != '\0' ? g_steal_pointer(&value) : NULL;
		return TRUE;
	}

	guint64 number;
	if (!g_ascii_string_to_unsigned(value, 10, setting->least, A_YEAR_IN_SECONDS, &number,
					error))
		return FALSE;
	G_STRUCT_MEMBER(guint, settings, setting->offset) = number;
	return TRUE;
}

ReinsSettings *
reins_settings_load(GError **error)
{
	g_autoptr(ReinsSettings) settings = g_new0(ReinsSettings, 1);
	settings->release_after = 3600;
	settings->idle = 600;

	g_autofree char *path = reins_path_config("settings.ini");
	if (!g_file_test(path, G_FILE_TEST_EXISTS))
		return g_steal_pointer(&settings);

	g_autoptr(GKeyFile) file = reins_key_file_load(path, error);
	if (file == NULL)
		return NULL;

	g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
	for (char **group = groups; *group != NULL; group++) {
		g_auto(GStrv) keys = g_key_file_get_keys(file, *group, NULL, NULL);
		for (char **key = keys; *key != NULL; key++) {
			if (!apply(settings, file, *group, *key, error)) {
				g_prefix_error(error, "%s: [%s] %s: ", path, *group, *key);
				return NULL;
			}
		}
	}
	return g_steal_pointer(&settings);
}

void
reins_settings_free(ReinsSettings *settings)
{
	for (gsize i = 0; i < G_N_ELEMENTS(known_settings); i++) {
		if (!known_settings[i].is_number)
			g_free(G_STRUCT_MEMBER(char *, settings, known_settings[i].offset));
	}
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
