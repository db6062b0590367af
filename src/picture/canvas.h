/* Where on a terminal a picture goes, and by which kind of graphics. */
#pragma once

#include <glib.h>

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
