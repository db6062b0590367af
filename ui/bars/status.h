/* The status line: the computer, its lease, and what is under way. */
#pragma once

#include "ui/console.h"

void reins_status_draw(ReinsConsole *console, int row);
