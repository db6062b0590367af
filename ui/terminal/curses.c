#include "ui/terminal/curses.h"

#include <curses.h>

#include "base/error.h"

#define STAND_IN_TERM "xterm-256color"

static SCREEN *screen;

static const char *
capability(const char *name)
{
	const char *value = tigetstr(name);
	return value != NULL && value != (char *)-1 ? value : "";
}

/* These have 256 colours, but their own entries give eight that hardly read on their white. */
static const char *
fuller_term(void)
{
	const char *term = g_getenv("TERM");

	if (g_strcmp0(term, "xterm") == 0)
		return "xterm-256color";
	return g_strcmp0(term, "mlterm") == 0 ? "mlterm-256color" : term;
}

gboolean
reins_curses_start(GError **error)
{
	screen = newterm(fuller_term(), stdout, stdin);
	/* Over SSH, TERM may name a terminal that this machine has never heard of. */
	if (screen == NULL)
		screen = newterm(STAND_IN_TERM, stdout, stdin);
	if (screen == NULL || *capability("cup") == '\0') {
		endwin();
		reins_curses_end();
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "This terminal cannot move its cursor, going by TERM. Set that to "
			    "%s, or use \"reins exec\".",
			    STAND_IN_TERM);
		return FALSE;
	}

	raw();
	noecho();
	nonl();
	def_prog_mode();
	typeahead(-1);
	idcok(stdscr, FALSE);
	start_color();
	use_default_colors();
	return TRUE;
}

void
reins_curses_end(void)
{
	g_clear_pointer(&screen, delscreen);
}

void
reins_curses_pause(void)
{
	/* Where there is no second screen to leave, this is what removes a picture. */
	clear();
	refresh();
	endwin();
}

void
reins_curses_resume(void)
{
	reset_prog_mode();
	refresh();
}

void
reins_curses_resize(int rows, int columns)
{
	resize_term(rows, columns);
}

void
reins_curses_size(int *rows, int *columns)
{
	getmaxyx(stdscr, *rows, *columns);
}

int
reins_curses_colours(void)
{
	return has_colors() ? COLORS : 0;
}

char *
reins_curses_farewell(void)
{
	return g_strconcat(capability("sgr0"), capability("cnorm"), capability("rmcup"), NULL);
}
