/* Frames of sixel and kitty graphics, played back. */
#include <string.h>

#include "base/error.h"
#include "picture/layers.h"
#include "picture/scale.h"
#include "tests/picture/likeness.h"
#include "tests/picture/playback.h"
#include "tests/picture/samples.h"

static ReinsImage *page;

/* Paints and plays a frame, whose every piece must leave the cursor where it was. */
static ReinsFrame *
play(Playback *playback, ReinsPainter *painter, const ReinsView *view, const ReinsCanvas *canvas)
{
	g_autoptr(GError) error = NULL;
	ReinsFrame *frame = reins_painter_paint(painter, view, canvas, &error);

	g_assert_no_error(error);
	for (guint i = 0; i < frame->pieces->len; i++) {
		playback->row = playback->column = 77;
		playback_feed(playback, frame->pieces->pdata[i]);
		g_assert_true(playback->row == 77 && playback->column == 77);
	}
	return frame;
}

static Playback *
playback_for(const ReinsCanvas *canvas)
{
	return playback_new(canvas->column * canvas->cell_width + canvas->width,
			    canvas->row * canvas->cell_height + canvas->height, canvas->cell_width,
			    canvas->cell_height);
}

static ReinsImage *
picture_of(const ReinsView *view, const ReinsCanvas *canvas)
{
	g_autoptr(Playback) playback = playback_for(canvas);
	g_autoptr(ReinsPainter) painter = reins_painter_new();
	g_autoptr(ReinsFrame) frame = play(playback, painter, view, canvas);

	g_assert_true(frame->whole);
	return playback_picture(playback);
}

static gsize
length_of(const ReinsFrame *frame)
{
	g_autoptr(GBytes) bytes = sample_frame_bytes(frame);

	return g_bytes_get_size(bytes);
}

static ReinsImage *
copy_of(const ReinsImage *image)
{
	return reins_scale(image, reins_image_bounds(image), image->width, image->height);
}

/* In colours so far apart that none is ever worth merging with another. */
static void
scribble(GRand *random, ReinsImage *image, int strokes)
{
	for (int i = 0; i < strokes; i++) {
		const int reach = 2 << g_rand_int_range(random, 0, 8);
		const ReinsRect area = { g_rand_int_range(random, -2, image->width),
					 g_rand_int_range(random, -2, image->height),
					 g_rand_int_range(random, 1, reach),
					 g_rand_int_range(random, 1, reach) };
		const int bits = g_rand_int_range(random, 0, 8);
		const guint8 colour[4] = { bits & 1 ? 255 : 0, bits & 2 ? 255 : 0,
					   bits & 4 ? 255 : 0, 255 };

		reins_image_fill(image, area, colour);
	}
}

static ReinsCanvas
random_canvas(GRand *random, ReinsGraphics graphics)
{
	ReinsCanvas canvas = sample_canvas(graphics);

	canvas.row = g_rand_int_range(random, 0, 4);
	canvas.column = g_rand_int_range(random, 0, 4);
	canvas.width = g_rand_int_range(random, 1, 400);
	canvas.height = g_rand_int_range(random, 1, 300);
	canvas.cell_width = g_rand_int_range(random, 4, 14);
	canvas.cell_height = g_rand_int_range(random, 8, 28);
	canvas.piece_bytes = g_rand_boolean(random) ? 0 : g_rand_int_range(random, 20, 2000);
	canvas.whole_frames_only = g_rand_int_range(random, 0, 6) == 0;
	return canvas;
}

static void
test_patches_add_up_to_the_whole(gconstpointer graphics)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(4);
	guint patches = 0;

	for (int round = 0; round < 40; round++) {
		const ReinsCanvas canvas = random_canvas(random, GPOINTER_TO_INT(graphics));
		g_autoptr(Playback) playback = playback_for(&canvas);
		g_autoptr(ReinsPainter) painter = reins_painter_new();
		g_autoptr(ReinsImage) image = reins_image_new(canvas.width, canvas.height);
		const ReinsView view = { .image = image };
		guint layers = 0;

		reins_image_fill(image, reins_image_bounds(image),
				 (const guint8[]){ 0, 0, 0, 255 });
		for (int step = 0; step < 16; step++) {
			scribble(random, image, step == 0 ? 60 : g_rand_int_range(random, 0, 7));
			g_autoptr(ReinsFrame) frame = play(playback, painter, &view, &canvas);
			g_autoptr(ReinsImage) patched = playback_picture(playback);
			g_autoptr(ReinsImage) whole = picture_of(&view, &canvas);

			/* A speck may take the mean of its box, but no pixel is left from before.
			 */
			g_assert_cmpint(likeness_worst(patched, whole), <=, 20);
			g_assert_cmpint(likeness_worst(patched, image), <=, 20);
			g_assert_cmpint(playback_extent(playback).x, ==,
					canvas.column * canvas.cell_width);
			g_assert_cmpint(playback_extent(playback).y, ==,
					canvas.row * canvas.cell_height);
			g_assert_cmpuint(frame->pieces->len, <=,
					 canvas.whole_frames_only ? frame->whole : 48);
			layers = (frame->whole ? 0 : layers) + frame->pieces->len;
			g_assert_cmpuint(frame->layers, ==,
					 canvas.graphics == REINS_GRAPHICS_SIXEL ? layers : 0);
			patches += frame->whole ? 0 : frame->pieces->len;
		}
	}
	g_assert_cmpuint(patches, >, 400);
}

static void
test_strips_are_as_good_as_the_whole(gconstpointer graphics)
{
	ReinsCanvas canvas = sample_canvas(GPOINTER_TO_INT(graphics));
	const ReinsView view = { .image = page };
	g_autoptr(ReinsImage) whole = picture_of(&view, &canvas);
	g_autoptr(ReinsImage) reference = likeness_reference(page, whole->width, whole->height);

	for (canvas.piece_bytes = 16000; canvas.piece_bytes > 0; canvas.piece_bytes /= 100) {
		g_autoptr(Playback) playback = playback_for(&canvas);
		g_autoptr(ReinsPainter) painter = reins_painter_new();
		g_autoptr(ReinsFrame) frame = play(playback, painter, &view, &canvas);
		g_autoptr(ReinsImage) played = playback_picture(playback);
		const gsize share = MAX(canvas.piece_bytes, length_of(frame) / 24);

		g_assert_cmpint(likeness_worst(played, reference), <, 80);
		g_assert_cmpfloat(likeness_psnr(played, reference), >,
				  likeness_psnr(whole, reference) - 0.5);
		g_assert_cmpuint(frame->pieces->len, >, 2);
		g_assert_cmpuint(frame->pieces->len, <=, 48);
		for (guint i = 0; i < frame->pieces->len; i++)
			g_assert_cmpuint(g_bytes_get_size(frame->pieces->pdata[i]), <,
					 share * 3 / 2);
	}
}

static void
test_resends_only_when_it_must(void)
{
	ReinsCanvas canvas = sample_canvas(REINS_GRAPHICS_SIXEL);
	const ReinsView view = { .image = page };
	g_autoptr(Playback) playback = playback_new(1100, 700, 10, 20);
	g_autoptr(ReinsPainter) painter = reins_painter_new();

	reins_frame_free(play(playback, painter, &view, &canvas));
	canvas.piece_bytes = 50000;
	g_autoptr(ReinsFrame) same = play(playback, painter, &view, &canvas);
	g_assert_cmpuint(same->pieces->len, ==, 0);
	g_assert_true(same->columns == 100 && same->rows == 31);

	canvas.row++;
	g_autoptr(ReinsFrame) moved = play(playback, painter, &view, &canvas);
	g_assert_true(moved->whole);

	reins_painter_forget(painter);
	g_autoptr(ReinsFrame) forgotten = play(playback, painter, &view, &canvas);
	g_assert_true(forgotten->whole);
}

static void
test_slow_changes_add_up(void)
{
	const ReinsCanvas canvas = sample_canvas(REINS_GRAPHICS_SIXEL);
	g_autoptr(Playback) playback = playback_for(&canvas);
	g_autoptr(ReinsPainter) painter = reins_painter_new();
	g_autoptr(ReinsImage) image = reins_image_new(100, 100);

	for (guint8 level = 100; level < 140; level++) {
		reins_image_fill(image, reins_image_bounds(image),
				 (const guint8[]){ level, level, level, 255 });
		reins_frame_free(play(playback, painter, &(ReinsView){ .image = image }, &canvas));
	}
	g_autoptr(ReinsImage) played = playback_picture(playback);
	g_assert_cmpint(likeness_worst(played, image), <=, 4);
}

static void
test_byte_limit_shrinks_the_picture(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(5);
	g_autoptr(ReinsImage) noise = sample_noise(random, 1000, 620);
	const ReinsView view = { .image = noise };
	ReinsCanvas canvas = sample_canvas(REINS_GRAPHICS_SIXEL);

	for (canvas.max_bytes = 1000000; canvas.max_bytes > 100; canvas.max_bytes /= 30) {
		g_autoptr(Playback) playback = playback_for(&canvas);
		g_autoptr(ReinsPainter) painter = reins_painter_new();
		g_autoptr(ReinsFrame) frame = play(playback, painter, &view, &canvas);
		g_autoptr(ReinsFrame) again = play(playback, painter, &view, &canvas);
		const ReinsRect extent = playback_extent(playback);

		g_assert_cmpuint(length_of(frame), <=, canvas.max_bytes);
		g_assert_cmpuint(length_of(frame), >, canvas.max_bytes / 10);
		g_assert_cmpint(frame->columns, ==, (extent.width + 9) / 10);
		g_assert_cmpfloat_with_epsilon(extent.height, extent.width * 0.62, 3);
		g_assert_cmpuint(again->pieces->len, ==, 0);
	}

	g_autoptr(GError) error = NULL;
	g_autoptr(ReinsPainter) painter = reins_painter_new();
	canvas.max_bytes = 10;
	g_assert_null(reins_painter_paint(painter, &(ReinsView){ .image = page }, &canvas, &error));
	g_assert_error(error, REINS_ERROR, REINS_ERROR_INVALID);
}

static void
test_passthrough_wraps_everything(gconstpointer graphics)
{
	ReinsCanvas canvas = sample_canvas(GPOINTER_TO_INT(graphics));
	g_autoptr(ReinsPainter) painter = reins_painter_new();
	g_autoptr(ReinsFrame) bare =
		reins_painter_paint(painter, &(ReinsView){ .image = page }, &canvas, NULL);
	canvas.passthrough = TRUE;
	g_autoptr(ReinsFrame) wrapped =
		reins_painter_paint(painter, &(ReinsView){ .image = page }, &canvas, NULL);
	g_autoptr(GBytes) expected = sample_frame_bytes(bare);
	g_autoptr(GBytes) sent = sample_frame_bytes(wrapped);
	g_autofree char *text = g_strndup(g_bytes_get_data(sent, NULL), g_bytes_get_size(sent));
	g_autoptr(GString) passed = g_string_new(NULL);

	for (const char *at = text; *at != '\0'; at += 2) {
		g_assert_cmpint(strncmp(at, "\033Ptmux;", 7), ==, 0);
		for (at += 7; strncmp(at, "\033\\", 2) != 0; at++) {
			g_assert_true(at[0] != '\0' && (at[0] != '\033' || at[1] == '\033'));
			at += *at == '\033';
			g_string_append_c(passed, *at);
		}
	}
	g_assert_cmpmem(passed->str, passed->len, g_bytes_get_data(expected, NULL),
			g_bytes_get_size(expected));
}

static void
test_kitty_is_erased(void)
{
	ReinsCanvas canvas = sample_canvas(REINS_GRAPHICS_KITTY);
	g_autoptr(Playback) playback = playback_for(&canvas);
	g_autoptr(ReinsPainter) painter = reins_painter_new();
	g_autoptr(GBytes) erasure = reins_canvas_erase(&canvas);

	canvas.piece_bytes = 1000;
	reins_frame_free(play(playback, painter, &(ReinsView){ .image = page }, &canvas));
	g_assert_cmpint(g_tree_nnodes(playback->layers), >, 1);
	playback_feed(playback, erasure);
	g_assert_cmpint(g_tree_nnodes(playback->layers), ==, 0);
}

static void
test_fit_is_what_is_painted(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(6);

	for (int round = 0; round < 60; round++) {
		ReinsCanvas canvas = random_canvas(random, REINS_GRAPHICS_SIXEL);
		const ReinsRect crop = { g_rand_int_range(random, -50, 1300),
					 g_rand_int_range(random, -50, 900),
					 g_rand_int_range(random, 1, 500),
					 g_rand_int_range(random, 1, 400) };
		int width = 0;
		int height = 0;

		canvas.enlarge = g_rand_boolean(random);
		reins_canvas_fit(&canvas, crop.width, crop.height, &width, &height);
		g_autoptr(ReinsImage) picture =
			picture_of(&(ReinsView){ .image = page, .crop = crop }, &canvas);
		g_assert_true(picture->width == width && picture->height == height);
		g_assert_cmpint(ABS(width * crop.height - height * crop.width), <=,
				MAX(crop.width, crop.height));
		if (canvas.enlarge)
			g_assert_true(width == canvas.width || height == canvas.height);
		else
			g_assert_true(width <= crop.width && height <= crop.height);
	}
}

static void
test_crosshair_moves_by_small_patches(void)
{
	ReinsCanvas canvas = sample_canvas(REINS_GRAPHICS_SIXEL);
	g_autoptr(Playback) playback = playback_for(&canvas);
	g_autoptr(ReinsPainter) painter = reins_painter_new();
	ReinsView view = { page, { 700, 400, 500, 310 }, NULL, TRUE, 720, 420 };

	canvas.enlarge = TRUE;
	reins_frame_free(play(playback, painter, &view, &canvas));
	g_assert_cmpmem(reins_image_at(playback->glass, 51, 41), 3, "\xff\0\0", 3);

	view.crosshair_x = 1000;
	view.crosshair_y = 600;
	g_autoptr(ReinsFrame) moved = play(playback, painter, &view, &canvas);
	g_assert_cmpuint(length_of(moved), <, 3000);
	g_assert_cmpmem(reins_image_at(playback->glass, 51, 41), 3, "\xff\xff\xff", 3);
	g_assert_cmpmem(reins_image_at(playback->glass, 601, 391), 3, "\xff\0\0", 3);
}

static gboolean
is_mark(const guint8 *pixel)
{
	return pixel[0] > 230 && pixel[1] < 30 && pixel[2] > 170;
}

static void
test_changes_are_outlined(void)
{
	const ReinsCanvas canvas = sample_canvas(REINS_GRAPHICS_SIXEL);
	g_autoptr(ReinsImage) after = copy_of(page);
	g_autoptr(Playback) playback = playback_for(&canvas);
	g_autoptr(ReinsPainter) painter = reins_painter_new();
	int marked = 0;

	reins_image_fill(after, (ReinsRect){ 650, 400, 1, 1 }, (const guint8[]){ 0, 0, 0, 255 });
	reins_frame_free(
		play(playback, painter, &(ReinsView){ .image = after, .since = page }, &canvas));
	for (int y = 0; y < canvas.height; y++) {
		for (int x = 0; x < canvas.width; x++) {
			if (is_mark(reins_image_at(playback->glass, x, y))) {
				g_assert_true(ABS(x - 504) < 20 && ABS(y - 310) < 20);
				marked++;
			}
		}
	}
	g_assert_cmpint(marked, >, 100);
}

/* A menu over a page of its own colour changes little but its edges. */
static void
test_a_hollow_change_gets_one_box(void)
{
	static const guint8 black[4] = { 0, 0, 0, 255 };
	const ReinsCanvas canvas = sample_canvas(REINS_GRAPHICS_SIXEL);
	g_autoptr(ReinsImage) after = copy_of(page);
	g_autoptr(ReinsImage) marked = NULL;

	reins_image_fill(after, (ReinsRect){ 300, 200, 300, 2 }, black);
	reins_image_fill(after, (ReinsRect){ 300, 200, 2, 300 }, black);
	reins_image_fill(after, (ReinsRect){ 440, 340, 20, 20 }, black);
	marked = picture_of(&(ReinsView){ .image = after, .since = page }, &canvas);

	int crossings = 0;
	for (int x = 1; x < marked->width; x++)
		crossings += is_mark(reins_image_at(marked, x, 271)) &&
			     !is_mark(reins_image_at(marked, x - 1, 271));
	g_assert_cmpint(crossings, ==, 2);
}

static void
add_for_both(const char *name, GTestDataFunc test)
{
	for (ReinsGraphics graphics = REINS_GRAPHICS_SIXEL; graphics <= REINS_GRAPHICS_KITTY;
	     graphics++) {
		g_autofree char *path =
			g_strdup_printf("/painter/%s/%s", name, reins_graphics_name(graphics));

		g_test_add_data_func(path, GINT_TO_POINTER(graphics), test);
	}
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_autoptr(Sandbox) sandbox = sandbox_new();
	page = sample_load(sample_page(sandbox, "page.png"));

	add_for_both("patches-add-up-to-the-whole", test_patches_add_up_to_the_whole);
	add_for_both("strips-are-as-good-as-the-whole", test_strips_are_as_good_as_the_whole);
	add_for_both("passthrough-wraps-everything", test_passthrough_wraps_everything);
	g_test_add_func("/painter/resends-only-when-it-must", test_resends_only_when_it_must);
	g_test_add_func("/painter/slow-changes-add-up", test_slow_changes_add_up);
	g_test_add_func("/painter/byte-limit-shrinks-the-picture",
			test_byte_limit_shrinks_the_picture);
	g_test_add_func("/painter/kitty-is-erased", test_kitty_is_erased);
	g_test_add_func("/painter/fit-is-what-is-painted", test_fit_is_what_is_painted);
	g_test_add_func("/painter/crosshair-moves-by-small-patches",
			test_crosshair_moves_by_small_patches);
	g_test_add_func("/painter/changes-are-outlined", test_changes_are_outlined);
	g_test_add_func("/painter/a-hollow-change-gets-one-box", test_a_hollow_change_gets_one_box);
	return g_test_run();
}
