/* "reins present": a live console that types prepared blocks out. */
#pragma once

#include "recording/slides.h"
#include "ui/modes/mode.h"

typedef struct {
	ReinsMode mode;
	const ReinsSlides *slides;
	gboolean shows_keys;

	guint current;       /* the slide whose caption is up, from 1; or 0 */
	guint next;          /* the one to type out next */
	gboolean in_editor;  /* the current one is, and has not run */
	gint64 typing_since; /* monotonic; 0 once it is all there */
	gsize typed;
	gint64 pressed_at;
	char *invitation;
} ReinsPresentMode;

/* @slides is borrowed. */
ReinsPresentMode reins_present_mode(const ReinsSlides *slides, gboolean shows_keys);
void reins_present_mode_clear(ReinsPresentMode *present);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsPresentMode, reins_present_mode_clear)

extern const ReinsCommandGroup reins_present_commands;
