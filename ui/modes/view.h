/* "reins view": a recording in the panes, with no computer. */
#pragma once

#include "ui/modes/mode.h"

typedef struct {
	ReinsMode mode;
	gboolean playing;
	double speed;
	gint64 idle_ms; /* the longest wait between two blocks */

	guint timed;        /* the block that has been shown since then */
	gint64 shown_since; /* monotonic */
} ReinsViewMode;

/* @recording is borrowed. The caller sets the speed and the idle time. */
ReinsViewMode reins_view_mode(const ReinsIndex *recording);

extern const ReinsCommandGroup reins_view_commands;
