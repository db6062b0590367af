/* The bottom row: the keys that matter most where the user is. */
#pragma once

#include "ui/console.h"

void reins_keybar_draw(ReinsConsole *console);
/* The command that is offered at that cell, or NULL. */
const ReinsBinding *reins_keybar_binding_at(const ReinsConsole *console, int row, int column);
