/* The decoders behind reins_image_decode(). */
#pragma once

#include "picture/image.h"

/* FALSE if an image of this size is past the limit. */
gboolean reins_decode_check_size(guint32 width, guint32 height, GError **error);

ReinsImage *reins_decode_jpeg(const guint8 *data, gsize length, GError **error);
ReinsImage *reins_decode_png(const guint8 *data, gsize length, GError **error);
/*
 * For a PNG known to be of this size, with 3 or 4 @channels of 8 bits, not interlaced. NULL if
 * anything is amiss, which is for the full decoder to name or to overlook.
 */
ReinsImage *reins_decode_png_fast(int width, int height, gsize channels, const guint8 *data,
				  gsize length);
