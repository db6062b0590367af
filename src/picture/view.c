#include "picture/view.h"

#include <math.h>

#include "picture/changes.h"
#include "picture/scale.h"

/* The red shows on light pictures, and the white on dark and red ones. */
static const guint8 red[4] = { 255, 0, 0, 255 };
static const guint8 white[4] = { 255, 255, 255, 255 };

ReinsRect
reins_view_area(const ReinsView *view)
{
	const ReinsImage *image = view->image;
	ReinsRect area = view->crop;

	if (area.width <= 0 || area.height <= 0)
		return reins_image_bounds(image);
	area.width = MIN(area.width, image->width);
	area.height = MIN(area.height, image->height);
	area.x = CLAMP(area.x, 0, image->width - area.width);
	area.y = CLAMP(area.y, 0, image->height - area.height);
	return area;
}

/* The pixels of @room are @tallness times as high as they are wide. */
static ReinsSize
fit(ReinsSize size, ReinsSize room, double tallness, gboolean enlarge)
{
	if (!enlarge) {
		if (size.width <= room.width && size.height <= room.height)
			return size;
		room = (ReinsSize){ MIN(room.width, size.width), MIN(room.height, size.height) };
	}

	const double height = size.height / tallness;
	const double scale = MIN((double)room.width / size.width, room.height / height);
	return (ReinsSize){ MAX(lround(size.width * scale), 1), MAX(lround(height * scale), 1) };
}

ReinsSize
reins_view_fit(const ReinsCanvas *canvas, int width, int height)
{
	const ReinsSize size = { width, height };

	if (canvas->graphics == REINS_GRAPHICS_NONE || MIN(width, height) < 1 ||
	    MIN(canvas->width, canvas->height) < 1 ||
	    MIN(canvas->cell_width, canvas->cell_height) < 1)
		return (ReinsSize){ 0, 0 };
	if (canvas->graphics != REINS_GRAPHICS_BLOCKS)
		return fit(size, (ReinsSize){ canvas->width, canvas->height }, 1, canvas->enlarge);

	const ReinsSize half_cells = { MAX(canvas->width / canvas->cell_width, 1),
				       MAX(canvas->height / canvas->cell_height, 1) * 2 };
	return fit(size, half_cells, 0.5 * canvas->cell_height / canvas->cell_width, FALSE);
}

void
reins_canvas_fit(const ReinsCanvas *canvas, int width, int height, int *fitted_width,
		 int *fitted_height)
{
	const ReinsSize size = reins_view_fit(canvas, width, height);
	const gboolean blocks = canvas->graphics == REINS_GRAPHICS_BLOCKS;

	*fitted_width = blocks ? size.width * canvas->cell_width : size.width;
	*fitted_height = blocks ? (size.height * canvas->cell_height + 1) / 2 : size.height;
}

/* Four arms, from @near to @far pixels away from @x, @y, so that the point itself stays in view. */
static void
draw_arms(ReinsImage *picture, int x, int y, int near, int far, int thickness,
	  const guint8 colour[4])
{
	const int length = far - near + 1;
	const int side = thickness / 2;
	const ReinsRect arms[] = {
		{ x - far, y - side, length, thickness },
		{ x + near, y - side, length, thickness },
		{ x - side, y - far, thickness, length },
		{ x - side, y + near, thickness, length },
	};

	for (guint i = 0; i < G_N_ELEMENTS(arms); i++)
		reins_image_fill(picture, arms[i], colour);
}

static void
draw_crosshair(ReinsImage *picture, const ReinsView *view, ReinsRect area, gboolean coarse)
{
	const double across = (view->crosshair_x + 0.5 - area.x) / area.width;
	const double down = (view->crosshair_y + 0.5 - area.y) / area.height;

	if (MIN(across, down) < 0 || MAX(across, down) >= 1)
		return;

	const int x = across * picture->width;
	const int y = down * picture->height;
	if (coarse) {
		draw_arms(picture, x, y, 1, 4, 1, red);
		draw_arms(picture, x, y, 3, 3, 1, white);
	} else {
		draw_arms(picture, x, y, 3, 17, 5, white);
		draw_arms(picture, x, y, 4, 16, 3, red);
	}
}

ReinsImage *
reins_view_render(const ReinsView *view, const ReinsCanvas *canvas, ReinsSize size)
{
	const ReinsRect area = reins_view_area(view);
	ReinsImage *picture = reins_scale(view->image, area, size.width, size.height);

	if (view->since != NULL)
		reins_changes_outline(picture, view->since, view->image, area);
	if (view->crosshair)
		draw_crosshair(picture, view, area, canvas->graphics == REINS_GRAPHICS_BLOCKS);
	return picture;
}
