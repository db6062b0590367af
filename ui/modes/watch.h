/* "reins watch": another console's session, followed through its files. */
#pragma once

#include "recording/live.h"
#include "ui/modes/mode.h"

typedef struct {
	ReinsMode mode;
	const char *wanted;    /* NULL for whichever session is the newest */
	ReinsIndex *recording; /* NULL until there is one */
	gboolean live;
	ReinsBlock *running; /* or NULL */
	cJSON *stage;        /* as ui/computer/stage.c writes it, or NULL */
	ReinsLiveStamp stage_stamp;
	ReinsLiveStamp screen_stamp;
	guint events_told;
	guint timer;
} ReinsWatchMode;

/* @path is borrowed, may be NULL, and need not exist yet. */
gboolean reins_watch_mode_init(ReinsWatchMode *watch, const char *path, GError **error);
void reins_watch_mode_clear(ReinsWatchMode *watch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsWatchMode, reins_watch_mode_clear)
