/* From a key, a click or a typed line to the command that it means. */
#pragma once

#include "ui/console.h"

void reins_dispatch_event(ReinsConsole *console, const ReinsEvent *event);
/* @line is a command's name and its argument, or !command. */
void reins_dispatch_line(ReinsConsole *console, const char *line);
/* Reads a line at the prompt, which starts as @initial, and dispatches it. */
void reins_dispatch_prompt(ReinsConsole *console, const char *initial);
