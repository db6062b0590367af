/* This program is built with no wide vectors, and must paint the very bytes that reins does. */
#include "tests/picture/samples.h"

static void
test_same_bytes(gconstpointer size)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *paths[] = { sample_page(sandbox, "page.jpg"),
				sample_make(sandbox,
					    "-seed 1 -size 1103x707 plasma:", "PNG24:photo.png") };
	ReinsCanvas canvas = sample_canvas(REINS_GRAPHICS_SIXEL);
	char *cross = NULL;

	canvas.row = REINS_ROW_OF_CURSOR;
	canvas.width = g_ascii_strtoll(size, &cross, 10);
	canvas.height = g_ascii_strtoll(cross + 1, NULL, 10);
	for (guint i = 0; i < G_N_ELEMENTS(paths); i++) {
		g_autoptr(Outcome) outcome = RUN("reins", "show", "--size", size, paths[i]);
		g_autoptr(ReinsImage) image = sample_load(paths[i]);
		g_autoptr(ReinsPainter) painter = reins_painter_new();
		g_autoptr(ReinsFrame) frame =
			reins_painter_paint(painter, &(ReinsView){ .image = image }, &canvas, NULL);
		g_autoptr(GBytes) bytes = sample_frame_bytes(frame);

		g_assert_cmpint(outcome->status, ==, 0);
		g_assert_cmpmem(outcome->out, outcome->out_length - strlen("\n"),
				g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
	}
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_data_func("/plain/same-bytes/large", "1000x620", test_same_bytes);
	g_test_add_data_func("/plain/same-bytes/small", "133x91", test_same_bytes);
	return g_test_run();
}
