#include "ui/terminal/output.h"

#include <curses.h>
#include <string.h>

#define NO_BREAK_SPACE 0xA0

void
reins_output_forget(ReinsOutput *output)
{
	g_free(output->shown.cells);
	output->shown = (ReinsSurface){ 0 };
}

void
reins_output_set_theme(ReinsOutput *output, const ReinsTheme *theme)
{
	/* A terminal that takes colours as 24 bits has only the first eight by number. */
	const int available = COLORS > 256 ? 8 : COLORS;

	output->theme = *theme;
	for (short role = 0; has_colors() && role < REINS_ROLE_COUNT; role++) {
		const ReinsLook look = reins_look_reduce(theme->looks[role], available);
		init_pair((short)(role + 1), (short)look.foreground, (short)look.background);
	}
	reins_output_forget(output);
}

static attr_t
attributes_of(const ReinsLook *look)
{
	return (look->bold ? A_BOLD : 0) | (look->dim ? A_DIM : 0) | (look->italic ? A_ITALIC : 0) |
	       (look->underline ? A_UNDERLINE : 0) | (look->reverse ? A_REVERSE : 0);
}

/*
 * Curses erases blanks wholesale, and a picture with them, so its cells only look blank. So do
 * those that are @freed of it, since xterm brings back a picture that was erased but not printed
 * on.
 */
static void
convert(const ReinsOutput *output, const ReinsCell *cell, gboolean freed, cchar_t *converted)
{
	wchar_t characters[REINS_CELL_CHARACTERS + 1] = { 0 };
	const gboolean picture = cell->role == REINS_ROLE_PICTURE;
	const ReinsRole role = picture ? REINS_ROLE_TEXT : cell->role;
	attr_t attributes = attributes_of(&output->theme.looks[role]);

	for (int i = 0; i < REINS_CELL_CHARACTERS; i++)
		characters[i] = (wchar_t)cell->characters[i];
	if (picture && g_get_charset(NULL))
		characters[0] = NO_BREAK_SPACE;
	else if (picture || (freed && characters[0] == ' '))
		attributes |= A_INVIS;
	setcchar(converted, characters, attributes, (short)(role + 1), NULL);
}

static gboolean
is_new(const ReinsOutput *output, const ReinsSurface *surface)
{
	return output->shown.rows != surface->rows || output->shown.columns != surface->columns;
}

static void
put_row(const ReinsOutput *output, const ReinsSurface *surface, int row)
{
	const int start = row * surface->columns;
	const ReinsCell *cells = &surface->cells[start];
	const ReinsCell *before = is_new(output, surface) ? cells : &output->shown.cells[start];
	g_autofree cchar_t *converted = g_new0(cchar_t, surface->columns);
	int count = 0;

	for (int column = 0; column < surface->columns; column++) {
		if (cells[column].characters[0] != 0)
			convert(output, &cells[column], before[column].role == REINS_ROLE_PICTURE,
				&converted[count++]);
	}
	mvadd_wchnstr(row, 0, converted, count);
}

static gboolean
row_differs(const ReinsOutput *output, const ReinsSurface *surface, int row)
{
	const int start = row * surface->columns;

	return is_new(output, surface) ||
	       memcmp(&output->shown.cells[start], &surface->cells[start],
		      surface->columns * sizeof(ReinsCell)) != 0;
}

gboolean
reins_output_would_touch(const ReinsOutput *output, const ReinsSurface *surface, ReinsBox box)
{
	for (int row = box.row; row < MIN(box.row + box.rows, surface->rows); row++) {
		if (row_differs(output, surface, row))
			return TRUE;
	}
	return FALSE;
}

void
reins_output_show(ReinsOutput *output, const ReinsSurface *surface, gboolean has_picture)
{
	const gboolean afresh = is_new(output, surface);
	gboolean row_waiting = FALSE;

	if (afresh)
		clearok(curscr, TRUE);
	if (!surface->cursor_shown)
		curs_set(0);
	for (int row = 0; row < surface->rows; row++) {
		if (!row_differs(output, surface, row))
			continue;
		/* Given two rows at once, curses may scroll them, and the picture with them. */
		if (row_waiting && has_picture && !afresh)
			refresh();
		put_row(output, surface, row);
		move(surface->cursor_row, surface->cursor_column);
		row_waiting = TRUE;
	}
	move(surface->cursor_row, surface->cursor_column);
	refresh();
	if (surface->cursor_shown)
		curs_set(1);

	const gsize count = (gsize)surface->rows * surface->columns;
	ReinsCell *cells = g_renew(ReinsCell, output->shown.cells, count);
	output->shown = *surface;
	output->shown.cells = memcpy(cells, surface->cells, count * sizeof *cells);
}
