/* The rows between the panes and the status line: a caption, and with no computer a timeline. */
#pragma once

#include "ui/console.h"

/* How many it takes, of a window with @rows. */
int reins_banner_rows(const ReinsConsole *console, int rows);
void reins_banner_draw(ReinsConsole *console);
/* Goes to the block under a press, and returns whether there was one. */
gboolean reins_banner_point(ReinsConsole *console, const ReinsMouse *mouse);
