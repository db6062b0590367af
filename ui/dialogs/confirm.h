/* Questions that take a yes or a no. Any key but y is a no. */
#pragma once

#include "ui/console.h"

gboolean reins_confirm(ReinsConsole *console, const char *question);
/* Asks only if something is at @path. */
gboolean reins_confirm_replacing(ReinsConsole *console, const char *path);
