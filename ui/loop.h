/* The console's loop: events in, frames out. A dialog runs it too, until it has an answer. */
#pragma once

#include "ui/console.h"

/* Takes events and posted commands until the console is leaving. */
void reins_loop_serve(ReinsConsole *console);
/* Runs the main loop until there is an event. NULL once the console is leaving. */
ReinsEvent *reins_loop_next_event(ReinsConsole *console);
/* Draws if need be, or else waits for something to happen. Events stay queued. */
void reins_loop_turn(ReinsConsole *console);
/* Shows @message until @over is set, or the user presses Esc or Ctrl-C. */
void reins_loop_await(ReinsConsole *console, const char *message, const gboolean *over);
