/* A picture reduced to a palette, without dithering, which would triple its bytes. */
#pragma once

#include "picture/palette.h"

typedef struct {
	int width;
	int height;
	ReinsPalette palette;
	guint8 *indices;
	float price; /* the error that was given for a byte */
} ReinsIndexed;

/* At a @thrift of 1 the loss is hard to see; more gives up sharpness for fewer bytes. */
ReinsIndexed *reins_quantize(const ReinsImage *image, int colours, float thrift);
/* With the colours and thrift of @model, so that the two meet with no seam. */
ReinsIndexed *reins_quantize_like(const ReinsImage *image, const ReinsIndexed *model);
void reins_indexed_free(ReinsIndexed *indexed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsIndexed, reins_indexed_free)
