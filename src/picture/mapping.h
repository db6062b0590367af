/* Gives each pixel a colour of the palette, weighing its error against the bytes it will cost. */
#pragma once

#include "picture/palette.h"

/* Sixel draws this many rows at once. */
#define REINS_BAND_HEIGHT 6

typedef struct {
	const ReinsImage *image;
	const guint8 *detail;
	const ReinsPalette *palette;
	float price;     /* the error that is worth one byte */
	guint8 *indices; /* the result, one for each pixel */
} ReinsMapping;

void reins_mapping_fill_band(const ReinsMapping *mapping, int band);
