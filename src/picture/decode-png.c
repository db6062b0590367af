#include "picture/decode.h"

#include <spng.h>

#include "base/error.h"

#define MAX_METADATA ((gsize)64 << 20)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spng_ctx, spng_ctx_free)

static ReinsImage *
fail(int status, GError **error)
{
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "cannot read the PNG image: %s",
		    status == SPNG_IO_EOF ? "it is cut short" : spng_strerror(status));
	return NULL;
}

/* As a browser shows it. */
static void
lay_on_white(ReinsImage *image)
{
	const guint8 *end = reins_image_at(image, 0, image->height);

	for (guint8 *pixel = image->pixels; pixel < end; pixel += 4) {
		if (pixel[3] == 255)
			continue;
		for (int channel = 0; channel < 3; channel++)
			pixel[channel] = 255 - ((255 - pixel[channel]) * pixel[3] + 127) / 255;
	}
}

static int
decode_any(spng_ctx *decoder, const ReinsImage *image)
{
	const int status =
		spng_decode_image(decoder, image->pixels, (gsize)image->width * image->height * 4,
				  SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);

	/* The last of the data is checked only by reading on. No other fault there harms a pixel.
	 */
	return status == 0 && spng_decode_chunks(decoder) == SPNG_ECHUNK_CRC ? SPNG_ECHUNK_CRC
									     : status;
}

static gboolean
is_plain_rgb(const struct spng_ihdr *header)
{
	return header->bit_depth == 8 && header->interlace_method == SPNG_INTERLACE_NONE &&
	       (header->color_type == SPNG_COLOR_TYPE_TRUECOLOR ||
		header->color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA);
}

ReinsImage *
reins_decode_png(const guint8 *data, gsize length, GError **error)
{
	g_autoptr(spng_ctx) decoder = spng_ctx_new(0);
	struct spng_ihdr header;
	struct spng_trns transparency;

	spng_set_chunk_limits(decoder, MAX_METADATA, MAX_METADATA);
	spng_set_png_buffer(decoder, data, length);
	int status = spng_get_ihdr(decoder, &header);
	if (status != 0)
		return fail(status, error);
	if (!reins_decode_check_size(header.width, header.height, error))
		return NULL;

	const gboolean keyed = spng_get_trns(decoder, &transparency) == 0;
	const gboolean has_alpha = header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA ||
				   header.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA;
	g_autoptr(ReinsImage) image = NULL;

	if (!keyed && is_plain_rgb(&header))
		image = reins_decode_png_fast(header.width, header.height, has_alpha ? 4 : 3, data,
					      length);
	if (image == NULL) {
		image = reins_image_new(header.width, header.height);
		status = decode_any(decoder, image);
	}
	if (status != 0)
		return fail(status, error);
	if (keyed || has_alpha)
		lay_on_white(image);
	return g_steal_pointer(&image);
}
