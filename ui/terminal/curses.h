/* Starting and stopping curses, which owns the tty's modes and the second screen. */
#pragma once

#include <glib.h>

/* On standard input and output. Fails, and has changed nothing, if TERM cannot move a cursor. */
gboolean reins_curses_start(GError **error);
/* Only while it is paused. */
void reins_curses_end(void);

/* Gives the terminal back as it was found, and takes it again. */
void reins_curses_pause(void);
void reins_curses_resume(void);
void reins_curses_resize(int rows, int columns);

void reins_curses_size(int *rows, int *columns);
/* 0 if text has none. */
int reins_curses_colours(void);
/* What undoes its modes when there is no time to pause. The caller frees it. */
char *reins_curses_farewell(void);
