/* Half-blocks, as a terminal emulator shows them. */
#include <string.h>
#include <vterm.h>

#include "tests/picture/likeness.h"
#include "tests/picture/samples.h"

#define ROW 2
#define COLUMN 5

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VTerm, vterm_free)

static void
write_text(VTerm *terminal, const char *text)
{
	vterm_input_write(terminal, text, strlen(text));
}

/* Its cursor is at the top left, with reverse video on. */
static VTerm *
open_terminal(void)
{
	VTerm *terminal = vterm_new(40, 120);

	vterm_set_utf8(terminal, TRUE);
	vterm_screen_reset(vterm_obtain_screen(terminal), TRUE);
	write_text(terminal, "\033[7m");
	return terminal;
}

static VTermScreenCell
cell_at(VTerm *terminal, int row, int column)
{
	VTermScreenCell cell;

	vterm_screen_get_cell(vterm_obtain_screen(terminal), (VTermPos){ row, column }, &cell);
	return cell;
}

static ReinsFrame *
play(VTerm *terminal, ReinsPainter *painter, const ReinsView *view, const ReinsCanvas *canvas)
{
	ReinsFrame *frame = reins_painter_paint(painter, view, canvas, NULL);

	for (guint i = 0; i < frame->pieces->len; i++) {
		GBytes *piece = frame->pieces->pdata[i];

		vterm_input_write(terminal, g_bytes_get_data(piece, NULL), g_bytes_get_size(piece));
		write_text(terminal, i % 2 == 0 ? "a\r" : "b\r");
		g_assert_cmpint(cell_at(terminal, 0, 0).chars[0], ==, i % 2 == 0 ? 'a' : 'b');
		g_assert_true(cell_at(terminal, 0, 0).attrs.reverse);
	}
	return frame;
}

static ReinsImage *
read_picture(VTerm *terminal, int width, int height)
{
	ReinsImage *picture = reins_image_new(width, height);

	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x++) {
			const VTermScreenCell cell = cell_at(terminal, ROW + y / 2, COLUMN + x);
			VTermColor colour = y % 2 == 0 ? cell.fg : cell.bg;

			g_assert_true(cell.chars[0] == 0x2580 && !cell.attrs.reverse);
			vterm_screen_convert_color_to_rgb(vterm_obtain_screen(terminal), &colour);
			reins_image_fill(picture, (ReinsRect){ x, y, 1, 1 },
					 (const guint8[]){ colour.rgb.red, colour.rgb.green,
							   colour.rgb.blue, 255 });
		}
	}
	return picture;
}

static ReinsCanvas
blocks_canvas(void)
{
	ReinsCanvas canvas = sample_canvas(REINS_GRAPHICS_BLOCKS);

	canvas.row = ROW;
	canvas.column = COLUMN;
	return canvas;
}

static void
test_changed_cells_add_up(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(7);

	for (int round = 0; round < 30; round++) {
		const int width = g_rand_int_range(random, 1, 101);
		const int height = g_rand_int_range(random, 1, 63);
		g_autoptr(ReinsImage) image = sample_noise(random, width, height);
		g_autoptr(VTerm) terminal = open_terminal();
		g_autoptr(ReinsPainter) painter = reins_painter_new();
		ReinsCanvas canvas = blocks_canvas();

		canvas.piece_bytes = g_rand_int_range(random, 0, 4) * 2000;
		for (int step = 0; step < 5; step++) {
			g_autoptr(ReinsFrame) frame =
				play(terminal, painter, &(ReinsView){ .image = image }, &canvas);
			g_autoptr(ReinsImage) shown = read_picture(terminal, width, height);
			g_autoptr(GBytes) bytes = sample_frame_bytes(frame);

			g_assert_cmpint(likeness_worst(shown, image), ==, 0);
			g_assert_true(frame->columns == width && frame->rows == (height + 1) / 2);
			g_assert_cmpint(frame->whole, ==, step == 0);
			if (step > 0)
				g_assert_cmpuint(g_bytes_get_size(bytes), <=, 70 * (step - 1));
			for (int i = 0; i < step; i++)
				image->pixels[4 * g_rand_int_range(random, 0, width * height)] +=
					50;
		}
		g_assert_cmpint(cell_at(terminal, ROW, COLUMN + width).chars[0], ==, 0);
		g_assert_cmpint(cell_at(terminal, ROW + (height + 1) / 2, COLUMN).chars[0], ==, 0);
	}
}

static void
test_256_colours(void)
{
	static const struct {
		guint8 colour[4];
		int index;
	} cases[] = {
		{ { 0, 0, 0 }, 16 },      { { 255, 255, 255 }, 231 }, { { 250, 10, 5 }, 196 },
		{ { 90, 140, 210 }, 68 }, { { 29, 27, 30 }, 234 },    { { 128, 128, 128 }, 244 },
	};
	g_autoptr(ReinsImage) image = reins_image_new(G_N_ELEMENTS(cases), 1);
	g_autoptr(VTerm) terminal = open_terminal();
	g_autoptr(ReinsPainter) painter = reins_painter_new();
	ReinsCanvas canvas = blocks_canvas();

	canvas.colours = 256;
	for (int x = 0; x < image->width; x++)
		reins_image_fill(image, (ReinsRect){ x, 0, 1, 1 }, cases[x].colour);
	reins_frame_free(play(terminal, painter, &(ReinsView){ .image = image }, &canvas));
	for (int x = 0; x < image->width; x++) {
		const VTermScreenCell cell = cell_at(terminal, ROW, COLUMN + x);

		g_assert_true(VTERM_COLOR_IS_INDEXED(&cell.fg));
		g_assert_cmpint(cell.fg.indexed.idx, ==, cases[x].index);
		g_assert_true(VTERM_COLOR_IS_DEFAULT_BG(&cell.bg));
	}
}

static void
test_shape_is_kept_in_tall_cells(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(8);
	g_autoptr(ReinsImage) image = sample_noise(random, 900, 900);
	g_autoptr(VTerm) terminal = open_terminal();
	g_autoptr(ReinsPainter) painter = reins_painter_new();
	ReinsCanvas canvas = blocks_canvas();
	int width = 0;
	int height = 0;

	canvas.cell_height = 30;
	reins_canvas_fit(&canvas, 900, 900, &width, &height);
	g_assert_true(width == 600 && height == 600);
	g_autoptr(ReinsFrame) frame =
		play(terminal, painter, &(ReinsView){ .image = image }, &canvas);
	g_assert_true(frame->columns == 60 && frame->rows == 20);
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/blocks/changed-cells-add-up", test_changed_cells_add_up);
	g_test_add_func("/blocks/256-colours", test_256_colours);
	g_test_add_func("/blocks/shape-is-kept-in-tall-cells", test_shape_is_kept_in_tall_cells);
	return g_test_run();
}
