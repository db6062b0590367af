/* Drive mode: clicks, wheel and keys go to the computer at once, as ordinary blocks. */
#pragma once

#include "ui/console.h"

/* Returns when its key is pressed again, with the blocks as a script in the editor. */
void reins_drive(ReinsConsole *console);
ReinsKey reins_drive_exit_key(const ReinsConsole *console);
