#include "picture/changes.h"

#include <string.h>

#include "picture/parallel.h"

/* In levels of a channel. The first is less than a step of sixel's; the second, JPEG's noise. */
#define UNSEEN 2
#define NOISE 12

/* A patch's own palette and placing cost about as many bytes as this many pixels. */
#define PATCH_OVERHEAD 4000

static const guint8 outline_colour[4] = { 255, 0, 200, 255 };

/* Which cells of a picture have changed. */
typedef struct {
	int columns;
	int rows;
	guint8 *changed;
} Grid;

/* A rectangle of cells, and the two smaller ones that would best take its place. */
typedef struct {
	ReinsRect whole;
	ReinsRect parts[2];
	int saving; /* in cells */
} Cover;

REINS_VECTORISED static gboolean
differs(const ReinsImage *one, const ReinsImage *other, ReinsRect area, int tolerance)
{
	const gsize length = (gsize)area.width * 4;

	for (int y = area.y; y < area.y + area.height; y++) {
		const guint8 *a = reins_image_at(one, area.x, y);
		const guint8 *b = reins_image_at(other, area.x, y);
		int found = FALSE;

		if (memcmp(a, b, length) == 0)
			continue;
		for (gsize i = 0; i < length; i++)
			found |= (ABS(a[i] - b[i]) > tolerance) & (i % 4 != 3);
		if (found)
			return TRUE;
	}
	return FALSE;
}

static Grid
make_grid(const ReinsImage *image, int cell_width, int cell_height)
{
	const int columns = (image->width + cell_width - 1) / cell_width;
	const int rows = (image->height + cell_height - 1) / cell_height;

	return (Grid){ columns, rows, g_malloc0_n(columns, rows) };
}

static gboolean
has_changed(const Grid *grid, int column, int row)
{
	return grid->changed[(gsize)row * grid->columns + column];
}

static ReinsRect
pixels_of(ReinsRect cells, const ReinsImage *image, int cell_width, int cell_height)
{
	const int x = cells.x * cell_width;
	const int y = cells.y * cell_height;

	return (ReinsRect){ x, y, MIN(cells.width * cell_width, image->width - x),
			    MIN(cells.height * cell_height, image->height - y) };
}

static int
size_of(ReinsRect rect)
{
	return rect.width * rect.height;
}

static ReinsRect
unite(ReinsRect a, ReinsRect b)
{
	if (size_of(a) == 0 || size_of(b) == 0)
		return size_of(a) == 0 ? b : a;

	const int x = MIN(a.x, b.x);
	const int y = MIN(a.y, b.y);
	return (ReinsRect){ x, y, MAX(a.x + a.width, b.x + b.width) - x,
			    MAX(a.y + a.height, b.y + b.height) - y };
}

/* The least rectangle around the changes within @cells. */
static ReinsRect
tighten(const Grid *grid, ReinsRect cells)
{
	ReinsRect tight = { 0 };

	for (int row = cells.y; row < cells.y + cells.height; row++)
		for (int column = cells.x; column < cells.x + cells.width; column++)
			if (has_changed(grid, column, row))
				tight = unite(tight, (ReinsRect){ column, row, 1, 1 });
	return tight;
}

/* Tries a cut after each row of @cover, or after each column. */
static void
try_cuts(Cover *cover, const Grid *grid, gboolean by_row)
{
	const ReinsRect whole = cover->whole;
	const int count = by_row ? whole.height : whole.width;
	g_autofree ReinsRect *lines = g_new(ReinsRect, count + 1);
	g_autofree ReinsRect *from = g_new0(ReinsRect, count + 1);
	ReinsRect before = { 0 };

	for (int i = count - 1; i >= 0; i--) {
		lines[i] = tighten(grid,
				   by_row ? (ReinsRect){ whole.x, whole.y + i, whole.width, 1 }
					  : (ReinsRect){ whole.x + i, whole.y, 1, whole.height });
		from[i] = unite(lines[i], from[i + 1]);
	}
	for (int i = 1; i < count; i++) {
		before = unite(before, lines[i - 1]);
		const int saving = size_of(whole) - size_of(before) - size_of(from[i]);
		if (saving > cover->saving)
			*cover = (Cover){ whole, { before, from[i] }, saving };
	}
}

static Cover
make_cover(const Grid *grid, ReinsRect cells)
{
	Cover cover = { .whole = cells };

	try_cuts(&cover, grid, TRUE);
	try_cuts(&cover, grid, FALSE);
	return cover;
}

/* Starts with one rectangle, and cuts in two whichever saves the most. */
static int
cover_grid(const Grid *grid, Cover *covers, int least_saving)
{
	int count = 1;

	covers[0] = make_cover(grid, tighten(grid, (ReinsRect){ 0, 0, grid->columns, grid->rows }));
	if (size_of(covers[0].whole) == 0)
		return 0;
	while (count < REINS_MAX_PATCHES) {
		Cover *best = covers;

		for (int i = 1; i < count; i++)
			if (covers[i].saving > best->saving)
				best = &covers[i];
		if (best->saving <= least_saving)
			break;
		covers[count++] = make_cover(grid, best->parts[1]);
		*best = make_cover(grid, best->parts[0]);
	}
	return count;
}

int
reins_changes_cover(const ReinsImage *before, const ReinsImage *after, int cell_width,
		    int cell_height, ReinsRect patches[REINS_MAX_PATCHES])
{
	const Grid grid = make_grid(after, cell_width, cell_height);
	Cover covers[REINS_MAX_PATCHES];

	for (int row = 0; row < grid.rows; row++) {
		for (int column = 0; column < grid.columns; column++) {
			const ReinsRect cell = pixels_of((ReinsRect){ column, row, 1, 1 }, after,
							 cell_width, cell_height);

			grid.changed[(gsize)row * grid.columns + column] =
				differs(before, after, cell, UNSEEN);
		}
	}

	const int count = cover_grid(&grid, covers, PATCH_OVERHEAD / (cell_width * cell_height));
	for (int i = 0; i < count; i++)
		patches[i] = pixels_of(covers[i].whole, after, cell_width, cell_height);
	g_free(grid.changed);
	return count;
}

/* The pixels of @area that were scaled into @part of @picture. */
static ReinsRect
origin_of(ReinsRect part, const ReinsImage *picture, ReinsRect area)
{
	const int left = (gint64)part.x * area.width / picture->width;
	const int top = (gint64)part.y * area.height / picture->height;
	const int right = (gint64)(part.x + part.width) * area.width / picture->width;
	const int bottom = (gint64)(part.y + part.height) * area.height / picture->height;

	return (ReinsRect){ area.x + left, area.y + top, right - left, bottom - top };
}

/* The rectangle around @cells and every change that touches it. */
static ReinsRect
gather(const Grid *grid, ReinsRect cells)
{
	for (int size = 0; size_of(cells) > size;) {
		const int left = MAX(cells.x - 1, 0);
		const int top = MAX(cells.y - 1, 0);
		const int right = MIN(cells.x + cells.width + 1, grid->columns);
		const int bottom = MIN(cells.y + cells.height + 1, grid->rows);

		size = size_of(cells);
		cells = tighten(grid, (ReinsRect){ left, top, right - left, bottom - top });
	}
	return cells;
}

static void
fill_cells(const Grid *grid, ReinsRect cells)
{
	for (int row = cells.y; row < cells.y + cells.height; row++)
		memset(&grid->changed[(gsize)row * grid->columns + cells.x], TRUE, cells.width);
}

static gboolean
is_top_left_corner(const Grid *grid, int column, int row)
{
	return has_changed(grid, column, row) &&
	       (column == 0 || !has_changed(grid, column - 1, row)) &&
	       (row == 0 || !has_changed(grid, column, row - 1));
}

/* Draws outside @part so as to hide no change, but for where the picture ends. */
static void
outline(ReinsImage *picture, ReinsRect part, int pen)
{
	const int left = MAX(part.x - pen, 0);
	const int top = MAX(part.y - pen, 0);
	const int width = MIN(part.x + part.width + pen, picture->width) - left;
	const int height = MIN(part.y + part.height + pen, picture->height) - top;
	const ReinsRect sides[] = {
		{ left, top, width, pen },
		{ left, top + height - pen, width, pen },
		{ left, top, pen, height },
		{ left + width - pen, top, pen, height },
	};

	for (gsize i = 0; i < G_N_ELEMENTS(sides); i++)
		reins_image_fill(picture, sides[i], outline_colour);
}

/* Changes first grow into rectangles that do not touch, each of which then gets one box. */
static void
outline_changes(ReinsImage *picture, const Grid *grid, int size)
{
	for (int pass = 0; pass < 2; pass++) {
		for (int i = 0; i < grid->rows * grid->columns; i++) {
			const ReinsRect cell = { i % grid->columns, i / grid->columns, 1, 1 };
			if (!is_top_left_corner(grid, cell.x, cell.y))
				continue;

			const ReinsRect cells = gather(grid, cell);
			if (pass == 0)
				fill_cells(grid, cells);
			else
				outline(picture, pixels_of(cells, picture, size, size),
					size >= 8 ? 2 : 1);
		}
	}
}

void
reins_changes_outline(ReinsImage *picture, const ReinsImage *before, const ReinsImage *after,
		      ReinsRect area)
{
	const int size = CLAMP(MAX(picture->width, picture->height) / 50, 3, 16);
	const Grid grid = make_grid(picture, size, size);
	const gboolean resized = before->width != after->width || before->height != after->height;

	/* The originals are compared, because scaling can fade a small change away. */
	for (int row = 0; row < grid.rows; row++) {
		for (int column = 0; column < grid.columns; column++) {
			const ReinsRect cell =
				pixels_of((ReinsRect){ column, row, 1, 1 }, picture, size, size);

			grid.changed[(gsize)row * grid.columns + column] =
				resized ||
				differs(before, after, origin_of(cell, picture, area), NOISE);
		}
	}
	outline_changes(picture, &grid, size);
	g_free(grid.changed);
}
