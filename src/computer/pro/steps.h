/*
 * Input to the frontmost window, from the real keyboard and pointer. Each step returns once the
 * window has dealt with it, because a script takes the next at once.
 */
#pragma once

#include "computer/call.h"
#include "computer/desktop/pointer.h"

gboolean reins_step_open(ReinsCall *call, const char *app, const char *url, gboolean loaded,
			 GError **error);
gboolean reins_step_type(ReinsCall *call, const char *text, gboolean with_return, GError **error);
/* Command is Control here, and the names "esc" and "del" will do. */
gboolean reins_step_press(ReinsCall *call, const char *name, ReinsModifiers modifiers,
			  GError **error);
gboolean reins_step_point(ReinsCall *call, ReinsPoint at, const ReinsGesture *gesture,
			  GError **error);
/* Under the pointer, or in the middle of the window if the pointer is elsewhere. */
gboolean reins_step_scroll(ReinsCall *call, ReinsPoint step, GError **error);

/* Returns once the window has answered the input so far and, if asked, its page has @loaded. */
gboolean reins_step_finish(ReinsCall *call, gboolean loaded, GError **error);
