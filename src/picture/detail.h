/* How busy a picture is at each pixel. An error is plain on a flat area, and hidden in text. */
#pragma once

#include "picture/image.h"

/* For each pixel, the range of brightness within two pixels of it. The caller frees it. */
guint8 *reins_detail_measure(const ReinsImage *image);

/*
 * How much an error in brightness counts, where one in tint counts 1. The shape is that of the
 * structural similarity index, whose terms divide by the local variance and by the brightness.
 */
static inline float
reins_detail_weight(float detail, float luma, float k, float dark)
{
	const float variance = 0.18F * detail * detail;

	return 1 + k / (58 + variance) + dark / (8 + variance + 2 * luma * luma);
}
