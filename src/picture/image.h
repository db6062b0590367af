/* A decoded picture. It never changes, so threads may share it. */
#pragma once

#include <glib.h>

typedef struct {
	int width;
	int height;
	guint8 *pixels; /* rows of red, green, blue and an unused byte, with no padding */
} ReinsImage;

/* JPEG or PNG, told by its first bytes. NULL if it is neither, is damaged or is too large. */
ReinsImage *reins_image_decode(GBytes *encoded, GError **error);
ReinsImage *reins_image_ref(ReinsImage *image);
void reins_image_unref(ReinsImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsImage, reins_image_unref)
