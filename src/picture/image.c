#include "picture/image.h"

#include <string.h>
#include <sys/mman.h>

#include "base/error.h"
#include "picture/decode.h"

#define MAX_MEGAPIXELS 100
#define HUGE_PAGE ((gsize)2 << 20)

/* Faulting a screenshot in by small pages takes as long as decoding it. */
static guint8 *
allocate_pixels(gsize size)
{
	if (size < HUGE_PAGE / 2)
		return g_aligned_alloc(size, 1, sizeof(void *));

	const gsize pages = (size + HUGE_PAGE - 1) / HUGE_PAGE;
	guint8 *pixels = g_aligned_alloc(pages, HUGE_PAGE, HUGE_PAGE);
#ifdef MADV_HUGEPAGE
	madvise(pixels, pages * HUGE_PAGE, MADV_HUGEPAGE);
#endif
	return pixels;
}

ReinsImage *
reins_image_new(int width, int height)
{
	ReinsImage *image = g_atomic_rc_box_new(ReinsImage);

	*image = (ReinsImage){ width, height, allocate_pixels((gsize)width * height * 4) };
	return image;
}

gboolean
reins_decode_check_size(guint32 width, guint32 height, GError **error)
{
	if ((guint64)width * height <= MAX_MEGAPIXELS * 1000000ULL)
		return TRUE;
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "the image is %ux%u, which is over the limit of %d megapixels", width, height,
		    MAX_MEGAPIXELS);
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
free_pixels(gpointer image)
{
	g_aligned_free(((ReinsImage *)image)->pixels);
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
