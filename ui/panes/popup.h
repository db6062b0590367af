/* The completions on offer, beside the editor's cursor. */
#pragma once

#include "ui/console.h"

/* Call once the panes are drawn. */
void reins_popup_draw(ReinsConsole *console);
