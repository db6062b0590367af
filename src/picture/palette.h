/* The few colours that a picture is drawn with. */
#pragma once

#include "picture/colour.h"
#include "picture/image.h"

#define REINS_PALETTE_MAX 256

/* Each colour is one that sixel can name: a whole percentage of red, green and blue. */
typedef struct {
	int count;
	guint8 percent[REINS_PALETTE_MAX][3];
	/* The same colours, laid out for vectors. */
	float luma[REINS_PALETTE_MAX];
	float blue[REINS_PALETTE_MAX];
	float red[REINS_PALETTE_MAX];
} ReinsPalette;

/* Chooses up to @limit colours, stopping when one more would remove less error than @price. */
void reins_palette_choose(ReinsPalette *palette, const ReinsImage *image, const guint8 *detail,
			  int limit, float price);

static inline guint8
reins_percent_to_byte(int percent)
{
	return (percent * 255 + 50) / 100;
}

/* An error and its colour's index in one number, so that a plain minimum finds both. */
static inline int
reins_palette_fit(const ReinsPalette *palette, int index, ReinsColour colour, float weight)
{
	const float luma = colour.luma - palette->luma[index];
	const float blue = colour.blue - palette->blue[index];
	const float red = colour.red - palette->red[index];
	/* Forgives sixel's rounding, which a wrong tint would otherwise be chosen to avoid. */
	const float shade = MAX(luma * luma - 0.5F, 0);

	return (int)(weight * shade + blue * blue + red * red) << 8 | index;
}

static inline int
reins_palette_nearest(const ReinsPalette *palette, ReinsColour colour, float weight)
{
	/* Whole vectors: the places past the last colour repeat the first. */
	const int count = (palette->count + 15) & ~15;
	int best = G_MAXINT;

	for (int index = 0; index < count; index++) {
		const int fit = reins_palette_fit(palette, index, colour, weight);

		best = MIN(best, fit);
	}
	return best & 0xff;
}
