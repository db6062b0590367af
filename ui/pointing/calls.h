/* Pointing instead of typing: from a place in a picture, or a row of an outline, to a call. */
#pragma once

#include "ui/console.h"

/* The pixels of the picture between the console's grab and @release. FALSE if that began off it. */
gboolean reins_pointer_gesture(const ReinsConsole *console, const ReinsMouse *release,
			       ReinsPoint *from, ReinsPoint *to);
/* A click if the points are the same, else a drag. NULL, with the reason said, if there is none. */
char *reins_pointer_call(ReinsConsole *console, ReinsPoint from, ReinsPoint to, ReinsButton button);

/* Each adds its call to the editor, or says why it cannot. */
void reins_point_at_picture(ReinsConsole *console, ReinsPoint from, ReinsPoint to,
			    ReinsButton button);
void reins_point_at_row(ReinsConsole *console, const char *line);
