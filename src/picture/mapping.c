/*
 * Sixel draws a band once for each colour in it, so what costs bytes is how many colours lie close
 * together, not how many there are. Each small tile is therefore drawn with a few colours of the
 * palette. It starts from those of the tile on its left, which are cheap to go on with, adds
 * others while they remove more error than their bytes are worth, and drops those that do not.
 */
#include "picture/mapping.h"

#include <string.h>

#include "picture/detail.h"
#include "picture/parallel.h"

#define TILE_WIDTH 16
#define PIXELS (TILE_WIDTH * REINS_BAND_HEIGHT)
#define MAX_CHOSEN 48
/* A tile is done when this many colours have been turned down. */
#define MAX_REFUSALS 2

/* Naming a colour and skipping to where it starts; then each column unlike the one before. */
#define BYTES_TO_START 6
#define BYTES_PER_CHANGE 1.5F
#define REPEAT_DISCOUNT 0.25F

typedef struct {
	guint32 pixels[PIXELS];
	float luma[PIXELS];
	float blue[PIXELS];
	float red[PIXELS];
	float weight[PIXELS];
	guint8 detail[PIXELS];
} Tile;

/* The colours that a tile is drawn with. Fits are as reins_palette_fit() gives them. */
typedef struct {
	int fits[MAX_CHOSEN][PIXELS];
	int best[PIXELS];
	int second[PIXELS];
	int count;
	int inherited; /* how many, at the start, the tile on the left has too */
	guint8 colours[MAX_CHOSEN];
} Choice;

/* Past the image's edges, the last row and column are repeated. */
static void
read_tile(Tile *tile, const ReinsMapping *mapping, int left, int top)
{
	const ReinsImage *image = mapping->image;

	for (int row = 0; row < REINS_BAND_HEIGHT; row++) {
		const gsize start = (gsize)MIN(top + row, image->height - 1) * image->width + left;
		const guint32 *pixels = (const guint32 *)image->pixels + start;

		if (left + TILE_WIDTH <= image->width) {
			memcpy(tile->pixels + row * TILE_WIDTH, pixels,
			       TILE_WIDTH * sizeof *pixels);
			memcpy(tile->detail + row * TILE_WIDTH, mapping->detail + start,
			       TILE_WIDTH);
			continue;
		}
		for (int x = 0; x < TILE_WIDTH; x++) {
			const int inside = MIN(x, image->width - 1 - left);

			tile->pixels[row * TILE_WIDTH + x] = pixels[inside];
			tile->detail[row * TILE_WIDTH + x] = mapping->detail[start + inside];
		}
	}
}

static void
weigh_tile(Tile *tile)
{
	for (int i = 0; i < PIXELS; i++) {
		const ReinsColour colour = reins_colour_from_pixel(tile->pixels[i]);

		tile->luma[i] = colour.luma;
		tile->blue[i] = colour.blue;
		tile->red[i] = colour.red;
	}
	for (int i = 0; i < PIXELS; i++)
		tile->weight[i] = reins_detail_weight(tile->detail[i]);
}

static ReinsColour
colour_at(const Tile *tile, int i)
{
	return (ReinsColour){ tile->luma[i], tile->blue[i], tile->red[i] };
}

static void
measure(int *restrict fits, const Tile *tile, const ReinsPalette *palette, int colour)
{
	for (int i = 0; i < PIXELS; i++)
		fits[i] = reins_palette_fit(palette, colour, colour_at(tile, i), tile->weight[i]);
}

static void
rank(Choice *choice, int place)
{
	for (int i = 0; i < PIXELS; i++) {
		const int fit = choice->fits[place][i];
		const int best = choice->best[i];
		const int second = choice->second[i];
		const int worse = MAX(fit, best);

		choice->second[i] = MIN(second, worse);
		choice->best[i] = MIN(best, fit);
	}
}

static void
rank_all(Choice *choice)
{
	for (int i = 0; i < PIXELS; i++)
		choice->best[i] = choice->second[i] = G_MAXINT;
	for (int place = 0; place < choice->count; place++)
		rank(choice, place);
}

/* Whether a colour with @fits takes enough error off @others to pay for its bytes. */
static gboolean
pays(const int *fits, const int *others, float price, gboolean is_new)
{
	int sixels[TILE_WIDTH];
	int gain = 0;
	int changes = 0;

	for (int x = 0; x < TILE_WIDTH; x++) {
		int sixel = 0;

#pragma GCC unroll 6
		for (int row = 0; row < REINS_BAND_HEIGHT; row++) {
			const int saved = others[row * TILE_WIDTH + x] - fits[row * TILE_WIDTH + x];

			gain += MAX(saved, 0) >> 8;
			sixel |= saved > 0 ? 1 << row : 0;
		}
		sixels[x] = sixel;
	}

	/* Most are settled by the most and the least that they could cost. */
	const float spare = gain / price - (is_new ? BYTES_TO_START : 0);
	if (spare <= 0 || spare > TILE_WIDTH)
		return spare > 0;
	for (int x = 1; x < TILE_WIDTH; x++)
		changes += sixels[x] != sixels[x - 1];
	return spare > BYTES_PER_CHANGE * changes;
}

/* The pixel of greatest error, or -1 if all the error together is under @least. */
static int
find_worst(const int *fits, float least)
{
	int worst = 0;
	int total = 0;

	for (int i = 0; i < PIXELS; i++) {
		const int tagged = (fits[i] & ~0xff) | i;

		worst = MAX(worst, tagged);
		total += fits[i] >> 8;
	}
	return total < least ? -1 : worst & 0xff;
}

static void
add_colours(Choice *choice, const Tile *tile, const ReinsPalette *palette, float price)
{
	/* The best fits so far, but 0 where a better colour was turned down. */
	int wanting[PIXELS];

	memcpy(wanting, choice->best, sizeof wanting);
	for (int refusals = 0; refusals < MAX_REFUSALS && choice->count < MAX_CHOSEN;) {
		const int pixel = find_worst(wanting, price * BYTES_TO_START);
		if (pixel < 0)
			return;

		const int colour =
			reins_palette_nearest(palette, colour_at(tile, pixel), tile->weight[pixel]);
		int *fits = choice->fits[choice->count];
		measure(fits, tile, palette, colour);
		if (pays(fits, choice->best, price, TRUE)) {
			for (int i = 0; i < PIXELS; i++)
				wanting[i] = MIN(wanting[i], fits[i]);
			choice->colours[choice->count] = colour;
			rank(choice, choice->count++);
		} else {
			for (int i = 0; i < PIXELS; i++)
				wanting[i] &= -(fits[i] > choice->best[i]);
			refusals++;
		}
	}
}

static void
drop_colours(Choice *choice, float price)
{
	for (int place = choice->count - 1; place >= 0 && choice->count > 1; place--) {
		if (pays(choice->fits[place], choice->second, price, place >= choice->inherited))
			continue;
		choice->count--;
		choice->colours[place] = choice->colours[choice->count];
		memmove(choice->fits[place], choice->fits[choice->count], sizeof *choice->fits);
		rank_all(choice);
	}
}

static void
choose(Choice *choice, Tile *tile, const ReinsPalette *palette, float price)
{
	weigh_tile(tile);
	/* So many would leave no room for the colours that this tile needs. */
	if (choice->count > MAX_CHOSEN / 2)
		choice->count = 0;
	choice->inherited = choice->count;
	for (int place = 0; place < choice->count; place++)
		measure(choice->fits[place], tile, palette, choice->colours[place]);
	rank_all(choice);
	add_colours(choice, tile, palette, price);
	drop_colours(choice, price);
}

static gboolean
repeats_last_tile(const ReinsImage *image, int left, int top, int rows)
{
	guint32 differences = 0;

	if (left == 0 || left + TILE_WIDTH > image->width)
		return FALSE;
	for (int row = 0; row < rows; row++) {
		const guint32 *pixels = (const guint32 *)reins_image_at(image, left, top + row);

		for (int x = 0; x < TILE_WIDTH; x++)
			differences |= pixels[x] ^ pixels[x - TILE_WIDTH];
	}
	return differences == 0;
}

REINS_VECTORISED void
reins_mapping_fill_band(const ReinsMapping *mapping, int band)
{
	const int width = mapping->image->width;
	const int top = band * REINS_BAND_HEIGHT;
	const int rows = MIN(REINS_BAND_HEIGHT, mapping->image->height - top);
	_Alignas(64) Tile tile;
	_Alignas(64) Choice choice;
	guint8 indices[REINS_BAND_HEIGHT][TILE_WIDTH];
	int repeats = 0;

	choice.count = 0;
	for (int left = 0; left < width; left += TILE_WIDTH) {
		/* A plain stretch is chosen for once more, as its error will go on adding up. */
		repeats = repeats_last_tile(mapping->image, left, top, rows) ? repeats + 1 : 0;
		if (repeats <= 1) {
			read_tile(&tile, mapping, left, top);
			choose(&choice, &tile, mapping->palette,
			       mapping->price * (repeats == 0 ? 1 : REPEAT_DISCOUNT));
			for (int i = 0; i < PIXELS; i++)
				((guint8 *)indices)[i] = choice.best[i] & 0xff;
		}
		for (int row = 0; row < rows; row++) {
			guint8 *out = mapping->indices + (gsize)(top + row) * width + left;

			if (left + TILE_WIDTH <= width)
				memcpy(out, indices[row], TILE_WIDTH);
			else
				memcpy(out, indices[row], width - left);
		}
	}
}
