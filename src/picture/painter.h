/* Turns successive images into what a terminal needs in order to show them. */
#pragma once

#include "picture/view.h"

typedef struct {
	int columns; /* the cells that the picture covers */
	int rows;
	/*
	 * GBytes for the terminal, in order; none if nothing changed. Each is complete, and leaves
	 * the cursor and attributes alone, so text may go out between them.
	 */
	GPtrArray *pieces;
	/* The sixel pictures that make up what is on screen, these included; 0 if it is not sixel.
	 */
	guint layers;
	gboolean whole; /* it owes nothing to earlier frames */
} ReinsFrame;

void reins_frame_free(ReinsFrame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsFrame, reins_frame_free)

/* Remembers what the terminal shows, so as to send only changes. For one thread at a time. */
typedef struct ReinsPainter ReinsPainter;

ReinsPainter *reins_painter_new(void);
/* The frame is whole if @canvas or the picture's size is new, else patches on the last one. */
ReinsFrame *reins_painter_paint(ReinsPainter *painter, const ReinsView *view,
				const ReinsCanvas *canvas, GError **error);
/* Makes the next frame a whole one: the last never reached the terminal, or was damaged there. */
void reins_painter_forget(ReinsPainter *painter);
void reins_painter_free(ReinsPainter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsPainter, reins_painter_free)
