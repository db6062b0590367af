/* The mouse. A point that is off the screen is an error. */
#pragma once

#include "computer/desktop/desktop.h"
#include "computer/desktop/geometry.h"

typedef enum {
	REINS_BUTTON_LEFT = 1,
	REINS_BUTTON_MIDDLE,
	REINS_BUTTON_RIGHT,
} ReinsButton;

gboolean reins_pointer_move(ReinsDesktop *desktop, ReinsPoint to, GError **error);
gboolean reins_pointer_click(ReinsDesktop *desktop, ReinsPoint at, ReinsButton button, int count,
			     GError **error);
gboolean reins_pointer_drag(ReinsDesktop *desktop, ReinsPoint from, ReinsPoint to, GError **error);
/* Turns the wheel by about @across and @down pixels, and by at least a notch for any but 0. */
gboolean reins_pointer_scroll(ReinsDesktop *desktop, int across, int down, GError **error);
ReinsPoint reins_pointer_position(ReinsDesktop *desktop);
