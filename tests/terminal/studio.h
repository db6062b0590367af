/* A real terminal on an X server of its own, to be typed at and photographed. */
#pragma once

#include "picture/image.h"
#include "tests/support/sandbox.h"

/* Each is followed by the program to run. They write in white on black, at the top left. */
#define STUDIO_PLAIN_XTERM                                                                         \
	"xterm -tn xterm-256color -fa 'DejaVu Sans Mono' -fs 10 -fg white -bg black "              \
	"-geometry 130x36+0+0 -xrm '*metaSendsEscape: true' "
#define STUDIO_XTERM STUDIO_PLAIN_XTERM "-ti vt340 -e "
#define STUDIO_MLTERM                                                                              \
	"mlterm --sb=false -y xterm-256color -f white -b black --fontsize 14 "                     \
	"--deffont 'DejaVu Sans Mono' --geometry 130x36+0+0 -e "
#define STUDIO_KITTY                                                                               \
	"env LIBGL_ALWAYS_SOFTWARE=1 kitty -o font_size=10 -o remember_window_size=no "            \
	"-o initial_window_width=130c -o initial_window_height=36c -o cursor_blink_interval=0 "

typedef struct Studio Studio;

/* Runs @command, split as a shell would, and returns once it has drawn something. */
Studio *studio_open(Sandbox *sandbox, const char *command);
void studio_close(Studio *studio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Studio, studio_close)

/* Runs xdotool. Keys go to the window under the pointer. */
G_GNUC_PRINTF(2, 3) void studio_do(Studio *studio, const char *format, ...);

/* What is wrong with @photo, or NULL. */
typedef const char *(*StudioCritic)(const ReinsImage *photo, gpointer data);
/*
 * Takes photographs until one satisfies @critic, and returns it, borrowed until the next call.
 * After half a minute the test fails, and names the file that has the last one.
 */
const ReinsImage *studio_wait(Studio *studio, StudioCritic critic, gpointer data);

/* The least rectangle around the pixels that have about one of @count @colours. */
ReinsRect photo_find(const ReinsImage *photo, const guint8 (*colours)[4], int count);
gboolean pixel_is_like(const guint8 *pixel, const guint8 colour[4]);
