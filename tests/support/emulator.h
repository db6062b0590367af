/* What the files behind screen.h share: the program's pty, and the emulator at its other end. */
#pragma once

#include <vterm.h>

#include "tests/support/screen.h"

#define PATIENCE_MS 30000

struct Screen {
	VTerm *vterm;
	int master;
	int pid;
	int process; /* readable once it has ended */
	GString *unsent;
	GString *output;
	GString *text;
	ScreenTap tap;
	gpointer tap_data;
	gboolean tap_is_behind;
};

/* Passes bytes both ways. FALSE if nothing came in that time, or nothing more can. */
gboolean screen_exchange(Screen *screen, gint64 milliseconds);
