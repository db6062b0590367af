#include "picture/layers.h"

#include "picture/kitty.h"
#include "picture/scale.h"
#include "picture/sixel.h"

/* Kitty's pictures are compressed, so fidelity costs fewer bytes there. */
#define KITTY_THRIFT 0.2F
/* Dearer bytes than this would flatten a picture, so further thrift only takes colours away. */
#define MAX_PRICED_THRIFT 16
#define THRIFTY_COLOURS 1024

struct ReinsLayer {
	const ReinsCanvas *canvas;
	ReinsRect area;
	int depth;
	ReinsImage *pixels;
	ReinsIndexed *indexed;
	GBytes *whole;
};

static void
append_wrapped(GString *out, const ReinsCanvas *canvas, const char *sequence)
{
	if (!canvas->passthrough) {
		g_string_append(out, sequence);
		return;
	}

	g_autoptr(GString) doubled = g_string_new(sequence);
	g_string_replace(doubled, "\033", "\033\033", 0);
	g_string_append_printf(out, "\033Ptmux;%s\033\\", doubled->str);
}

/* Appends @sequence, to take effect at the cell that holds pixel @x, @y of the canvas. */
static void
append_placed(GString *out, const ReinsCanvas *canvas, int x, int y, const char *sequence)
{
	if (canvas->row == REINS_ROW_OF_CURSOR) {
		append_wrapped(out, canvas, sequence);
		return;
	}

	g_autofree char *move =
		g_strdup_printf("\0337\033[%d;%dH", canvas->row + y / canvas->cell_height + 1,
				canvas->column + x / canvas->cell_width + 1);
	g_autofree char *placed = g_strconcat(move, sequence, "\0338", NULL);
	append_wrapped(out, canvas, placed);
}

/* @strip, which starts at the layer's row @top, as its piece number @index. */
static GBytes *
encode(const ReinsLayer *layer, const ReinsIndexed *strip, int top, int index, GError **error)
{
	const ReinsCanvas *canvas = layer->canvas;
	const int depth =
		canvas->row == REINS_ROW_OF_CURSOR ? REINS_KITTY_AS_TEXT : layer->depth + index;
	g_auto(GStrv) sequences = NULL;
	if (canvas->graphics == REINS_GRAPHICS_KITTY) {
		sequences = reins_kitty_encode(strip, depth, error);
	} else {
		sequences = g_new0(char *, 2);
		sequences[0] = reins_sixel_encode(strip, error);
	}
	if (sequences == NULL || sequences[0] == NULL)
		return NULL;

	/* Each is placed, as tmux may move the cursor between them. */
	GString *out = g_string_new(NULL);
	for (GStrv sequence = sequences; *sequence != NULL; sequence++)
		append_placed(out, canvas, layer->area.x, layer->area.y + top, *sequence);
	return g_string_free_to_bytes(out);
}

/* Colours are chosen band by band, and a strip's bands are not those of the whole. */
static GBytes *
encode_strip(const ReinsLayer *layer, int top, int bottom, int index, GError **error)
{
	const ReinsImage rows = { layer->area.width, bottom - top,
				  reins_image_at(layer->pixels, 0, top) };
	g_autoptr(ReinsIndexed) strip = reins_quantize_like(&rows, layer->indexed);

	return encode(layer, strip, top, index, error);
}

static ReinsIndexed *
quantize_for(const ReinsCanvas *canvas, const ReinsImage *picture, float thrift)
{
	if (canvas->graphics == REINS_GRAPHICS_KITTY)
		return reins_quantize(picture, REINS_PALETTE_MAX, KITTY_THRIFT * thrift);

	const int registers = canvas->colours > 0 ? canvas->colours : REINS_PALETTE_MAX;
	return reins_quantize(picture, MIN(registers, (int)(THRIFTY_COLOURS / thrift)),
			      MIN(thrift, MAX_PRICED_THRIFT));
}

ReinsLayer *
reins_layer_new(const ReinsCanvas *canvas, ReinsImage *picture, ReinsRect area, int depth,
		float thrift, GError **error)
{
	g_autoptr(ReinsLayer) layer = g_new(ReinsLayer, 1);
	ReinsImage *pixels = area.width == picture->width && area.height == picture->height
				     ? reins_image_ref(picture)
				     : reins_scale(picture, area, area.width, area.height);

	*layer = (ReinsLayer){ canvas, area, depth, pixels, quantize_for(canvas, pixels, thrift),
			       NULL };
	layer->whole = encode(layer, layer->indexed, 0, 0, error);
	return layer->whole != NULL ? g_steal_pointer(&layer) : NULL;
}

gsize
reins_layer_length(const ReinsLayer *layer)
{
	return g_bytes_get_size(layer->whole);
}

/* For each row of pixels, the runs of one colour above it, which bytes follow closely. */
static gsize *
count_runs(const ReinsIndexed *picture)
{
	gsize *runs = g_new0(gsize, picture->height + 1);

	for (int y = 0; y < picture->height; y++) {
		const guint8 *row = picture->indices + (gsize)y * picture->width;
		gsize count = 1;

		for (int x = 1; x < picture->width; x++)
			count += row[x] != row[x - 1];
		runs[y + 1] = runs[y] + count;
	}
	return runs;
}

gboolean
reins_layer_cut(const ReinsLayer *layer, int most, GPtrArray *pieces, GError **error)
{
	const gsize limit = layer->canvas->piece_bytes;
	const int count =
		limit == 0 ? 1 : MIN((reins_layer_length(layer) - 1) / limit + 1, (gsize)most);
	if (count == 1) {
		g_ptr_array_add(pieces, g_bytes_ref(layer->whole));
		return TRUE;
	}

	const int height = layer->area.height;
	const int step = layer->canvas->cell_height;
	g_autofree gsize *runs = count_runs(layer->indexed);
	for (int top = 0, index = 0; top < height; index++) {
		const gsize goal = runs[top] + (runs[height] - runs[top]) / (count - index);
		int bottom = top + step;

		/* A row of cells goes to the strip that its middle falls in. */
		while (bottom < height && runs[MIN(bottom + step / 2, height)] <= goal)
			bottom += step;

		GBytes *piece = encode_strip(layer, top, MIN(bottom, height), index, error);
		if (piece == NULL)
			return FALSE;
		g_ptr_array_add(pieces, piece);
		top = bottom;
	}
	return TRUE;
}

void
reins_layer_free(ReinsLayer *layer)
{
	reins_image_unref(layer->pixels);
	reins_indexed_free(layer->indexed);
	g_clear_pointer(&layer->whole, g_bytes_unref);
	g_free(layer);
}

static GBytes *
finish_with_erasure(GString *out, const ReinsCanvas *canvas, int first_layer)
{
	if (canvas->graphics == REINS_GRAPHICS_KITTY) {
		g_autofree char *erasure = reins_kitty_erase(first_layer);

		append_wrapped(out, canvas, erasure);
	}
	return g_string_free_to_bytes(out);
}

void
reins_layers_erase_rest(const ReinsCanvas *canvas, GPtrArray *pieces)
{
	if (canvas->graphics != REINS_GRAPHICS_KITTY || canvas->row == REINS_ROW_OF_CURSOR)
		return;

	g_autoptr(GBytes) last = g_ptr_array_steal_index(pieces, pieces->len - 1);
	GString *out = g_string_new_len(g_bytes_get_data(last, NULL), g_bytes_get_size(last));
	g_ptr_array_add(pieces, finish_with_erasure(out, canvas, pieces->len + 1));
}

GBytes *
reins_canvas_erase(const ReinsCanvas *canvas)
{
	return finish_with_erasure(g_string_new(NULL), canvas, 0);
}
