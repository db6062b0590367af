/* The status line: the computer, its lease, and what is under way. */
#pragma once

#include "ui/console.h"

#define REINS_STATUS_SEPARATOR "  │  "

void reins_status_draw(ReinsConsole *console, int row);
