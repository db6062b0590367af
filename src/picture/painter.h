/* Turns successive images into what a terminal needs in order to show them. */
#pragma once

#include "picture/image.h"

typedef enum {
	REINS_GRAPHICS_NONE,
	REINS_GRAPHICS_BLOCKS,
	REINS_GRAPHICS_SIXEL,
	REINS_GRAPHICS_KITTY,
} ReinsGraphics;

gboolean reins_graphics_parse(const char *name, ReinsGraphics *graphics, GError **error);
const char *reins_graphics_name(ReinsGraphics graphics);

/* As a canvas's row: whole frames only, which appear at the cursor and move it as text does. */
#define REINS_ROW_OF_CURSOR (-1)
#define REINS_TRUE_COLOUR (1 << 24)

/* The place on the terminal that a picture may take, and what the terminal can do there. */
typedef struct {
	ReinsGraphics graphics;
	int row; /* of the top left cell, from 0 */
	int column;
	int width; /* in pixels; a picture is fitted inside */
	int height;
	int cell_width;
	int cell_height;
	int colours;     /* sixel registers; for blocks, 256 or REINS_TRUE_COLOUR */
	gsize max_bytes; /* of one sixel sequence, or 0 */
	/* A larger frame is cut into at most 48 strips of about this size. 0 is no limit. */
	gsize piece_bytes;
	/* No patches and no strips, as the cell size is a guess. Blocks do not depend on it. */
	gboolean whole_frames_only;
	/* A small picture grows to fill the canvas. Blocks always do, up to a half cell a pixel. */
	gboolean enlarge;
	/* Wrap sixel and kitty for tmux; row and column are then the outer terminal's. */
	gboolean passthrough;
} ReinsCanvas;

/* The size in the terminal's pixels at which an image or crop is shown; 0 by 0 if it is not. */
void reins_canvas_fit(const ReinsCanvas *canvas, int width, int height, int *fitted_width,
		      int *fitted_height);

/* What to show of an image. */
typedef struct {
	const ReinsImage *image;
	ReinsRect crop;          /* all of it if empty */
	const ReinsImage *since; /* if not NULL, mark what differs from this one */
	gboolean crosshair;
	int crosshair_x; /* in the image's pixels */
	int crosshair_y;
} ReinsView;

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

/* The bytes that remove a picture which text does not erase (kitty's); otherwise empty. */
GBytes *reins_canvas_erase(const ReinsCanvas *canvas);
