#include "ui/draw/surface.h"

#include <string.h>

#include "base/text.h"
#include "ui/draw/measure.h"

gboolean
reins_box_holds(ReinsBox box, int row, int column)
{
	return row >= box.row && row < box.row + box.rows && column >= box.column &&
	       column < box.column + box.columns;
}

ReinsBox
reins_box_inside(ReinsBox box, int padding)
{
	return (ReinsBox){ box.row + 1, box.column + 1 + padding, MAX(0, box.rows - 2),
			   MAX(0, box.columns - 2 - 2 * padding) };
}

static ReinsCell *
cell_at(const ReinsSurface *surface, int row, int column)
{
	return &surface->cells[row * surface->columns + column];
}

void
reins_surface_reset(ReinsSurface *surface, int rows, int columns)
{
	*surface = (ReinsSurface){
		.rows = rows,
		.columns = columns,
		.cells = g_renew(ReinsCell, surface->cells, (gsize)rows * columns),
	};
	for (int i = 0; i < rows * columns; i++)
		surface->cells[i] = (ReinsCell){ { ' ' }, REINS_ROLE_TEXT };
}

/* Writing on either half of a wide character takes the other half away. */
static void
set_cell(ReinsPen *pen, ReinsRole role, gunichar character)
{
	ReinsCell *cell = cell_at(pen->surface, pen->row, pen->column++);

	if (cell->characters[0] == 0 && character != 0)
		cell[-1] = (ReinsCell){ { ' ' }, cell[-1].role };
	if (pen->column < pen->surface->columns && cell[1].characters[0] == 0)
		cell[1].characters[0] = ' ';
	*cell = (ReinsCell){ { character }, role };
}

static void
add_accent(const ReinsPen *pen, gunichar accent)
{
	if (pen->column == pen->start)
		return;

	ReinsCell *cell = cell_at(pen->surface, pen->row, pen->column - 1);
	cell -= cell->characters[0] == 0;
	for (int i = 1; i < REINS_CELL_CHARACTERS; i++) {
		if (cell->characters[i] == 0) {
			cell->characters[i] = accent;
			return;
		}
	}
}

ReinsPen
reins_pen_at(ReinsSurface *surface, ReinsBox box, int row)
{
	const gboolean inside = row >= 0 && row < box.rows && box.row + row >= 0 &&
				box.row + row < surface->rows && box.column >= 0;
	const int end = inside ? MIN(box.column + box.columns, surface->columns) : box.column;

	return (ReinsPen){ surface, box.row + row, box.column, box.column, end };
}

int
reins_pen_room(const ReinsPen *pen)
{
	return MAX(0, pen->end - pen->column);
}

void
reins_pen_put(ReinsPen *pen, ReinsRole role, gunichar character)
{
	const int width = reins_character_width(character, pen->column - pen->start);
	ReinsStandIn stand_in;

	if (character == '\t' || width > reins_pen_room(pen)) {
		reins_pen_pad(pen, role, pen->column - pen->start + width);
	} else if (reins_character_stand_in(character, &stand_in)) {
		for (const char *at = stand_in.text; *at != '\0'; at++)
			set_cell(pen, role, *at);
	} else if (width == 0) {
		add_accent(pen, character);
	} else {
		set_cell(pen, role, character);
		if (width == 2)
			set_cell(pen, role, 0);
	}
}

void
reins_pen_write(ReinsPen *pen, ReinsRole role, const char *text)
{
	while (*text != '\0' && reins_pen_room(pen) > 0) {
		const char *end = reins_cluster_end(text);

		if (reins_span_width(text, end) + (*end != '\0') > reins_pen_room(pen)) {
			reins_pen_put(pen, role, U'…');
			reins_pen_pad(pen, role, G_MAXINT);
		}
		while (text < end && pen->column <= pen->end)
			reins_pen_put(pen, role, reins_text_next(&text));
		text = end;
	}
}

void
reins_pen_printf(ReinsPen *pen, ReinsRole role, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *text = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	reins_pen_write(pen, role, text);
}

void
reins_pen_write_right(ReinsPen *pen, ReinsRole role, const char *text)
{
	const int width = reins_drawn_width(text);
	if (width > reins_pen_room(pen))
		return;

	ReinsPen right = *pen;
	right.column = pen->end -= width;
	reins_pen_write(&right, role, text);
}

void
reins_pen_pad(ReinsPen *pen, ReinsRole role, int column)
{
	while (pen->column - pen->start < column && pen->column < pen->end)
		set_cell(pen, role, ' ');
}

void
reins_pen_place_cursor(const ReinsPen *pen)
{
	pen->surface->cursor_shown = TRUE;
	pen->surface->cursor_row = pen->row;
	pen->surface->cursor_column = pen->column;
}

void
reins_surface_fill(ReinsSurface *surface, ReinsBox box, ReinsRole role)
{
	for (int row = 0; row < box.rows; row++) {
		ReinsPen pen = reins_pen_at(surface, box, row);
		reins_pen_pad(&pen, role, G_MAXINT);
	}
}

gboolean
reins_surface_is_all(const ReinsSurface *surface, ReinsBox box, ReinsRole role)
{
	for (int row = box.row; row < box.row + box.rows; row++) {
		for (int column = box.column; column < box.column + box.columns; column++) {
			if (row >= surface->rows || column >= surface->columns ||
			    cell_at(surface, row, column)->role != role)
				return FALSE;
		}
	}
	return TRUE;
}

void
reins_surface_frame(ReinsSurface *surface, ReinsBox box, ReinsRole role)
{
	for (int row = 0; row < box.rows; row++) {
		const gunichar *parts = row == 0 ? U"╭─╮" : row == box.rows - 1 ? U"╰─╯" : U"│ │";
		ReinsPen pen = reins_pen_at(surface, box, row);

		reins_pen_put(&pen, role, parts[0]);
		if (parts[1] == ' ')
			reins_pen_pad(&pen, REINS_ROLE_TEXT, box.columns - 1);
		while (reins_pen_room(&pen) > 1)
			reins_pen_put(&pen, role, parts[1]);
		reins_pen_put(&pen, role, parts[2]);
	}
}

int
reins_surface_paragraph(ReinsSurface *surface, ReinsBox box, ReinsRole role, const char *text,
			gboolean centred)
{
	int row = 0;

	for (; *text != '\0'; row++) {
		const char *end = reins_row_end(text, box.columns);

		if (surface != NULL && row < box.rows) {
			ReinsPen pen = reins_pen_at(surface, box, row);
			if (centred)
				pen.column += MAX(0, box.columns - reins_span_width(text, end)) / 2;
			while (text < end)
				reins_pen_put(&pen, role, reins_text_next(&text));
		}
		text = end + (*end == '\n');
	}
	return row;
}
