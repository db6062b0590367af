#include "tests/terminal/card.h"

#include <math.h>
#include <spng.h>
#include <stdlib.h>
#include <string.h>

#include "tests/terminal/studio.h"

#define ACROSS 8
#define DOWN 5
#define COLOURS 6
/* Where in a tile its noise lies, both ways. */
#define NOISE_FROM 0.6
#define NOISE_TO 0.9
/* In pixels: how far scaling spreads an edge, and how tall a row of half-blocks may be. */
#define BLUR 4
#define COARSE_BLUR 20
/* Under half a cell: to save bytes, an edge's colour may run on for a few pixels. */
#define MOST_STRAYS 40

/* All are among the 256 of text. */
static const guint8 colours[COLOURS][4] = {
	{ 215, 135, 95 }, { 95, 215, 135 }, { 135, 95, 215 },
	{ 215, 95, 135 }, { 135, 215, 95 }, { 95, 135, 215 },
};

static const guint8 *
colour_of_tile(Card card, int column, int row)
{
	return colours[(column + 2 * row + (row * ACROSS + column < card.edition ? 3 : 0)) %
		       COLOURS];
}

static gboolean
is_within(double place, double from, double to)
{
	return fmod(place, 1) >= from && fmod(place, 1) < to;
}

static ReinsImage *
draw(Card card)
{
	ReinsImage *image = reins_image_new(card.width, card.height);
	g_autoptr(GRand) random = g_rand_new_with_seed(card.seed);

	for (int y = 0; y < card.height; y++) {
		for (int x = 0; x < card.width; x++) {
			const double across = (x + 0.5) * ACROSS / card.width;
			const double down = (y + 0.5) * DOWN / card.height;
			guint8 *pixel = reins_image_at(image, x, y);

			if (is_within(across, NOISE_FROM, NOISE_TO) &&
			    is_within(down, NOISE_FROM, NOISE_TO))
				memset(pixel, g_rand_boolean(random) ? 255 : 0, 3);
			else
				memcpy(pixel, colour_of_tile(card, (int)across, (int)down), 3);
			pixel[3] = 255;
		}
	}
	return image;
}

GBytes *
card_png(Card card)
{
	g_autoptr(ReinsImage) image = draw(card);
	spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
	struct spng_ihdr header = { .width = card.width,
				    .height = card.height,
				    .bit_depth = 8,
				    .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA };
	gsize length;
	int status;

	spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, TRUE);
	spng_set_option(encoder, SPNG_IMG_COMPRESSION_LEVEL, 1);
	spng_set_option(encoder, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
	spng_set_ihdr(encoder, &header);
	spng_encode_image(encoder, image->pixels, (gsize)card.width * card.height * 4, SPNG_FMT_PNG,
			  SPNG_ENCODE_FINALIZE);

	void *png = spng_get_png_buffer(encoder, &length, &status);
	g_assert_nonnull(png);
	spng_ctx_free(encoder);
	return g_bytes_new_with_free_func(png, length, free, png);
}

void
card_serve_file(Service *service, GBytes *screenshot, gboolean held)
{
	g_autofree char *base64 =
		g_base64_encode(g_bytes_get_data(screenshot, NULL), g_bytes_get_size(screenshot));
	g_autofree char *body =
		g_strdup_printf("{\"observations\":{\"screenshot\":{\"base64\":\"%s\"}}}", base64);

	SERVICE_ANSWER(service, SERVICE_EXEC, .status = 200, .body = body, .held = held);
}

void
card_serve(Service *service, Card card, gboolean held)
{
	g_autoptr(GBytes) png = card_png(card);
	card_serve_file(service, png, held);
}

ReinsRect
card_find(const ReinsImage *photo)
{
	return photo_find(photo, colours, COLOURS);
}

static gboolean
is_exact(const ReinsImage *photo, Card card, ReinsRect place)
{
	const double blur_across = (double)BLUR * ACROSS / place.width;
	const double blur_down = (double)BLUR * DOWN / place.height;
	int strays = 0;

	for (int y = 0; y < place.height; y++) {
		for (int x = 0; x < place.width; x++) {
			const double across = (x + 0.5) * ACROSS / place.width;
			const double down = (y + 0.5) * DOWN / place.height;

			/* The card's own edges are sharp. */
			if ((!is_within(across, blur_across, 1 - blur_across) && x >= BLUR &&
			     x < place.width - BLUR) ||
			    (!is_within(down, blur_down, 1 - blur_down) && y >= BLUR &&
			     y < place.height - BLUR) ||
			    (is_within(across, NOISE_FROM - blur_across, NOISE_TO + blur_across) &&
			     is_within(down, NOISE_FROM - blur_down, NOISE_TO + blur_down)))
				continue;
			strays += !pixel_is_like(reins_image_at(photo, place.x + x, place.y + y),
						 colour_of_tile(card, (int)across, (int)down));
		}
	}
	return strays <= MOST_STRAYS;
}

static gboolean
is_roughly_right(const ReinsImage *photo, Card card, ReinsRect place)
{
	for (int row = 0; row < DOWN; row++) {
		for (int column = 0; column < ACROSS; column++) {
			const int x = (int)((column + NOISE_FROM / 2) * place.width / ACROSS);
			const int y = (int)((row + NOISE_FROM / 2) * place.height / DOWN);

			if (!pixel_is_like(reins_image_at(photo, place.x + x, place.y + y),
					   colour_of_tile(card, column, row)))
				return FALSE;
		}
	}
	return TRUE;
}

const char *
card_fault(const ReinsImage *photo, Card card, gboolean coarse)
{
	const ReinsRect place = card_find(photo);

	if (place.width < ACROSS * 4 * BLUR)
		return "there is no card";
	if (ABS(place.height - place.width * card.height / card.width) > (coarse ? COARSE_BLUR : 2))
		return "the card is out of shape, or old pixels lie beside it";
	return (coarse ? is_roughly_right : is_exact)(photo, card, place)
		       ? NULL
		       : "some of the card has the wrong colour";
}
