#include "picture/image.h"

#include <string.h>

#include "base/error.h"
#include "picture/decode.h"
#include "picture/memory.h"

#define MAX_MEGAPIXELS 100
#define MAX_SIDE 1000000

typedef struct {
	ReinsImage image;
	ReinsMemory memory;
} Owner;

ReinsImage *
reins_image_new(int width, int height)
{
	Owner *owner = g_atomic_rc_box_new(Owner);

	owner->memory = reins_memory_take((gsize)width * height * 4);
	owner->image = (ReinsImage){ width, height, owner->memory.bytes };
	return &owner->image;
}

gboolean
reins_decode_check_size(guint32 width, guint32 height, GError **error)
{
	if ((guint64)width * height <= MAX_MEGAPIXELS * 1000000ULL &&
	    MAX(width, height) <= MAX_SIDE)
		return TRUE;
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "the image is %ux%u, which is over the limit of %d megapixels or %d a side",
		    width, height, MAX_MEGAPIXELS, MAX_SIDE);
	return FALSE;
}

ReinsImage *
reins_image_decode(GBytes *encoded, GError **error)
{
	gsize length = 0;
	const guint8 *data = g_bytes_get_data(encoded, &length);

	if (length >= 2 && memcmp(data, "\xff\xd8", 2) == 0)
		return reins_decode_jpeg(data, length, error);
	if (length >= 4 && memcmp(data, "\x89PNG", 4) == 0)
		return reins_decode_png(data, length, error);
	g_set_error_literal(error, REINS_ERROR, REINS_ERROR_INVALID,
			    length == 0 ? "the image is empty" : "not a JPEG or PNG image");
	return NULL;
}

ReinsImage *
reins_image_ref(ReinsImage *image)
{
	return g_atomic_rc_box_acquire(image);
}

static void
free_pixels(gpointer owner)
{
	reins_memory_return(&((Owner *)owner)->memory);
}

void
reins_image_unref(ReinsImage *image)
{
	g_atomic_rc_box_release_full(image, free_pixels);
}

void
reins_image_copy(ReinsImage *target, int x, int y, const ReinsImage *source, ReinsRect area)
{
	for (int row = 0; row < area.height; row++)
		memcpy(reins_image_at(target, x, y + row),
		       reins_image_at(source, area.x, area.y + row), (gsize)area.width * 4);
}

void
reins_image_fill(ReinsImage *image, ReinsRect area, const guint8 colour[4])
{
	for (int y = MAX(area.y, 0); y < MIN(area.y + area.height, image->height); y++)
		for (int x = MAX(area.x, 0); x < MIN(area.x + area.width, image->width); x++)
			memcpy(reins_image_at(image, x, y), colour, 4);
}
