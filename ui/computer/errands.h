/* The session's errands, one at a time, with their progress in the status line. */
#pragma once

#include "ui/console.h"

void reins_errands_capture(ReinsConsole *console);
void reins_errands_get(ReinsConsole *console, const char *remote, const char *path);
void reins_errands_put(ReinsConsole *console, const char *path, const char *remote,
		       gboolean replace);
