#include "picture/kitty.h"

#include <spng.h>
#include <stdlib.h>

#include "base/error.h"

#define FIRST_ID 7346
#define CHUNK_BYTES 3072 /* the protocol's 4096, before base64 */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(spng_ctx, spng_ctx_free)

static GBytes *
encode_png(const ReinsIndexed *picture, GError **error)
{
	g_autoptr(spng_ctx) encoder = spng_ctx_new(SPNG_CTX_ENCODER);
	struct spng_ihdr header = { .width = picture->width,
				    .height = picture->height,
				    .bit_depth = 8,
				    .color_type = SPNG_COLOR_TYPE_INDEXED };
	struct spng_plte palette = { .n_entries = picture->palette.count };

	for (int i = 0; i < picture->palette.count; i++) {
		palette.entries[i].red = reins_percent_to_byte(picture->palette.percent[i][0]);
		palette.entries[i].green = reins_percent_to_byte(picture->palette.percent[i][1]);
		palette.entries[i].blue = reins_percent_to_byte(picture->palette.percent[i][2]);
	}
	spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, TRUE);
	spng_set_option(encoder, SPNG_IMG_COMPRESSION_LEVEL, 4);
	spng_set_ihdr(encoder, &header);
	spng_set_plte(encoder, &palette);

	gsize length = 0;
	int status = spng_encode_image(encoder, picture->indices,
				       (gsize)picture->width * picture->height, SPNG_FMT_PNG,
				       SPNG_ENCODE_FINALIZE);
	void *png = status == 0 ? spng_get_png_buffer(encoder, &length, &status) : NULL;
	if (png == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "cannot make a PNG image: %s",
			    spng_strerror(status));
		return NULL;
	}
	return g_bytes_new_with_free_func(png, length, free, png);
}

GStrv
reins_kitty_encode(const ReinsIndexed *picture, int layer, GError **error)
{
	g_autoptr(GBytes) png = encode_png(picture, error);
	if (png == NULL)
		return NULL;

	gsize length = 0;
	const guint8 *data = g_bytes_get_data(png, &length);
	g_autofree char *keys =
		layer == REINS_KITTY_AS_TEXT
			? g_strdup("a=T,f=100,")
			: g_strdup_printf("a=T,f=100,i=%d,p=1,z=%d,C=1,", FIRST_ID + layer, layer);
	GPtrArray *chunks = g_ptr_array_new();

	for (gsize start = 0; start < length; start += CHUNK_BYTES) {
		g_autofree char *text =
			g_base64_encode(data + start, MIN(CHUNK_BYTES, length - start));

		g_ptr_array_add(chunks,
				g_strdup_printf("\033_G%sq=2,m=%d;%s\033\\", start == 0 ? keys : "",
						start + CHUNK_BYTES < length, text));
	}
	g_ptr_array_add(chunks, NULL);
	return (GStrv)g_ptr_array_free(chunks, FALSE);
}

char *
reins_kitty_erase(int first_layer)
{
	GString *out = g_string_new(NULL);

	/* One by one, since only recent terminals can delete a range. */
	for (int layer = first_layer; layer < REINS_KITTY_LAYERS; layer++)
		g_string_append_printf(out, "\033_Ga=d,d=I,i=%d,q=2\033\\", FIRST_ID + layer);
	return g_string_free(out, FALSE);
}
