/* Places on a screen or a page, in pixels. */
#pragma once

typedef struct {
	int x;
	int y;
} ReinsPoint;

typedef struct {
	int x;
	int y;
	int width;
	int height;
} ReinsRect;

static inline ReinsPoint
reins_rect_centre(ReinsRect rect)
{
	return (ReinsPoint){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

/* What @a and @b share. Its width or height is 0 if they share nothing. */
ReinsRect reins_rect_intersect(ReinsRect a, ReinsRect b);
/* A step of @distance "up", "down", "left" or "right". */
ReinsPoint reins_point_towards(const char *direction, int distance);
