/* Signals, brought to the main loop; and a terminal put right when one is fatal. */
#pragma once

#include <glib.h>

typedef void (*ReinsSignalFunc)(int number, gpointer data);

/* Call before curses starts, which then keeps its own handlers out of the way. */
void reins_signals_catch(ReinsSignalFunc handle, gpointer data);
void reins_signals_release(void);

/* On a crash, writes @farewell and restores the tty modes of the time of reins_signals_catch(). */
void reins_signals_set_farewell(const char *farewell);
/* Stops the job, as Ctrl-Z does for a program that does not catch it. */
void reins_signals_stop(void);
