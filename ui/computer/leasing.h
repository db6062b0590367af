/* The console's side of the lease: following it, and letting it go. */
#pragma once

#include "ui/console.h"

/* Takes ownership of @writer, which may be NULL. */
void reins_leasing_start(ReinsConsole *console, ReinsWriter *writer);
void reins_leasing_stop(ReinsConsole *console);
/* Lets the computer go once nobody has pressed a key for too long. */
void reins_leasing_tick(ReinsConsole *console);

/* Whether a lease is open or on its way. If not, says why. */
gboolean reins_leasing_can_run(ReinsConsole *console);
