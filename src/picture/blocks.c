#include "picture/blocks.h"

/* The terminal's own colour, as after a reset. It lies under an odd last row. */
#define NO_COLOUR (-1)

/* The numbers of the selections of graphic rendition. */
enum {
	FOREGROUND = 38,
	BACKGROUND = 48,
};

/* Each is red, green and blue in one number, or an index of the 256 colours. */
typedef struct {
	int upper;
	int lower;
} Cell;

static int
square(int value)
{
	return value * value;
}

/* The first 16 colours are left out, as themes change them. */
static int
nearest_of_256(const guint8 *pixel)
{
	static const int levels[] = { 0, 95, 135, 175, 215, 255 };
	const int grey = CLAMP(((pixel[0] + pixel[1] + pixel[2]) / 3 - 3) / 10, 0, 23);
	int cube = 0;
	int cube_error = 0;
	int grey_error = 0;

	for (int channel = 0; channel < 3; channel++) {
		const int value = pixel[channel];
		const int step = value < 48 ? 0 : MAX((value - 35) / 40, 1);

		cube = cube * 6 + step;
		cube_error += square(value - levels[step]);
		grey_error += square(value - (8 + 10 * grey));
	}
	return grey_error < cube_error ? 232 + grey : 16 + cube;
}

static int
colour_at(const ReinsCanvas *canvas, const ReinsImage *picture, int x, int y)
{
	if (y == picture->height)
		return NO_COLOUR;

	const guint8 *pixel = reins_image_at(picture, x, y);
	return canvas->colours >= REINS_TRUE_COLOUR ? pixel[0] << 16 | pixel[1] << 8 | pixel[2]
						    : nearest_of_256(pixel);
}

static Cell
cell_at(const ReinsCanvas *canvas, const ReinsImage *picture, int column, int row)
{
	return (Cell){ colour_at(canvas, picture, column, 2 * row),
		       colour_at(canvas, picture, column, 2 * row + 1) };
}

static gboolean
is_shown(const ReinsCanvas *canvas, const ReinsImage *shown, int column, int row, Cell cell)
{
	if (shown == NULL)
		return FALSE;

	const Cell old = cell_at(canvas, shown, column, row);
	return old.upper == cell.upper && old.lower == cell.lower;
}

static void
append_colour(GString *out, const ReinsCanvas *canvas, int ground, int colour)
{
	if (colour == NO_COLOUR)
		g_string_append_printf(out, "\033[%dm", ground + 1);
	else if (canvas->colours >= REINS_TRUE_COLOUR)
		g_string_append_printf(out, "\033[%d;2;%d;%d;%dm", ground, colour >> 16,
				       colour >> 8 & 0xff, colour & 0xff);
	else
		g_string_append_printf(out, "\033[%d;5;%dm", ground, colour);
}

/* Starts and ends with the attributes reset. */
static void
append_row(GString *out, const ReinsCanvas *canvas, const ReinsImage *picture,
	   const ReinsImage *shown, int row)
{
	Cell pen = { NO_COLOUR, NO_COLOUR };
	int cursor = -1;

	for (int column = 0; column < picture->width; column++) {
		const Cell cell = cell_at(canvas, picture, column, row);

		if (is_shown(canvas, shown, column, row, cell))
			continue;
		if (column != cursor && canvas->row != REINS_ROW_OF_CURSOR)
			g_string_append_printf(out, "\033[%d;%dH", canvas->row + row + 1,
					       canvas->column + column + 1);
		if (cell.upper != pen.upper)
			append_colour(out, canvas, FOREGROUND, cell.upper);
		if (cell.lower != pen.lower)
			append_colour(out, canvas, BACKGROUND, cell.lower);
		g_string_append(out, "▀");
		pen = cell;
		cursor = column + 1;
	}
	if (cursor >= 0)
		g_string_append(out, "\033[m");
}

void
reins_blocks_encode(const ReinsCanvas *canvas, const ReinsImage *picture, const ReinsImage *shown,
		    GPtrArray *pieces)
{
	const gboolean placed = canvas->row != REINS_ROW_OF_CURSOR;
	const int rows = (picture->height + 1) / 2;
	g_autoptr(GString) out = g_string_new(NULL);

	for (int row = 0; row < rows; row++) {
		if (!placed && row > 0)
			g_string_append_c(out, '\n');
		append_row(out, canvas, picture, shown, row);

		const gboolean full = canvas->piece_bytes > 0 && out->len >= canvas->piece_bytes;
		if (out->len == 0 || (row + 1 < rows && !full))
			continue;
		if (placed)
			g_string_append(g_string_prepend(out, "\0337\033[m"), "\0338");
		g_ptr_array_add(pieces, g_bytes_new(out->str, out->len));
		g_string_truncate(out, 0);
	}
}
