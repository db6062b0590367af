/* A screenful of cells. It takes any text: what could steer a terminal is spelled out. */
#pragma once

#include "ui/draw/theme.h"

typedef struct {
	int row;
	int column;
	int rows;
	int columns;
} ReinsBox;

gboolean reins_box_holds(ReinsBox box, int row, int column);
/* @box less its border, and less @padding more columns on each side. */
ReinsBox reins_box_inside(ReinsBox box, int padding);

#define REINS_CELL_CHARACTERS 5
/* The role of a cell that is left for a picture to cover. */
#define REINS_ROLE_PICTURE REINS_ROLE_COUNT

typedef struct {
	/* One, then its accents. None in the right half of a wide character. */
	gunichar characters[REINS_CELL_CHARACTERS];
	guint32 role;
} ReinsCell;

typedef struct {
	int rows;
	int columns;
	ReinsCell *cells;
	gboolean cursor_shown;
	int cursor_row;
	int cursor_column;
} ReinsSurface;

/* Makes it blank, and of this size. */
void reins_surface_reset(ReinsSurface *surface, int rows, int columns);
void reins_surface_fill(ReinsSurface *surface, ReinsBox box, ReinsRole role);
/* Whether every cell of @box has @role. */
gboolean reins_surface_is_all(const ReinsSurface *surface, ReinsBox box, ReinsRole role);
/* Blanks @box and draws a border just inside it. */
void reins_surface_frame(ReinsSurface *surface, ReinsBox box, ReinsRole role);
/* Wraps @text in @box, each row centred if asked. Returns the rows it needs; NULL only measures. */
int reins_surface_paragraph(ReinsSurface *surface, ReinsBox box, ReinsRole role, const char *text,
			    gboolean centred);

/* Writes along one row of a box, and never outside it. */
typedef struct {
	ReinsSurface *surface;
	int row;
	int start;
	int column;
	int end;
} ReinsPen;

ReinsPen reins_pen_at(ReinsSurface *surface, ReinsBox box, int row);
int reins_pen_room(const ReinsPen *pen);
void reins_pen_put(ReinsPen *pen, ReinsRole role, gunichar character);
/* Text that does not fit ends in an ellipsis. */
void reins_pen_write(ReinsPen *pen, ReinsRole role, const char *text);
G_GNUC_PRINTF(3, 4) void reins_pen_printf(ReinsPen *pen, ReinsRole role, const char *format, ...);
/* Writes at the right end, which the pen then stops short of. Nothing, if it does not fit. */
void reins_pen_write_right(ReinsPen *pen, ReinsRole role, const char *text);
/* Spaces, up to @column of the box or to its edge. */
void reins_pen_pad(ReinsPen *pen, ReinsRole role, int column);
void reins_pen_place_cursor(const ReinsPen *pen);
