#include "tests/picture/samples.h"

#include <string.h>

ReinsRect
sample_word_area(int word)
{
	return (ReinsRect){ 800, 84 + 40 * word, 60, 22 };
}

const char *
sample_make(Sandbox *sandbox, const char *arguments, const char *name)
{
	const char *file = strchr(name, ':') != NULL ? strchr(name, ':') + 1 : name;
	const char *path = sandbox_path(sandbox, file);
	g_autofree char *quoted = g_shell_quote(path);
	g_autofree char *command =
		g_strdup_printf("convert %s %.*s%s", arguments, (int)(file - name), name, quoted);
	g_auto(GStrv) argv = NULL;

	g_assert_true(g_shell_parse_argv(command, NULL, &argv, NULL));
	g_autoptr(Outcome) outcome = program_run((const char *const *)argv);
	g_assert_cmpstr(outcome->err, ==, "");
	g_assert_cmpint(outcome->status, ==, 0);
	return path;
}

const char *
sample_page(Sandbox *sandbox, const char *name)
{
	static const char *const inks[SAMPLE_WORDS] = { "#73bf69", "#b877d9", "#f2495c",
							"#5794f2" };
	g_autoptr(GString) arguments = g_string_new(
		"-size 1280x800 xc:white -size 480x300 gradient:navy-orange -geometry +760+440 "
		"-composite -fill '#181b1f' -draw 'rectangle 760,40 1240,400' "
		"-font DejaVu-Sans -pointsize 14 -fill '#202020'");

	for (int line = 0; line < 36; line++)
		g_string_append_printf(arguments,
				       " -annotate +20+%d 'Order %d: %d crates of copper "
				       "pipe, by the quickest way to bay %d'",
				       30 + 21 * line, line * 7919, line * 37, line % 9);
	for (int word = 0; word < SAMPLE_WORDS; word++)
		g_string_append_printf(arguments, " -fill '%s' -annotate +%d+%d healthy",
				       inks[word], sample_word_area(word).x,
				       sample_word_area(word).y + 16);
	g_string_append_printf(arguments,
			       " +antialias -stroke red -draw 'line %d,100 %d,140' -depth 8",
			       SAMPLE_LINE_X, SAMPLE_LINE_X);
	return sample_make(sandbox, arguments->str, name);
}

GBytes *
sample_read(const char *path)
{
	char *contents = NULL;
	gsize length = 0;

	g_assert_true(g_file_get_contents(path, &contents, &length, NULL));
	return g_bytes_new_take(contents, length);
}

ReinsImage *
sample_load(const char *path)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GBytes) encoded = sample_read(path);
	ReinsImage *image = reins_image_decode(encoded, &error);

	g_assert_no_error(error);
	return image;
}

ReinsImage *
sample_noise(GRand *random, int width, int height)
{
	ReinsImage *image = reins_image_new(width, height);

	for (gsize i = 0; i < (gsize)width * height * 4; i++)
		image->pixels[i] = i % 4 == 3 ? 255 : g_rand_int(random);
	return image;
}

ReinsCanvas
sample_canvas(ReinsGraphics graphics)
{
	return (ReinsCanvas){ .graphics = graphics,
			      .width = 1000,
			      .height = 620,
			      .cell_width = 10,
			      .cell_height = 20,
			      .colours = REINS_TRUE_COLOUR };
}

GBytes *
sample_frame_bytes(const ReinsFrame *frame)
{
	GByteArray *all = g_byte_array_new();

	for (guint i = 0; i < frame->pieces->len; i++) {
		GBytes *piece = frame->pieces->pdata[i];

		g_byte_array_append(all, g_bytes_get_data(piece, NULL), g_bytes_get_size(piece));
	}
	return g_byte_array_free_to_bytes(all);
}
