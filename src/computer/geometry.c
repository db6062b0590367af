#include "computer/geometry.h"

#define INSET_PIXELS 3

ReinsPoint
reins_rect_side(ReinsRect rect, ReinsPoint side)
{
	const ReinsPoint centre = reins_rect_centre(rect);

	return (ReinsPoint){ centre.x + side.x * MAX(0, rect.width / 2 - INSET_PIXELS),
			     centre.y + side.y * MAX(0, rect.height / 2 - INSET_PIXELS) };
}

ReinsRect
reins_rect_intersect(ReinsRect a, ReinsRect b)
{
	const int left = MAX(a.x, b.x), right = MIN(a.x + a.width, b.x + b.width);
	const int top = MAX(a.y, b.y), bottom = MIN(a.y + a.height, b.y + b.height);

	return (ReinsRect){ left, top, MAX(0, right - left), MAX(0, bottom - top) };
}

ReinsPoint
reins_point_towards(const char *direction, int distance)
{
	return (ReinsPoint){
		distance * (g_str_equal(direction, "right") - g_str_equal(direction, "left")),
		distance * (g_str_equal(direction, "down") - g_str_equal(direction, "up")),
	};
}

ReinsRect
reins_rect_union(ReinsRect a, ReinsRect b)
{
	if (reins_rect_is_empty(a) || reins_rect_is_empty(b))
		return reins_rect_is_empty(a) ? b : a;

	const int left = MIN(a.x, b.x), top = MIN(a.y, b.y);
	return (ReinsRect){ left, top, MAX(a.x + a.width, b.x + b.width) - left,
			    MAX(a.y + a.height, b.y + b.height) - top };
}

cJSON *
reins_rect_describe(ReinsRect rect)
{
	cJSON *edges = cJSON_CreateObject();

	cJSON_AddNumberToObject(edges, "left", rect.x);
	cJSON_AddNumberToObject(edges, "top", rect.y);
	cJSON_AddNumberToObject(edges, "right", rect.x + rect.width);
	cJSON_AddNumberToObject(edges, "bottom", rect.y + rect.height);
	return edges;
}
