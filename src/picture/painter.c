#include "picture/painter.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "picture/changes.h"
#include "picture/kitty.h"
#include "picture/scale.h"
#include "picture/sixel.h"

/* Kitty's pictures are compressed, so fidelity costs fewer bytes there. */
#define KITTY_THRIFT 0.2F
#define MAX_THRIFT 16
/* Patches over more of the picture than this save too little to be worth their upkeep. */
#define MAX_PATCHED_SHARE 0.9

typedef struct {
	int width;
	int height;
} Size;

struct ReinsPainter {
	ReinsCanvas canvas;
	Size fitted; /* what the canvas has room for */
	Size sent;   /* less than that, if it had to shrink to fit max_bytes */
	/* Each part as it was when last sent, so that slow changes add up until they show. */
	ReinsImage *shown;
	guint patches;
};

static const char *const graphics_names[] = {
	[REINS_GRAPHICS_NONE] = "none",
	[REINS_GRAPHICS_BLOCKS] = "blocks",
	[REINS_GRAPHICS_SIXEL] = "sixel",
	[REINS_GRAPHICS_KITTY] = "kitty",
};

gboolean
reins_graphics_parse(const char *name, ReinsGraphics *graphics, GError **error)
{
	for (guint i = 0; i < G_N_ELEMENTS(graphics_names); i++) {
		if (strcmp(name, graphics_names[i]) == 0) {
			*graphics = i;
			return TRUE;
		}
	}
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "graphics must be sixel, kitty, blocks or none, not \"%s\"", name);
	return FALSE;
}

const char *
reins_graphics_name(ReinsGraphics graphics)
{
	return graphics_names[graphics];
}

/* A crop that reaches past an edge slides back inside. */
static ReinsRect
visible_area(const ReinsView *view)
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

/* Shrinks @area into @room, whose pixels are @tallness times as high as they are wide. */
static Size
fit(ReinsRect area, Size room, double tallness)
{
	if (area.width <= room.width && area.height <= room.height)
		return (Size){ area.width, area.height };

	const double height = area.height / tallness;
	const double scale = MIN((double)MIN(room.width, area.width) / area.width,
				 MIN(room.height, area.height) / height);
	return (Size){ MAX(lround(area.width * scale), 1), MAX(lround(height * scale), 1) };
}

static ReinsImage *
render(const ReinsView *view, Size size)
{
	const ReinsRect area = visible_area(view);
	ReinsImage *picture = reins_scale(view->image, area, size.width, size.height);

	if (view->since != NULL)
		reins_changes_outline(picture, view->since, view->image, area);
	return picture;
}

static ReinsImage *
render_blocks(const ReinsView *view, const ReinsCanvas *canvas)
{
	const Size room = { MAX(canvas->width / canvas->cell_width, 1),
			    MAX(canvas->height / canvas->cell_height, 1) * 2 };
	const Size size =
		fit(visible_area(view), room, 0.5 * canvas->cell_height / canvas->cell_width);
	g_autoptr(ReinsImage) picture = render(view, size);
	ReinsImage *blocks = reins_image_new(size.width, size.height + size.height % 2);

	/* An odd last row fills both halves of its cells. */
	reins_image_copy(blocks, 0, 0, picture, reins_image_bounds(picture));
	reins_image_copy(blocks, 0, blocks->height - 1, picture,
			 (ReinsRect){ 0, size.height - 1, size.width, 1 });
	return blocks;
}

/* Appends @sequence, to take effect at the cell that holds pixel @x, @y of the canvas. */
static void
place(GString *out, const ReinsCanvas *canvas, int x, int y, const char *sequence)
{
	g_autoptr(GString) placed = g_string_new(sequence);

	if (canvas->row != REINS_ROW_OF_CURSOR) {
		g_autofree char *move = g_strdup_printf(
			"\0337\033[%d;%dH", canvas->row + y / canvas->cell_height + 1,
			canvas->column + x / canvas->cell_width + 1);

		g_string_append(g_string_prepend(placed, move), "\0338");
	}
	if (canvas->passthrough) {
		g_string_replace(placed, "\033", "\033\033", 0);
		g_string_append(g_string_prepend(placed, "\033Ptmux;"), "\033\\");
	}
	g_string_append_len(out, placed->str, placed->len);
}

static gboolean
append_sixel(GString *out, const ReinsCanvas *canvas, const ReinsImage *picture, int x, int y,
	     float thrift, GError **error)
{
	g_autoptr(ReinsIndexed) indexed = reins_quantize(
		picture, canvas->colours > 0 ? canvas->colours : REINS_PALETTE_MAX, thrift);
	g_autoptr(GString) sixel = reins_sixel_encode(indexed, error);

	if (sixel != NULL)
		place(out, canvas, x, y, sixel->str);
	return sixel != NULL;
}

static gboolean
append_kitty(GString *out, const ReinsCanvas *canvas, const ReinsImage *picture, GError **error)
{
	g_autoptr(ReinsIndexed) indexed = reins_quantize(picture, REINS_PALETTE_MAX, KITTY_THRIFT);
	g_auto(GStrv) chunks =
		reins_kitty_encode(indexed, canvas->row != REINS_ROW_OF_CURSOR, error);

	/* Each is placed, as tmux may move the cursor between them. */
	for (GStrv chunk = chunks; chunk != NULL && *chunk != NULL; chunk++)
		place(out, canvas, 0, 0, *chunk);
	return chunks != NULL;
}

static gboolean
is_too_long(const ReinsCanvas *canvas, gsize length)
{
	return canvas->max_bytes > 0 && length > canvas->max_bytes;
}

/* Gives up colours, and then size, until it is within the canvas's limit on bytes. */
static gboolean
append_whole_sixel(GString *out, const ReinsCanvas *canvas, const ReinsView *view,
		   ReinsImage **picture, GError **error)
{
	float thrift = 1;

	while (append_sixel(out, canvas, *picture, 0, 0, thrift, error)) {
		if (!is_too_long(canvas, out->len))
			return TRUE;

		const double scale = 0.95 * sqrt((double)canvas->max_bytes / out->len);
		const Size smaller = { MAX((*picture)->width * scale, 1),
				       MAX((*picture)->height * scale, 1) };
		g_string_truncate(out, 0);
		if (thrift < MAX_THRIFT) {
			thrift *= 4;
		} else if ((*picture)->width > 1 || (*picture)->height > 1) {
			reins_image_unref(*picture);
			*picture = render(view, smaller);
		} else {
			g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "no picture fits in %zu bytes", canvas->max_bytes);
			break;
		}
	}
	return FALSE;
}

/* FALSE if only a whole frame will do. */
static gboolean
append_patches(GString *out, ReinsPainter *painter, const ReinsImage *picture)
{
	const ReinsCanvas *canvas = &painter->canvas;
	ReinsRect patches[REINS_MAX_PATCHES];
	const int count = reins_changes_cover(painter->shown, picture, canvas->cell_width,
					      canvas->cell_height, patches);
	double patched = 0;

	for (int i = 0; i < count; i++)
		patched += patches[i].width * patches[i].height;
	if (count > 0 && (canvas->graphics != REINS_GRAPHICS_SIXEL ||
			  patched > MAX_PATCHED_SHARE * picture->width * picture->height))
		return FALSE;

	for (const ReinsRect *area = patches; area < patches + count; area++) {
		g_autoptr(ReinsImage) patch =
			reins_scale(picture, *area, area->width, area->height);
		const gsize start = out->len;

		if (!append_sixel(out, canvas, patch, area->x, area->y, 1, NULL) ||
		    is_too_long(canvas, out->len - start))
			return FALSE;
		reins_image_copy(painter->shown, area->x, area->y, picture, *area);
	}
	painter->patches += count;
	return TRUE;
}

static gboolean
same_size(Size a, Size b)
{
	return a.width == b.width && a.height == b.height;
}

static gboolean
same_canvas(const ReinsCanvas *a, const ReinsCanvas *b)
{
	return a->graphics == b->graphics && a->row == b->row && a->column == b->column &&
	       a->width == b->width && a->height == b->height && a->cell_width == b->cell_width &&
	       a->cell_height == b->cell_height && a->colours == b->colours &&
	       a->max_bytes == b->max_bytes && a->passthrough == b->passthrough;
}

static gboolean
append_frame(GString *out, ReinsPainter *painter, const ReinsView *view, const ReinsCanvas *canvas,
	     GError **error)
{
	const Size fitted = fit(visible_area(view), (Size){ canvas->width, canvas->height }, 1);
	const gboolean follows = painter->shown != NULL && canvas->row != REINS_ROW_OF_CURSOR &&
				 same_canvas(canvas, &painter->canvas) &&
				 same_size(fitted, painter->fitted);
	g_autoptr(ReinsImage) picture = render(view, follows ? painter->sent : fitted);

	if (follows && append_patches(out, painter, picture))
		return TRUE;
	if (follows && !same_size(painter->sent, fitted)) {
		reins_image_unref(picture);
		picture = render(view, fitted);
	}

	reins_painter_forget(painter);
	g_string_truncate(out, 0);
	if (canvas->graphics == REINS_GRAPHICS_KITTY
		    ? !append_kitty(out, canvas, picture, error)
		    : !append_whole_sixel(out, canvas, view, &picture, error))
		return FALSE;
	*painter = (ReinsPainter){
		*canvas, fitted, { picture->width, picture->height }, reins_image_ref(picture), 0
	};
	return TRUE;
}

ReinsFrame *
reins_painter_paint(ReinsPainter *painter, const ReinsView *view, const ReinsCanvas *canvas,
		    GError **error)
{
	g_autoptr(GString) out = g_string_new(NULL);
	ReinsFrame frame = { 0 };

	if (canvas->graphics == REINS_GRAPHICS_NONE) {
		reins_painter_forget(painter);
	} else if (MIN(canvas->width, canvas->height) < 1 ||
		   MIN(canvas->cell_width, canvas->cell_height) < 1) {
		g_set_error_literal(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "there is no room for a picture");
		return NULL;
	} else if (canvas->graphics == REINS_GRAPHICS_BLOCKS) {
		reins_painter_forget(painter);
		frame.blocks = render_blocks(view, canvas);
		frame.columns = frame.blocks->width;
		frame.rows = frame.blocks->height / 2;
	} else if (append_frame(out, painter, view, canvas, error)) {
		frame.columns = (painter->sent.width + canvas->cell_width - 1) / canvas->cell_width;
		frame.rows = (painter->sent.height + canvas->cell_height - 1) / canvas->cell_height;
		frame.patches = painter->patches;
	} else {
		return NULL;
	}
	frame.bytes = g_string_free_to_bytes(g_steal_pointer(&out));
	return g_memdup2(&frame, sizeof frame);
}

void
reins_frame_free(ReinsFrame *frame)
{
	g_clear_pointer(&frame->bytes, g_bytes_unref);
	g_clear_pointer(&frame->blocks, reins_image_unref);
	g_free(frame);
}

ReinsPainter *
reins_painter_new(void)
{
	return g_new0(ReinsPainter, 1);
}

void
reins_painter_forget(ReinsPainter *painter)
{
	g_clear_pointer(&painter->shown, reins_image_unref);
}

void
reins_painter_free(ReinsPainter *painter)
{
	reins_painter_forget(painter);
	g_free(painter);
}

GBytes *
reins_canvas_erase(const ReinsCanvas *canvas)
{
	GString *out = g_string_new(NULL);
	const ReinsCanvas anywhere = { .row = REINS_ROW_OF_CURSOR,
				       .passthrough = canvas->passthrough };

	if (canvas->graphics == REINS_GRAPHICS_KITTY)
		place(out, &anywhere, 0, 0, reins_kitty_erase());
	return g_string_free_to_bytes(out);
}
