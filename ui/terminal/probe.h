/* What the terminal has said of itself, and the graphics that follow from it. */
#pragma once

#include "picture/painter.h"

/* A terminal that does not know these may print them, so clear it afterwards. */
const char *reins_probe_questions(void);
/* Those whose answers change with the window or the font. */
#define REINS_PROBE_SIZE_QUESTIONS "\033[?2;1;0S\033[16t"
/* What to ask of "tmux display -p". */
#define REINS_PROBE_TMUX_FORMAT                                                                    \
	"#{client_termfeatures}|#{allow-passthrough}|#{client_cell_width}|"                        \
	"#{client_cell_height}|#{pane_left}|#{pane_top}|#{status-position}|#{status}|"             \
	"#{focus-events}|#{client_termtype}"

/* What the user has laid down. */
typedef struct {
	gboolean graphics_given;
	ReinsGraphics graphics;
	ReinsSize cell; /* or zeros */
} ReinsOverride;

typedef struct {
	ReinsOverride override;
	gboolean utf8;
	int colours; /* of text */

	gboolean answered; /* the last question, and so all that it will */
	char name[48];
	gboolean claims_sixel;
	gboolean kitty;
	gboolean true_colour;
	gboolean pixel_mouse;
	int registers;
	ReinsSize largest;
	ReinsSize cell;           /* as it answered */
	ReinsSize cell_of_window; /* as the kernel has it */

	struct {
		gboolean answered;
		gboolean outer_sixel;
		gboolean outer_xterm;
		gboolean passthrough;
		gboolean focus_events;
		ReinsSize cell;
		int left;
		int top;
	} tmux;
} ReinsProbe;

/* @reply is the text of a reply event. */
void reins_probe_hear(ReinsProbe *probe, const char *reply);
void reins_probe_hear_tmux(ReinsProbe *probe, const char *answer);

typedef struct {
	ReinsGraphics graphics;
	const char *reason;
	const char *advice; /* how to get better, or NULL */
	ReinsSize cell;
	gboolean cell_guessed;
	gboolean passthrough;
	gboolean needs_own_rows;    /* text anywhere on a row deletes the picture */
	gboolean keeps_one_picture; /* a redraw may lose all but the last that was sent */
} ReinsVerdict;

ReinsVerdict reins_probe_verdict(const ReinsProbe *probe);
/* For a picture in these cells, within the terminal's limits. */
ReinsCanvas reins_probe_canvas(const ReinsProbe *probe, int row, int column, int rows, int columns);
