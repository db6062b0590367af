/* From an image to the pixels that a canvas shows of it. */
#pragma once

#include "picture/painter.h"

typedef struct {
	int width;
	int height;
} ReinsSize;

/* The crop, slid back inside the image if it reaches past an edge. */
ReinsRect reins_view_area(const ReinsView *view);
/* As reins_canvas_fit(), except that blocks are counted in half cells. */
ReinsSize reins_view_fit(const ReinsCanvas *canvas, int width, int height);
/* The view scaled to @size, with its marks drawn on. */
ReinsImage *reins_view_render(const ReinsView *view, const ReinsCanvas *canvas, ReinsSize size);
