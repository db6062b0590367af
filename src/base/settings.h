/* The user's settings.ini, which both programs read. reins(1) describes it. */
#pragma once

#include <glib.h>

typedef struct {
	/* [console] */
	char *theme;
	char *graphics;
	guint release_after; /* seconds with no key pressed; 0 is never */

	/* [computer] */
	guint idle; /* seconds with no block before the local lease ends */
	char *screen;
	char *browser;

	/* [model] */
	char *model_url;
	char *model_name;
} ReinsSettings;

/* Defaults, and NULL for strings, where the file says nothing. NULL if it has a mistake. */
ReinsSettings *reins_settings_load(GError **error);
void reins_settings_free(ReinsSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsSettings, reins_settings_free)

/* A key file as an editor saved it. Errors name @path. */
GKeyFile *reins_key_file_load(const char *path, GError **error);
/* Reads "WxH", each from 1 to @most. */
gboolean reins_size_parse(const char *text, int most, int *width, int *height, GError **error);
