/* Working out places on a screen or a page. */
#pragma once

#include "base/geometry.h"
#include "base/json.h"

static inline ReinsPoint
reins_rect_centre(ReinsRect rect)
{
	return (ReinsPoint){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

static inline gboolean
reins_rect_holds(ReinsRect rect, ReinsPoint point)
{
	return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.width &&
	       point.y < rect.y + rect.height;
}

static inline gboolean
reins_rect_is_empty(ReinsRect rect)
{
	return rect.width <= 0 || rect.height <= 0;
}

/* The middle; or just inside the left or top edge for a @side of -1, and the other for 1. */
ReinsPoint reins_rect_side(ReinsRect rect, ReinsPoint side);
/* The least that holds both. An empty one counts for nothing. */
ReinsRect reins_rect_union(ReinsRect a, ReinsRect b);
/* What @a and @b share. Its width or height is 0 if they share nothing. */
ReinsRect reins_rect_intersect(ReinsRect a, ReinsRect b);
/* A step of @distance "up", "down", "left" or "right". */
ReinsPoint reins_point_towards(const char *direction, int distance);

/* As Simulang has it: { left, top, right, bottom }. The caller frees it. */
cJSON *reins_rect_describe(ReinsRect rect);
