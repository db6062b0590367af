/* Runs work in a child process, and sees that nothing which it starts outlives it. */
#pragma once

#include <glib.h>

/*
 * Forks, so no thread may be running. The child exits with what @work returns, and is asked to end
 * if this process dies or is asked to. @unneeded_fd, unless -1, is closed here after the fork.
 * Returns the child's exit status, or 0 if asked to end, once every descendant is gone.
 */
int reins_guard(int (*work)(gconstpointer data), gconstpointer data, int unneeded_fd);
