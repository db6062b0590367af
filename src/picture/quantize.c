#include "picture/quantize.h"

#include "picture/detail.h"
#include "picture/mapping.h"
#include "picture/parallel.h"

/* In weighted squared error. */
#define PRICE_OF_BYTE 39
#define PRICE_OF_COLOUR 4000
/* Under this many pixels there are few bytes to save, and each pixel matters more. */
#define SMALL_PICTURE 5000
#define LEAST_SHARE 0.02F

static void
map_band(int band, gpointer mapping)
{
	reins_mapping_fill_band(mapping, band);
}

static ReinsIndexed *
map(const ReinsImage *image, const guint8 *detail, const ReinsPalette *palette, float price)
{
	const ReinsIndexed indexed = { image->width, image->height, *palette,
				       g_malloc_n(image->width, image->height), price };
	ReinsMapping mapping = { image, detail, palette, price, indexed.indices };

	reins_parallel_for((image->height + REINS_BAND_HEIGHT - 1) / REINS_BAND_HEIGHT, map_band,
			   &mapping);
	return g_memdup2(&indexed, sizeof indexed);
}

ReinsIndexed *
reins_quantize(const ReinsImage *image, int colours, float thrift)
{
	g_autofree guint8 *detail = reins_detail_measure(image);
	ReinsPalette palette;

	thrift *= CLAMP((float)image->width * image->height / SMALL_PICTURE, LEAST_SHARE, 1);
	reins_palette_choose(&palette, image, detail, colours, PRICE_OF_COLOUR * thrift);
	return map(image, detail, &palette, PRICE_OF_BYTE * thrift);
}

ReinsIndexed *
reins_quantize_like(const ReinsImage *image, const ReinsIndexed *model)
{
	g_autofree guint8 *detail = reins_detail_measure(image);

	return map(image, detail, &model->palette, model->price);
}

void
reins_indexed_free(ReinsIndexed *indexed)
{
	g_free(indexed->indices);
	g_free(indexed);
}
