/* A theme gives each role a look. reins-settings(5) describes its file. */
#pragma once

#include <glib.h>

typedef enum {
	REINS_ROLE_TEXT,
	REINS_ROLE_FAINT,
	REINS_ROLE_ACCENT,
	REINS_ROLE_HEADING,
	REINS_ROLE_BORDER,
	REINS_ROLE_FOCUS,
	REINS_ROLE_SELECTION,
	REINS_ROLE_MATCH,
	REINS_ROLE_BAR,
	REINS_ROLE_ALERT,
	REINS_ROLE_KEY,
	REINS_ROLE_SUCCESS,
	REINS_ROLE_WARNING,
	REINS_ROLE_ERROR,
	REINS_ROLE_KEYWORD,
	REINS_ROLE_STRING,
	REINS_ROLE_NUMBER,
	REINS_ROLE_COMMENT,
	REINS_ROLE_CALL,
	REINS_ROLE_BILLED,
	REINS_ROLE_COUNT,
} ReinsRole;

#define REINS_COLOUR_DEFAULT (-1)

typedef struct {
	int foreground; /* of xterm's 256, or the terminal's own */
	int background;
	gboolean bold;
	gboolean dim;
	gboolean italic;
	gboolean underline;
	gboolean reverse;
} ReinsLook;

typedef struct {
	ReinsLook looks[REINS_ROLE_COUNT];
} ReinsTheme;

/* @name is a theme of the user's or of reins's, or a path. What it leaves out is the default's. */
gboolean reins_theme_load(ReinsTheme *theme, const char *name, GError **error);
/* Sorted; the caller's. */
GStrv reins_theme_names(void);

/* The nearest to @look that can be read, for a terminal with only the first @available colours. */
ReinsLook reins_look_reduce(ReinsLook look, int available);
