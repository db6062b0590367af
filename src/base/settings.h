/* The user's settings.ini, which both programs read. reins-settings(5) describes it. */
#pragma once

#include <glib.h>

/* What is looked for on PATH when no browser is set. */
#define REINS_USUAL_BROWSERS "chromium|chromium-browser|google-chrome|google-chrome-stable"

/* One "key = value" line of a key file. The group and the key are in lower case. */
typedef struct {
	char *group;
	char *key;
	char *value;
	char *place; /* "FILE:LINE" */
} ReinsEntry;

typedef struct {
	/* [console] */
	char *theme;
	char *graphics;
	char *cell;
	char *refresh;
	guint release_after; /* seconds with no key pressed; 0 is never */

	/* [computer] */
	guint idle; /* seconds with no block before the local lease ends */
	char *screen;
	char *browser;

	/* [model] */
	char *model_url;
	char *model_name;

	GPtrArray *entries; /* every ReinsEntry, those of [keys] too */
} ReinsSettings;

/* Defaults, and NULL for strings, where the file says nothing. NULL if it has a mistake. */
ReinsSettings *reins_settings_load(GError **error);
void reins_settings_free(ReinsSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsSettings, reins_settings_free)

/* Puts the place of the setting @key, if the file has it, before the message of @error. */
void reins_settings_blame(const ReinsSettings *settings, const char *key, GError **error);

typedef gboolean (*ReinsEntryFunc)(const ReinsEntry *entry, gpointer data, GError **error);
/* Gives @take each entry of a key file, as an editor saved it. Errors start with file and line. */
gboolean reins_key_file_read(const char *path, ReinsEntryFunc take, gpointer data, GError **error);
/* Reads "WxH", each from 1 to @most. */
gboolean reins_size_parse(const char *text, int most, int *width, int *height, GError **error);
