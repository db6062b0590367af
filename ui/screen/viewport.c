#include "ui/screen/viewport.h"

#include <math.h>

#define ZOOM_STEP 1.5
#define MOST_ENLARGED 4

double
reins_viewport_actual_scale(const ReinsViewport *viewport)
{
	const ReinsCanvas *canvas = &viewport->canvas;

	return canvas->graphics == REINS_GRAPHICS_BLOCKS
		       ? MAX(canvas->cell_width, canvas->cell_height / 2.0)
		       : 1;
}

double
reins_viewport_shown_scale(const ReinsViewport *viewport)
{
	return MAX(viewport->scale, viewport->fitting_scale);
}

static void
crop(ReinsViewport *viewport)
{
	const ReinsSize image = viewport->image;
	ReinsRect area = { 0, 0, image.width, image.height };

	if (viewport->scale > viewport->fitting_scale) {
		area.width = CLAMP((int)(viewport->canvas.width / viewport->scale), 1, image.width);
		area.height =
			CLAMP((int)(viewport->canvas.height / viewport->scale), 1, image.height);
		area.x = CLAMP(viewport->centre.x - area.width / 2, 0, image.width - area.width);
		area.y = CLAMP(viewport->centre.y - area.height / 2, 0, image.height - area.height);
	}
	viewport->crop = area;
	viewport->centre = (ReinsPoint){ area.x + area.width / 2, area.y + area.height / 2 };
	viewport->aim.x = CLAMP(viewport->aim.x, area.x, area.x + area.width - 1);
	viewport->aim.y = CLAMP(viewport->aim.y, area.y, area.y + area.height - 1);
}

void
reins_viewport_lay_out(ReinsViewport *viewport, const ReinsImage *image, const ReinsProbe *probe,
		       ReinsBox box)
{
	ReinsCanvas *canvas = &viewport->canvas;

	*canvas = reins_probe_canvas(probe, box.row, box.column, box.rows, box.columns);
	viewport->image = (ReinsSize){ image->width, image->height };
	viewport->fitting_scale = MIN(
		reins_viewport_actual_scale(viewport),
		MIN((double)canvas->width / image->width, (double)canvas->height / image->height));
	crop(viewport);

	if (viewport->scale > reins_viewport_actual_scale(viewport)) {
		canvas->enlarge = TRUE;
		canvas->width = MIN(canvas->width, (int)(viewport->crop.width * viewport->scale));
		canvas->height =
			MIN(canvas->height, (int)(viewport->crop.height * viewport->scale));
	}
	reins_canvas_fit(canvas, viewport->crop.width, viewport->crop.height,
			 &viewport->fitted.width, &viewport->fitted.height);

	const int rows = (viewport->fitted.height + canvas->cell_height - 1) / canvas->cell_height;
	const int columns = (viewport->fitted.width + canvas->cell_width - 1) / canvas->cell_width;
	viewport->cells = (ReinsBox){ box.row + (box.rows - rows) / 2,
				      box.column + (box.columns - columns) / 2, rows, columns };
	canvas->row += viewport->cells.row - box.row;
	canvas->column += viewport->cells.column - box.column;
}

static int
locate_along(int offset, int shown, int start, int length)
{
	return start + (int)((CLAMP(offset, 0, shown - 1) + 0.5) * length / shown);
}

gboolean
reins_viewport_locate(const ReinsViewport *viewport, int x, int y, ReinsPoint *point)
{
	const ReinsSize fitted = viewport->fitted;
	const ReinsRect area = viewport->crop;

	*point = viewport->centre;
	if (viewport->cells.rows == 0)
		return FALSE;

	x -= viewport->cells.column * viewport->canvas.cell_width;
	y -= viewport->cells.row * viewport->canvas.cell_height;
	*point = (ReinsPoint){ locate_along(x, fitted.width, area.x, area.width),
			       locate_along(y, fitted.height, area.y, area.height) };
	return x >= 0 && x < fitted.width && y >= 0 && y < fitted.height;
}

void
reins_viewport_set_scale(ReinsViewport *viewport, double scale, ReinsPoint fixed)
{
	if (scale <= viewport->fitting_scale * 1.01) {
		viewport->scale = 0;
		return;
	}

	const double ratio = reins_viewport_shown_scale(viewport) / scale;
	viewport->scale = scale;
	viewport->centre.x = fixed.x + (int)lround((viewport->centre.x - fixed.x) * ratio);
	viewport->centre.y = fixed.y + (int)lround((viewport->centre.y - fixed.y) * ratio);
}

void
reins_viewport_zoom(ReinsViewport *viewport, int direction, ReinsPoint fixed)
{
	const double actual = reins_viewport_actual_scale(viewport);
	const double most = actual > 1 ? actual : MOST_ENLARGED;
	const double now = reins_viewport_shown_scale(viewport);
	const double next = direction > 0 ? now * ZOOM_STEP : now / ZOOM_STEP;
	const gboolean passes_actual = (now - actual) * (next - actual) < 0;

	reins_viewport_set_scale(viewport, passes_actual ? actual : MIN(next, most), fixed);
}

void
reins_viewport_pan(ReinsViewport *viewport, int across, int down)
{
	viewport->centre.x += across;
	viewport->centre.y += down;
	if (viewport->cells.rows > 0)
		crop(viewport);
}

static int
overshoot(int place, int start, int length)
{
	return place - CLAMP(place, start, start + length - 1);
}

void
reins_viewport_aim(ReinsViewport *viewport, int across, int down)
{
	const ReinsRect area = viewport->crop;

	if (!viewport->aiming)
		viewport->aim = viewport->centre;
	viewport->aiming = TRUE;
	viewport->aim.x += across;
	viewport->aim.y += down;
	reins_viewport_pan(viewport, overshoot(viewport->aim.x, area.x, area.width),
			   overshoot(viewport->aim.y, area.y, area.height));
}
