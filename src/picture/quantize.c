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

ReinsIndexed *
reins_quantize(const ReinsImage *image, int colours, float thrift)
{
	ReinsIndexed *indexed = g_new(ReinsIndexed, 1);
	g_autofree guint8 *detail = reins_detail_measure(image);

	thrift *= CLAMP((float)image->width * image->height / SMALL_PICTURE, LEAST_SHARE, 1);
	indexed->width = image->width;
	indexed->height = image->height;
	indexed->indices = g_malloc_n(image->width, image->height);
	reins_palette_choose(&indexed->palette, image, detail, colours, PRICE_OF_COLOUR * thrift);

	ReinsMapping mapping = { image, detail, &indexed->palette, PRICE_OF_BYTE * thrift,
				 indexed->indices };
	reins_parallel_for((image->height + REINS_BAND_HEIGHT - 1) / REINS_BAND_HEIGHT, map_band,
			   &mapping);
	return indexed;
}

void
reins_indexed_free(ReinsIndexed *indexed)
{
	g_free(indexed->indices);
	g_free(indexed);
}
