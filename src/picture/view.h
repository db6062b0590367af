/* From an image to the pixels that a canvas shows of it. */
#pragma once

#include "picture/canvas.h"
#include "picture/image.h"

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
	int width;
	int height;
} ReinsSize;

/* The crop, slid back inside the image if it reaches past an edge. */
ReinsRect reins_view_area(const ReinsView *view);
/* The size in the terminal's pixels at which an image or crop is shown; 0 by 0 if it is not. */
void reins_canvas_fit(const ReinsCanvas *canvas, int width, int height, int *fitted_width,
		      int *fitted_height);
/* As reins_canvas_fit(), except that blocks are counted in half cells. */
ReinsSize reins_view_fit(const ReinsCanvas *canvas, int width, int height);
/* The view scaled to @size, with its marks drawn on. */
ReinsImage *reins_view_render(const ReinsView *view, const ReinsCanvas *canvas, ReinsSize size);
