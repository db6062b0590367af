/* The mouse. A point that is off the screen is an error. */
#pragma once

#include "computer/desktop/desktop.h"
#include "computer/desktop/keys.h"
#include "computer/geometry.h"

typedef enum {
	REINS_BUTTON_LEFT = 1,
	REINS_BUTTON_MIDDLE,
	REINS_BUTTON_RIGHT,
} ReinsButton;

/* What the pointer does to an element. */
typedef struct {
	ReinsButton button;
	int clicks; /* 0 only moves there */
	ReinsModifiers modifiers;
	ReinsPoint side; /* as for reins_rect_side() */
} ReinsGesture;

#define REINS_CLICKS(count)                                                                        \
	(&(const ReinsGesture){ .button = REINS_BUTTON_LEFT, .clicks = (count) })

/* The button called "right" or "middle", and otherwise the left one. */
ReinsButton reins_button_named(const char *name);

gboolean reins_pointer_move(ReinsDesktop *desktop, ReinsPoint to, GError **error);
gboolean reins_pointer_perform(ReinsDesktop *desktop, ReinsPoint at, const ReinsGesture *gesture,
			       GError **error);
/* The window @receiver, unless it is 0, is raised once the drag has begun. */
gboolean reins_pointer_drag(ReinsDesktop *desktop, ReinsPoint from, ReinsPoint to, guint32 receiver,
			    GError **error);
/* Turns the wheel by about @across and @down pixels, and by at least a notch for any but 0. */
gboolean reins_pointer_scroll(ReinsDesktop *desktop, int across, int down, GError **error);
ReinsPoint reins_pointer_position(ReinsDesktop *desktop);
