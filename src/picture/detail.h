/* How busy a picture is at each pixel. An error is plain on a flat area, and hidden in text. */
#pragma once

#include "picture/image.h"

/* For each pixel, the range of brightness within two pixels of it. The caller frees it. */
guint8 *reins_detail_measure(const ReinsImage *image);

/*
 * How much an error in brightness counts, where one in tint counts 1. The shape is that of the
 * structural similarity index, which divides by the local variance plus a constant.
 */
static inline float
reins_detail_weight(float detail)
{
	return 1 + 1300 / (58 + 0.22F * detail * detail);
}
