#include "picture/decode.h"

#include <turbojpeg.h>

#include "base/error.h"

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(tjhandle, tjDestroy, NULL)

static ReinsImage *
fail(tjhandle decoder, GError **error)
{
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "cannot read the JPEG image: %s",
		    tjGetErrorStr2(decoder));
	return NULL;
}

/* JPEG files hold their inks inverted: 255 is none. */
static void
inks_to_light(ReinsImage *image)
{
	const guint8 *end = reins_image_at(image, 0, image->height);

	for (guint8 *pixel = image->pixels; pixel < end; pixel += 4)
		for (int channel = 0; channel < 3; channel++)
			pixel[channel] = (pixel[channel] * pixel[3] + 127) / 255;
}

ReinsImage *
reins_decode_jpeg(const guint8 *data, gsize length, GError **error)
{
	g_auto(tjhandle) decoder = tjInitDecompress();
	int width = 0;
	int height = 0;
	int sampling = 0;
	int space = 0;

	/* This also fails on a rare chroma sampling that it can decode, but gives the size then. */
	const int status =
		tjDecompressHeader3(decoder, data, length, &width, &height, &sampling, &space);
	if (width <= 0 || height <= 0) {
		if (status != 0)
			return fail(decoder, error);
		g_set_error_literal(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "cannot read the JPEG image: it ends before its pixels");
		return NULL;
	}
	if (!reins_decode_check_size(width, height, error))
		return NULL;

	const gboolean inks = space == TJCS_CMYK || space == TJCS_YCCK;
	g_autoptr(ReinsImage) image = reins_image_new(width, height);
	if (tjDecompress2(decoder, data, length, image->pixels, width, 0, height,
			  inks ? TJPF_CMYK : TJPF_RGBX,
			  TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) != 0)
		return fail(decoder, error);
	if (inks)
		inks_to_light(image);
	return g_steal_pointer(&image);
}
