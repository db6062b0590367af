/* reins show, on good, odd and bad images. */
#include <libdeflate.h>
#include <string.h>

#include "tests/picture/likeness.h"
#include "tests/picture/playback.h"
#include "tests/picture/samples.h"

#define SHOW(...) RUN("reins", "show", "--size", "1000x620", "--cell", "10x20", __VA_ARGS__)

typedef struct {
	const char *name;
	const char *recipe;
	int width; /* as shown */
	int height;
	int least_psnr;
} Odd;

#define CLEAR_CORNER "rose: -alpha set -region 30x20 -alpha transparent +region "

static const Odd odd_images[] = {
	{ "1x1.png", "xc:'#3080e0'", 1, 1, 44 },
	{ "1x1.jpg", "xc:'#3080e0'", 1, 1, 44 },
	{ "4x1.png", "xc:'#c04040' xc:'#c06040' xc:'#4060c0' xc:'#6060c0' +append", 4, 1, 44 },
	{ "white.png", "-size 1280x800 xc:white", 992, 620, 99 },
	{ "black.jpg", "-size 640x400 xc:black", 640, 400, 99 },
	{ "teal.png", "-size 300x200 xc:teal", 300, 200, 44 },
	{ "grey.png", "rose: -colorspace Gray", 70, 46, 34 },
	{ "grey.jpg", "rose: -colorspace Gray", 70, 46, 34 },
	{ "one-bit.png", "rose: -monochrome", 70, 46, 99 },
	{ "PNG8:palette.png", "rose: -colors 12", 70, 46, 34 },
	{ "PNG8:palette-clear.png", CLEAR_CORNER "-colors 12", 70, 46, 34 },
	{ "PNG24:keyed.png", CLEAR_CORNER, 70, 46, 28 },
	{ "PNG32:alpha.png", "rose: -alpha set -channel A -fx i/w +channel", 70, 46, 28 },
	{ "grey-alpha.png", CLEAR_CORNER "-colorspace Gray -define png:color-type=4", 70, 46, 34 },
	{ "PNG48:16-bit.png", "rose:", 70, 46, 28 },
	{ "PNG64:16-bit-alpha.png", CLEAR_CORNER, 70, 46, 28 },
	{ "PNG24:interlaced.png", "rose: -interlace PNG", 70, 46, 28 },
	{ "progressive.jpg", "rose: -interlace JPEG", 70, 46, 28 },
	{ "inks.jpg", "rose: -colorspace CMYK", 70, 46, 28 },
	{ "PNG24:tall.png", "-size 200x15000 gradient:red-blue", 8, 620, 34 },
	{ "PNG24:thread.png", "-size 1x15000 xc:orange", 1, 620, 44 },
	{ "PNG24:wide.png", "-size 15000x2 xc:orange", 1000, 1, 44 },
};

static Playback *
play(const Outcome *outcome)
{
	Playback *playback = playback_new(1000, 620, 10, 20);
	g_autoptr(GBytes) stream = g_bytes_new(outcome->out, outcome->out_length);

	g_assert_cmpstr(outcome->err, ==, "");
	g_assert_cmpint(outcome->status, ==, 0);
	playback_feed(playback, stream);
	return playback;
}

static ReinsImage *
picture_of(const Outcome *outcome)
{
	g_autoptr(Playback) playback = play(outcome);

	return playback_picture(playback);
}

/* The image at @path as ImageMagick reads it, on white, at the size of @shown. */
static ReinsImage *
reference_for(Sandbox *sandbox, const char *path, const ReinsImage *shown)
{
	g_autofree char *quoted = g_shell_quote(path);
	g_autofree char *recipe =
		g_strconcat(quoted, " -colorspace sRGB -background white -alpha remove", NULL);
	g_autoptr(ReinsImage) source = sample_load(sample_make(sandbox, recipe, "PNG48:plain.png"));

	return likeness_reference(source, shown->width, shown->height);
}

static void
test_odd_image(gconstpointer data)
{
	const Odd *odd = data;
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sample_make(sandbox, odd->recipe, odd->name);
	g_autoptr(Outcome) outcome = SHOW(path);
	g_autoptr(ReinsImage) shown = picture_of(outcome);
	g_autoptr(ReinsImage) reference = reference_for(sandbox, path, shown);

	g_assert_cmpint(shown->width, ==, odd->width);
	g_assert_cmpint(shown->height, ==, odd->height);
	g_assert_cmpfloat(likeness_psnr(shown, reference), >=, odd->least_psnr);

	g_autoptr(Outcome) kitty = SHOW("--graphics", "kitty", path);
	g_autoptr(ReinsImage) kitty_shown = picture_of(kitty);
	g_assert_cmpint(kitty_shown->width, ==, odd->width);
	g_assert_cmpfloat(likeness_psnr(kitty_shown, reference), >=, odd->least_psnr);

	g_autoptr(Outcome) blocks = SHOW("--graphics", "blocks", path);
	assert_contains(blocks->out, "▀");
}

/* How much of @reference's departure from grey, within @area of the source, @shown has too. */
static double
colour_kept(const ReinsImage *shown, const ReinsImage *reference, ReinsRect area)
{
	const double scale = shown->width / 1280.0;
	double shared = 0;
	double whole = 0;

	for (int y = area.y * scale; y < (area.y + area.height) * scale; y++) {
		for (int x = area.x * scale; x < (area.x + area.width) * scale; x++) {
			const guint8 *got = reins_image_at(shown, x, y);
			const guint8 *wanted = reins_image_at(reference, x, y);

			for (int one = 0, other = 2; one < 3; other = one++) {
				shared += (got[one] - got[other]) * (wanted[one] - wanted[other]);
				whole += (wanted[one] - wanted[other]) *
					 (wanted[one] - wanted[other]);
			}
		}
	}
	return shared / whole;
}

static void
test_page_is_sharp_and_keeps_its_colours(gconstpointer name)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sample_page(sandbox, name);
	g_autoptr(Outcome) outcome = SHOW(path);
	g_autoptr(ReinsImage) shown = picture_of(outcome);
	g_autoptr(ReinsImage) reference = reference_for(sandbox, path, shown);
	g_autoptr(Outcome) peer =
		RUN("convert", path, "-resize", "992x620!", "+dither", "-colors", "256", "sixel:-");

	g_assert_cmpfloat(likeness_ssim(shown, reference), >=, 0.993);
	g_assert_cmpfloat(likeness_psnr(shown, reference), >=, 38);
	g_assert_cmpuint(outcome->out_length, <, peer->out_length * 6 / 10);
	g_assert_cmpfloat(
		colour_kept(shown, reference, (ReinsRect){ SAMPLE_LINE_X - 3, 100, 7, 40 }), >,
		0.8);
	for (int word = 0; word < SAMPLE_WORDS; word++)
		g_assert_cmpfloat(colour_kept(shown, reference, sample_word_area(word)), >, 0.85);
}

static void
test_sixteen_registers(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sample_page(sandbox, "page.png");
	g_autoptr(Outcome) outcome = SHOW("--colours", "16", path);
	g_autoptr(Playback) playback = play(outcome);
	g_autoptr(ReinsImage) shown = playback_picture(playback);
	g_autoptr(ReinsImage) reference = reference_for(sandbox, path, shown);

	g_assert_cmpint(playback->highest_register, <, 16);
	g_assert_cmpfloat(likeness_ssim(shown, reference), >, 0.96);
}

static void
test_fits_the_buffer_of_tmux(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path =
		sample_make(sandbox, "-seed 1 -size 1000x620 xc: +noise Random", "PNG24:noise.png");
	g_autoptr(Outcome) outside = SHOW(path);
	g_autoptr(Outcome) inside = RUN("env", "TMUX=yes", "reins", "show", path);
	g_autoptr(ReinsImage) shown = picture_of(inside);

	g_assert_cmpuint(outside->out_length, >, 1 << 20);
	g_assert_cmpuint(inside->out_length, <, 1 << 20);
	g_assert_cmpint(shown->width, >, 500);
}

static void
test_following_frames_are_small(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *first = sample_page(sandbox, "page.png");
	g_autofree char *recipe = g_strdup_printf(
		"'%s' -font DejaVu-Sans -pointsize 14 -annotate +560+300 typed", first);
	const char *typed = sample_make(sandbox, recipe, "typed.png");
	g_autoptr(Outcome) twice = SHOW(first, first);
	g_autoptr(Outcome) thrice = SHOW(first, first, first);
	g_autoptr(Outcome) changed = SHOW(first, typed);
	g_autoptr(ReinsImage) shown = picture_of(changed);
	g_autoptr(ReinsImage) reference = reference_for(sandbox, typed, shown);

	g_assert_cmpuint(thrice->out_length, ==, twice->out_length);
	g_assert_cmpuint(changed->out_length, >, twice->out_length);
	g_assert_cmpuint(changed->out_length, <, twice->out_length + 2000);
	g_assert_cmpint(likeness_worst(shown, reference), <, 100);
}

static void
test_none_gives_the_size(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Outcome) outcome =
		SHOW("--graphics", "none", sample_make(sandbox, "rose:", "rose.png"));

	g_assert_cmpstr(outcome->out, ==, "image, 70x46 pixels\n");
}

static void
assert_refused(Outcome *taken, const char *reason)
{
	g_autoptr(Outcome) outcome = taken;

	assert_contains(outcome->err, reason);
	g_assert_cmpint(outcome->status, ==, 2);
	g_assert_cmpuint(outcome->out_length, ==, 0);
}

static void
test_bad_input_is_named(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *png = sample_make(sandbox, "rose:", "rose.png");
	const char *jpeg = sample_make(sandbox, "rose:", "rose.jpg");

	assert_refused(SHOW("--size", "0x10", png), "--size: \"0x10\" is not WIDTHxHEIGHT");
	assert_refused(SHOW("--colours", "1", png), "--colours takes a number");
	assert_refused(SHOW("--graphics", "ascii", png), "sixel, kitty, blocks or none");
	assert_refused(RUN("reins", "show"), "needs an image");
	assert_refused(SHOW(sandbox_path(sandbox, "absent.png"), png), "absent.png");
	assert_refused(SHOW(sandbox_write(sandbox, "empty.png", "")),
		       "empty.png: the image is empty");
	assert_refused(SHOW(sandbox_write(sandbox, "text.png", "hello")), "not a JPEG or PNG");

	outcome_free(RUN("truncate", "--size=1500", png, jpeg));
	assert_refused(SHOW(png), "rose.png: cannot read the PNG image: it is cut short");
	assert_refused(SHOW(jpeg), "rose.jpg: cannot read the JPEG image: Premature end");
}

/* A sanitizer reserves terabytes for itself. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define ADDRESS_SPACE "--as=unlimited"
#else
#define ADDRESS_SPACE "--as=2000000000"
#endif

/* With too little address space for the pixels, so that taking it first would crash. */
static void
assert_over_limit(const char *path, const guint8 *contents, gsize length)
{
	g_assert_true(g_file_set_contents(path, (const char *)contents, length, NULL));
	assert_refused(RUN("prlimit", ADDRESS_SPACE, "reins", "show", path),
		       "60000x60000, which is over the limit of 100 megapixels");
}

static void
test_pixel_limit(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *png_path = sample_make(sandbox, "rose:", "huge.png");
	const char *jpeg_path = sample_make(sandbox, "rose:", "huge.jpg");
	gsize length = 0;

	g_autofree guint8 *png = g_bytes_unref_to_data(sample_read(png_path), &length);
	const guint32 sides[] = { GUINT32_TO_BE(60000), GUINT32_TO_BE(60000) };
	memcpy(png + 16, sides, sizeof sides);
	const guint32 checksum = GUINT32_TO_BE(libdeflate_crc32(0, png + 12, 17));
	memcpy(png + 29, &checksum, sizeof checksum);
	assert_over_limit(png_path, png, length);

	g_autofree guint8 *jpeg = g_bytes_unref_to_data(sample_read(jpeg_path), &length);
	const guint16 short_sides[] = { GUINT16_TO_BE(60000), GUINT16_TO_BE(60000) };
	guint8 *start_of_frame = memmem(jpeg, length, "\xff\xc0", 2);
	g_assert_nonnull(start_of_frame);
	memcpy(start_of_frame + 5, short_sides, sizeof short_sides);
	assert_over_limit(jpeg_path, jpeg, length);
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	for (guint i = 0; i < G_N_ELEMENTS(odd_images); i++) {
		g_autofree char *path = g_strconcat("/show/odd/", odd_images[i].name, NULL);

		g_test_add_data_func(path, &odd_images[i], test_odd_image);
	}
	g_test_add_data_func("/show/sharp/png", "page.png",
			     test_page_is_sharp_and_keeps_its_colours);
	g_test_add_data_func("/show/sharp/jpeg", "page.jpg",
			     test_page_is_sharp_and_keeps_its_colours);
	g_test_add_func("/show/sixteen-registers", test_sixteen_registers);
	g_test_add_func("/show/fits-the-buffer-of-tmux", test_fits_the_buffer_of_tmux);
	g_test_add_func("/show/following-frames-are-small", test_following_frames_are_small);
	g_test_add_func("/show/none-gives-the-size", test_none_gives_the_size);
	g_test_add_func("/show/bad-input-is-named", test_bad_input_is_named);
	g_test_add_func("/show/pixel-limit", test_pixel_limit);
	return g_test_run();
}
