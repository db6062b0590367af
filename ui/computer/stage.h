/* What watchers get besides the recording: the draft, the caption and the screen. */
#pragma once

#include <glib.h>

typedef struct ReinsConsole ReinsConsole;

/* As last published. */
typedef struct {
	char *json;
	char *draft;
	guint draft_revision;
	GBytes *screen;
	gint64 screen_at; /* monotonic */
} ReinsStage;

void reins_stage_tick(ReinsConsole *console);
void reins_stage_clear(ReinsStage *stage);
