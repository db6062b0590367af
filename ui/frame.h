/* One frame: the panes, the bars and any dialog as text, and then the picture. */
#pragma once

#include "ui/console.h"

void reins_frame_draw(ReinsConsole *console);
/* Nothing that was drawn can be counted on to be there. */
void reins_frame_start_afresh(ReinsConsole *console);

/* Blanks the bottom @rows for a message or a prompt, and moves the status line above them. */
ReinsBox reins_frame_take_foot(ReinsConsole *console, int rows);
/* Takes as many rows as @text needs, and writes it there. */
void reins_frame_draw_message(ReinsConsole *console, ReinsRole role, const char *text);
