/* The user's terminal: its modes, signals and input. There is one, and it is always given back. */
#pragma once

#include "ui/terminal/input.h"
#include "ui/terminal/probe.h"

typedef enum {
	REINS_TERMINAL_LEARNED,   /* the probe knows more */
	REINS_TERMINAL_DAMAGED,   /* what it showed is gone, and its size may be new */
	REINS_TERMINAL_FOCUSED,   /* after which tmux may have redrawn it */
	REINS_TERMINAL_CAUGHT_UP, /* with one reins_terminal_mark() */
	REINS_TERMINAL_LEAVING,   /* it is about to be lent or given back */
	REINS_TERMINAL_ENDED,     /* it has gone, or a signal asks reins to */
} ReinsTerminalNews;

typedef void (*ReinsTerminalFunc)(ReinsTerminalNews news, gpointer data);
typedef struct ReinsTerminal ReinsTerminal;

/* Starts curses on standard input and output, and asks the probe's questions. */
ReinsTerminal *reins_terminal_open(const ReinsOverride *override, ReinsTerminalFunc tell,
				   gpointer data, GError **error);
void reins_terminal_close(ReinsTerminal *terminal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsTerminal, reins_terminal_close)

const ReinsProbe *reins_terminal_probe(const ReinsTerminal *terminal);
/* The signal that ended it, or 0. */
int reins_terminal_signal(const ReinsTerminal *terminal);
/* When the user last did something, in monotonic time. */
gint64 reins_terminal_used_at(const ReinsTerminal *terminal);
/* The caller's, or NULL if none is waiting. Replies never come this way. */
ReinsEvent *reins_terminal_take_event(ReinsTerminal *terminal);

/* Past curses: whole sequences that leave the cursor and the attributes alone. */
void reins_terminal_write(ReinsTerminal *terminal, const void *bytes, gsize length);

/* A mark asks the terminal to say when it has dealt with all that was written before. */
typedef struct {
	guint sent; /* so also the number of the latest */
	guint answered;
	gint64 sent_at;
	gint64 round_trip; /* the shortest seen, in microseconds; 0 if none was ever answered */
} ReinsMarks;

const ReinsMarks *reins_terminal_marks(const ReinsTerminal *terminal);
void reins_terminal_mark(ReinsTerminal *terminal);
void reins_terminal_give_up_marks(ReinsTerminal *terminal);

void reins_terminal_ring(ReinsTerminal *terminal);
/* Puts @text on the clipboard of the machine where the terminal runs. */
void reins_terminal_copy(ReinsTerminal *terminal, const char *text);

/* Hands it to another program, and takes it back. Nothing may be drawn between the two. */
void reins_terminal_lend(ReinsTerminal *terminal);
void reins_terminal_reclaim(ReinsTerminal *terminal);
/* Returns when the shell brings reins back. */
void reins_terminal_suspend(ReinsTerminal *terminal);
