/* What can be done in an app, with the real pointer and keyboard. Refs are its newest snapshot's.
 */
#pragma once

#include "computer/desktop/pointer.h"
#include "computer/native/app.h"

gboolean reins_app_point(const ReinsApp *app, const char *ref, const ReinsGesture *gesture,
			 GError **error);
gboolean reins_app_drag(const ReinsApp *app, const char *from, const char *to, GError **error);
gboolean reins_app_reveal(const ReinsApp *app, const char *ref, GError **error);

/* Each does nothing to an element that is so already. */
gboolean reins_app_check(const ReinsApp *app, const char *ref, GError **error);
gboolean reins_app_select(const ReinsApp *app, const char *ref, GError **error);
gboolean reins_app_focus(const ReinsApp *app, const char *ref, GError **error);

/* At the caret of a field that has the focus, and at the end of any other. */
gboolean reins_app_type(const ReinsApp *app, const char *ref, const char *text, gboolean clear,
			GError **error);
/* @chord is a key, or one with modifiers such as "Control+s". */
gboolean reins_app_press(const ReinsApp *app, const char *chord, GError **error);
