#include "picture/mapping.h"

#include <string.h>

#include "picture/detail.h"
#include "picture/parallel.h"

#define TILE_WIDTH 16
#define PIXELS (TILE_WIDTH * REINS_BAND_HEIGHT)
#define MAX_CHOSEN 24

typedef struct {
	guint32 pixels[PIXELS];
	guint8 detail[PIXELS];
	float luma[PIXELS];
	float blue[PIXELS];
	float red[PIXELS];
	float weight[PIXELS];
} Tile;

typedef struct {
	int count;
	guint8 colours[MAX_CHOSEN];
	int fits[MAX_CHOSEN][PIXELS];
	int best[PIXELS];
} Choice;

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
	const float k = 1500, dark = 300;
	for (int i = 0; i < PIXELS; i++) {
		const ReinsColour colour = reins_colour_from_pixel(tile->pixels[i]);

		tile->luma[i] = colour.luma;
		tile->blue[i] = colour.blue;
		tile->red[i] = colour.red;
		tile->weight[i] = reins_detail_weight(tile->detail[i], colour.luma, k, dark);
	}
}

static ReinsColour
colour_at(const Tile *tile, int i)
{
	return (ReinsColour){ tile->luma[i], tile->blue[i], tile->red[i] };
}

REINS_VECTORISED void
reins_mapping_fill_band(const ReinsMapping *mapping, int band)
{
	const int width = mapping->image->width;
	const int top = band * REINS_BAND_HEIGHT;
	const int rows = MIN(REINS_BAND_HEIGHT, mapping->image->height - top);
	Tile tile;

	for (int left = 0; left < width; left += TILE_WIDTH) {
		read_tile(&tile, mapping, left, top);
		weigh_tile(&tile);
		for (int row = 0; row < rows; row++)
			for (int x = 0; x < MIN(TILE_WIDTH, width - left); x++)
				mapping->indices[(gsize)(top + row) * width + left + x] =
					reins_palette_nearest(
						mapping->palette,
						colour_at(&tile, row * TILE_WIDTH + x),
						tile.weight[row * TILE_WIDTH + x]);
	}
}
