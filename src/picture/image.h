/* A decoded picture. It never changes, so threads may share it. */
#pragma once

#include <glib.h>

#include "base/geometry.h"

typedef struct {
	int width;
	int height;
	guint8 *pixels; /* rows of red, green, blue and an unused byte, with no padding */
} ReinsImage;

/* Its pixels are for the caller to fill. */
ReinsImage *reins_image_new(int width, int height);
/* JPEG or PNG, told by its first bytes. NULL if it is neither, is damaged or is too large. */
ReinsImage *reins_image_decode(GBytes *encoded, GError **error);
ReinsImage *reins_image_ref(ReinsImage *image);
void reins_image_unref(ReinsImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsImage, reins_image_unref)

static inline guint8 *
reins_image_at(const ReinsImage *image, int x, int y)
{
	return image->pixels + ((gsize)y * image->width + x) * 4;
}

static inline ReinsRect
reins_image_bounds(const ReinsImage *image)
{
	return (ReinsRect){ 0, 0, image->width, image->height };
}

/* Copies @area of @source into @target, with its top left corner at @x, @y. */
void reins_image_copy(ReinsImage *target, int x, int y, const ReinsImage *source, ReinsRect area);
/* Paints as much of @area as lies inside @image. */
void reins_image_fill(ReinsImage *image, ReinsRect area, const guint8 colour[4]);
