/* Decoding, scaling and the sixel text, each against a plainer way to the same result. */
#include <spng.h>
#include <stdlib.h>

#include "base/error.h"
#include "picture/decode.h"
#include "picture/scale.h"
#include "picture/sixel.h"
#include "tests/picture/likeness.h"
#include "tests/picture/playback.h"
#include "tests/picture/samples.h"

/* Noise, with flat blocks on it as a screenshot has. */
static ReinsImage *
make_mixed(GRand *random, int most_width, int most_height)
{
	const int width = g_rand_int_range(random, 1, most_width + 1);
	const int height = g_rand_int_range(random, 1, most_height + 1);
	ReinsImage *image = sample_noise(random, width, height);

	for (int i = 0; i < 6; i++) {
		const ReinsRect block = { g_rand_int_range(random, -width, width),
					  g_rand_int_range(random, -height, height), width,
					  height };
		const guint8 colour[4] = { g_rand_int(random), g_rand_int(random),
					   g_rand_int(random), 255 };

		reins_image_fill(image, block, colour);
	}
	return image;
}

static GBytes *
encode_png(const ReinsImage *image, gsize channels, int filters)
{
	const gsize size = (gsize)image->width * image->height * channels;
	g_autofree guint8 *packed = g_malloc(size);
	spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
	struct spng_ihdr header = { .width = image->width,
				    .height = image->height,
				    .bit_depth = 8,
				    .color_type = channels == 4 ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA
								: SPNG_COLOR_TYPE_TRUECOLOR };
	gsize length = 0;
	int status = 0;

	for (gsize i = 0; i < size; i++)
		packed[i] = image->pixels[i / channels * 4 + i % channels];
	spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, TRUE);
	spng_set_option(encoder, SPNG_FILTER_CHOICE, filters);
	spng_set_ihdr(encoder, &header);
	g_assert_cmpint(
		spng_encode_image(encoder, packed, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE), ==,
		0);
	void *png = spng_get_png_buffer(encoder, &length, &status);
	spng_ctx_free(encoder);
	return g_bytes_new_with_free_func(png, length, free, png);
}

static void
test_fast_png_undoes_every_filter(void)
{
	static const int filters[] = { SPNG_FILTER_CHOICE_NONE,  SPNG_FILTER_CHOICE_SUB,
				       SPNG_FILTER_CHOICE_UP,    SPNG_FILTER_CHOICE_AVG,
				       SPNG_FILTER_CHOICE_PAETH, SPNG_FILTER_CHOICE_ALL };
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (guint round = 0; round < 240; round++) {
		const gsize channels = g_rand_int_range(random, 3, 5);
		g_autoptr(ReinsImage) image = make_mixed(random, 120, 80);
		g_autoptr(GBytes) png =
			encode_png(image, channels, filters[round % G_N_ELEMENTS(filters)]);
		g_autoptr(ReinsImage) decoded =
			reins_decode_png_fast(image->width, image->height, channels,
					      g_bytes_get_data(png, NULL), g_bytes_get_size(png));

		g_assert_nonnull(decoded);
		g_assert_cmpint(likeness_worst(decoded, image), ==, 0);
	}
}

static void
assert_right_or_refused(GBytes *encoded, const ReinsImage *right)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(ReinsImage) image = reins_image_decode(encoded, &error);

	if (image == NULL)
		g_assert_error(error, REINS_ERROR, REINS_ERROR_INVALID);
	else
		g_assert_cmpint(likeness_worst(image, right), ==, 0);
}

static void
test_damage_never_gives_wrong_pixels(gconstpointer name)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sample_make(sandbox, "rose: -resize 50% -strip", name);
	g_autoptr(GBytes) whole = sample_read(path);
	g_autoptr(ReinsImage) right = sample_load(path);
	const gsize size = g_bytes_get_size(whole);

	for (gsize at = 0; at < size; at++) {
		g_autoptr(GBytes) cut = g_bytes_new(g_bytes_get_data(whole, NULL), at);
		assert_right_or_refused(cut, right);

		/* JPEG has no checksum by which to tell. */
		if (g_str_has_suffix(path, ".png")) {
			guint8 *copy = g_memdup2(g_bytes_get_data(whole, NULL), size);

			copy[at] ^= 0x10;
			g_autoptr(GBytes) flipped = g_bytes_new_take(copy, size);
			assert_right_or_refused(flipped, right);
		}
	}
}

static void
test_scaling_is_lanczos(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);

	for (int round = 0; round < 100; round++) {
		g_autoptr(ReinsImage) image = make_mixed(random, 300, 200);
		const int width = g_rand_int_range(random, 1, 200);
		const int height = g_rand_int_range(random, 1, 150);

		/* Kept from black and white, where the order of the two passes would tell. */
		for (gsize i = 0; i < (gsize)image->width * image->height * 4; i++)
			image->pixels[i] = 96 + image->pixels[i] / 4;
		g_autoptr(ReinsImage) scaled =
			reins_scale(image, reins_image_bounds(image), width, height);
		g_autoptr(ReinsImage) reference = likeness_reference(image, width, height);
		g_assert_cmpint(likeness_worst(scaled, reference), <=, 2);
	}
}

static void
test_sixel_is_lossless(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(3);

	for (int round = 0; round < 300; round++) {
		g_autoptr(ReinsImage) image = make_mixed(random, 400, 20);
		const int colours =
			round % 3 == 0 ? 1 + round % 4 : g_rand_int_range(random, 1, 257);
		g_autofree guint8 *indices = g_malloc_n(image->width, image->height);
		ReinsIndexed picture = {
			image->width, image->height, { .count = colours }, indices, 0
		};

		for (int i = 0; i < colours * 3; i++)
			picture.palette.percent[i / 3][i % 3] = g_rand_int_range(random, 0, 101);
		for (gsize i = 0; i < (gsize)image->width * image->height; i++) {
			indices[i] = image->pixels[i * 4] % colours;
			for (int channel = 0; channel < 3; channel++)
				image->pixels[i * 4 + channel] = reins_percent_to_byte(
					picture.palette.percent[indices[i]][channel]);
		}

		char *text = reins_sixel_encode(&picture, NULL);
		g_autoptr(GBytes) sixel = g_bytes_new_take(text, strlen(text));
		g_autoptr(Playback) playback = playback_new(image->width, image->height, 10, 20);
		playback_feed(playback, sixel);
		g_autoptr(ReinsImage) played = playback_picture(playback);
		g_assert_cmpint(likeness_worst(played, image), ==, 0);
	}
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/pixels/fast-png-undoes-every-filter", test_fast_png_undoes_every_filter);
	g_test_add_data_func("/pixels/damaged/png", "PNG24:rose.png",
			     test_damage_never_gives_wrong_pixels);
	g_test_add_data_func("/pixels/damaged/jpeg", "rose.jpg",
			     test_damage_never_gives_wrong_pixels);
	g_test_add_func("/pixels/scaling-is-lanczos", test_scaling_is_lanczos);
	g_test_add_func("/pixels/sixel-is-lossless", test_sixel_is_lossless);
	return g_test_run();
}
