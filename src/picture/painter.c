#include "picture/painter.h"

#include <math.h>

#include "base/error.h"
#include "picture/blocks.h"
#include "picture/changes.h"
#include "picture/kitty.h"
#include "picture/layers.h"

#define MAX_STRIPS 48
#define MAX_THRIFT 256
/* Patches over more of the picture than this save too little to be worth their upkeep. */
#define MAX_PATCHED_SHARE 0.9
/* A change as small as a menu is wanted quickly, and is soon replaced. */
#define FLEETING_SHARE 0.3
#define FLEETING_THRIFT 4

struct ReinsPainter {
	ReinsCanvas canvas;
	ReinsSize fitted; /* what the canvas has room for */
	/*
	 * Each part as it was when last sent, so that slow changes add up until they show. Smaller
	 * than fitted if it had to shrink to fit max_bytes.
	 */
	ReinsImage *shown;
	guint layers;
};

static ReinsSize
size_of(const ReinsImage *image)
{
	return (ReinsSize){ image->width, image->height };
}

static gboolean
same_size(ReinsSize a, ReinsSize b)
{
	return a.width == b.width && a.height == b.height;
}

static gboolean
same_place(const ReinsCanvas *a, const ReinsCanvas *b)
{
	return a->graphics == b->graphics && a->row == b->row && a->column == b->column &&
	       a->width == b->width && a->height == b->height && a->cell_width == b->cell_width &&
	       a->cell_height == b->cell_height && a->colours == b->colours &&
	       a->max_bytes == b->max_bytes && a->passthrough == b->passthrough;
}

static gboolean
is_too_long(const ReinsCanvas *canvas, gsize length)
{
	return canvas->graphics == REINS_GRAPHICS_SIXEL && canvas->max_bytes > 0 &&
	       length > canvas->max_bytes;
}

static gboolean
may_cut(const ReinsCanvas *canvas)
{
	return canvas->row != REINS_ROW_OF_CURSOR && !canvas->whole_frames_only;
}

/* Gives up colours, and then size, until it is within the canvas's limit on bytes. With four
 * colours 1000x1000 is within tmux's, so the console's pictures keep their size. */
static ReinsLayer *
make_whole_layer(const ReinsView *view, const ReinsCanvas *canvas, ReinsImage **picture,
		 GError **error)
{
	for (float thrift = 1;;) {
		g_autoptr(ReinsLayer) layer = reins_layer_new(
			canvas, *picture, reins_image_bounds(*picture), 0, thrift, error);
		if (layer == NULL || !is_too_long(canvas, reins_layer_length(layer)))
			return g_steal_pointer(&layer);

		const double scale =
			0.95 * sqrt((double)canvas->max_bytes / reins_layer_length(layer));
		const ReinsSize smaller = { MAX((*picture)->width * scale, 1),
					    MAX((*picture)->height * scale, 1) };
		if (thrift < MAX_THRIFT) {
			thrift *= 4;
		} else if (!same_size(smaller, size_of(*picture))) {
			reins_image_unref(*picture);
			*picture = reins_view_render(view, canvas, smaller);
		} else {
			g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "no picture fits in %zu bytes", canvas->max_bytes);
			return NULL;
		}
	}
}

static gboolean
paint_whole(ReinsFrame *frame, ReinsPainter *painter, const ReinsView *view, ReinsImage **picture,
	    GError **error)
{
	const ReinsCanvas *canvas = &painter->canvas;
	g_autoptr(ReinsLayer) layer = make_whole_layer(view, canvas, picture, error);

	if (layer == NULL ||
	    !reins_layer_cut(layer, may_cut(canvas) ? MAX_STRIPS : 1, frame->pieces, error))
		return FALSE;
	reins_layers_erase_rest(canvas, frame->pieces);
	painter->shown = reins_image_ref(*picture);
	painter->layers = frame->pieces->len;
	frame->whole = TRUE;
	return TRUE;
}

/* FALSE if only a whole frame will do. */
static gboolean
paint_patches(ReinsFrame *frame, ReinsPainter *painter, ReinsImage *picture)
{
	const ReinsCanvas *canvas = &painter->canvas;
	ReinsRect patches[REINS_MAX_PATCHES];
	const int count = reins_changes_cover(painter->shown, picture, canvas->cell_width,
					      canvas->cell_height, patches);
	double patched = 0;

	if (count == 0)
		return TRUE;
	for (int i = 0; i < count; i++)
		patched += (double)patches[i].width * patches[i].height;
	if (!may_cut(canvas) || patched > MAX_PATCHED_SHARE * picture->width * picture->height)
		return FALSE;

	const float thrift =
		patched < FLEETING_SHARE * picture->width * picture->height ? FLEETING_THRIFT : 1;
	for (int i = 0; i < count; i++) {
		const guint sent = frame->pieces->len;
		g_autoptr(ReinsLayer) layer = reins_layer_new(canvas, picture, patches[i],
							      painter->layers + sent, thrift, NULL);

		if (layer == NULL || is_too_long(canvas, reins_layer_length(layer)) ||
		    !reins_layer_cut(layer, MAX_STRIPS - sent - (count - 1 - i), frame->pieces,
				     NULL))
			return FALSE;
		reins_image_copy(painter->shown, patches[i].x, patches[i].y, picture, patches[i]);
	}
	painter->layers += frame->pieces->len;
	return canvas->graphics != REINS_GRAPHICS_KITTY || painter->layers <= REINS_KITTY_LAYERS;
}

static gboolean
paint_pixels(ReinsFrame *frame, ReinsPainter *painter, const ReinsView *view, GError **error)
{
	const ReinsCanvas *canvas = &painter->canvas;
	g_autoptr(ReinsImage) picture = reins_view_render(
		view, canvas, painter->shown != NULL ? size_of(painter->shown) : painter->fitted);

	if (painter->shown == NULL || !paint_patches(frame, painter, picture)) {
		reins_painter_forget(painter);
		g_ptr_array_set_size(frame->pieces, 0);
		if (!same_size(size_of(picture), painter->fitted)) {
			reins_image_unref(picture);
			picture = reins_view_render(view, canvas, painter->fitted);
		}
		if (!paint_whole(frame, painter, view, &picture, error))
			return FALSE;
	}
	frame->columns = (picture->width + canvas->cell_width - 1) / canvas->cell_width;
	frame->rows = (picture->height + canvas->cell_height - 1) / canvas->cell_height;
	frame->layers = canvas->graphics == REINS_GRAPHICS_SIXEL ? painter->layers : 0;
	return TRUE;
}

static void
paint_blocks(ReinsFrame *frame, ReinsPainter *painter, const ReinsView *view)
{
	ReinsImage *picture = reins_view_render(view, &painter->canvas, painter->fitted);

	reins_blocks_encode(&painter->canvas, picture, painter->shown, frame->pieces);
	frame->columns = picture->width;
	frame->rows = (picture->height + 1) / 2;
	frame->whole = painter->shown == NULL;
	reins_painter_forget(painter);
	painter->shown = picture;
}

ReinsFrame *
reins_painter_paint(ReinsPainter *painter, const ReinsView *view, const ReinsCanvas *canvas,
		    GError **error)
{
	const ReinsRect area = reins_view_area(view);
	const ReinsSize fitted = reins_view_fit(canvas, area.width, area.height);
	g_autoptr(ReinsFrame) frame = g_new0(ReinsFrame, 1);

	frame->pieces = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
	if (canvas->row == REINS_ROW_OF_CURSOR || !same_place(canvas, &painter->canvas) ||
	    !same_size(fitted, painter->fitted))
		reins_painter_forget(painter);
	painter->canvas = *canvas;
	painter->fitted = fitted;

	if (canvas->graphics == REINS_GRAPHICS_NONE)
		return g_steal_pointer(&frame);
	if (fitted.width == 0) {
		g_set_error_literal(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "there is no room for a picture");
		return NULL;
	}
	if (canvas->graphics == REINS_GRAPHICS_BLOCKS)
		paint_blocks(frame, painter, view);
	else if (!paint_pixels(frame, painter, view, error))
		return NULL;
	return g_steal_pointer(&frame);
}

void
reins_frame_free(ReinsFrame *frame)
{
	g_ptr_array_unref(frame->pieces);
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
