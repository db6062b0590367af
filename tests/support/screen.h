/* A real program on a pty, seen through a terminal emulator that has no graphics. */
#pragma once

#include <termios.h>

#include "tests/support/sandbox.h"

typedef struct Screen Screen;

/* Call after sandbox_new(). Freeing hangs the terminal up, and waits for the program to end. */
Screen *screen_start(int columns, int rows, const char *const *argv);
#define SCREEN(columns, rows, ...)                                                                 \
	screen_start(columns, rows, (const char *const[]){ __VA_ARGS__, NULL })
void screen_free(Screen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screen, screen_free)

/* Bytes, as they are. */
void screen_type(Screen *screen, const char *text);
/* Names such as "Ctrl-S Down Enter". */
void screen_press(Screen *screen, const char *keys);
void screen_paste(Screen *screen, const char *text);
/* Pastes @code and presses F5. */
void screen_run(Screen *screen, const char *code);
/* Gives @line at the : prompt. */
void screen_command(Screen *screen, const char *line);
/* Cells count from 0. @button is xterm's: 0 left, 2 right, 64 and 65 the wheel. */
void screen_click(Screen *screen, int button, int row, int column);
void screen_drag(Screen *screen, int row, int column, int to_row, int to_column);
void screen_resize(Screen *screen, int columns, int rows);

/* Each wait fails the test, and prints the screen, if that takes half a minute. */
void screen_wait_for(Screen *screen, const char *text);
void screen_wait_until_gone(Screen *screen, const char *text);
/* The same, within the border whose title starts with @pane, such as "Result". */
void screen_wait_in(Screen *screen, const char *pane, const char *text);
void screen_wait_until_gone_from(Screen *screen, const char *pane, const char *text);
/* For @bytes in all that the program has written. */
void screen_wait_for_output(Screen *screen, const char *bytes);
/* For the cursor to show just after @text. */
void screen_wait_for_cursor(Screen *screen, const char *text);
/*
 * For the whole screen to be as in tests/console/screens/NAME-COLUMNSxROWS.txt, times apart. With
 * REINS_TEST_BLESS set, writes that file instead.
 */
void screen_wait_for_match(Screen *screen, const char *name);
/* 128 plus the signal, if one ended it. */
int screen_wait_for_exit(Screen *screen);

/* These are borrowed, until the next call. A pane that is not there has no text. */
const char *screen_text(Screen *screen);
const char *screen_pane_text(Screen *screen, const char *pane);
const char *screen_output(Screen *screen);

typedef struct {
	int row;
	int column;
} ScreenPlace;
/* Waits for @text, and gives the cell where it starts. */
ScreenPlace screen_find(Screen *screen, const char *text);

typedef struct {
	int foreground; /* of the 256, or -1 for the terminal's own */
	int background;
	gboolean bold;
	gboolean reverse;
} ScreenLook;
ScreenLook screen_look_at(Screen *screen, ScreenPlace place);

int screen_pid(const Screen *screen);
struct termios screen_tty_modes(const Screen *screen);
/* As when the window is closed or the link drops. */
void screen_hang_up(Screen *screen);

/*
 * A tap takes what the program writes, in the emulator's stead. While it returns TRUE it is also
 * called every millisecond, with nothing.
 */
typedef gboolean (*ScreenTap)(const char *bytes, gsize length, gpointer data);
void screen_tap(Screen *screen, ScreenTap tap, gpointer data);
/* For a tap: these pass bytes to the emulator, and to the program. */
void screen_show(Screen *screen, const char *bytes, gsize length);
void screen_send(Screen *screen, const char *text);
/* For anything else. @holds is asked at least every millisecond. */
void screen_wait_until(Screen *screen, gboolean (*holds)(gpointer data), gpointer data,
		       const char *what);
