/* What a console is for. Live, view, watch, present and mend differ in where blocks come from. */
#pragma once

#include "block/block.h"
#include "recording/index.h"
#include "ui/draw/surface.h"
#include "ui/keys/command.h"
#include "ui/terminal/input.h"

/* The first member of each mode's own state. Any function may be NULL. */
typedef struct {
	ReinsPowers powers;
	const ReinsIndex *recording; /* what it shows, if it has no computer */
	gboolean captioned;          /* the banner has a row for a caption */

	/* Once the console is furnished; and before each frame. */
	void (*start)(ReinsConsole *console);
	void (*tick)(ReinsConsole *console);
	/* Before it is taken down, in the course of which the main loop still runs. */
	void (*stop)(ReinsConsole *console);
	/* At the start of the status line. */
	void (*write_status)(ReinsConsole *console, ReinsPen *pen);
	/* Borrowed, or NULL for none. Without this, the caption is the shown block's note. */
	const char *(*caption)(const ReinsConsole *console);
	/* Sees each event outside dialogs first, and returns whether that is the end of it. */
	gboolean (*intercept)(ReinsConsole *console, const ReinsEvent *event);
	/* The editor's text is being sent: returns the block that it stands for, or NULL. */
	const ReinsBlock *(*origin)(ReinsConsole *console);
} ReinsMode;
