/* Keys, sent to whatever has the focus. */
#pragma once

#include "computer/desktop/desktop.h"
#include "computer/desktop/keys.h"

/* Types any Unicode. Text with a character that no key can type is refused whole. */
gboolean reins_keyboard_type(ReinsDesktop *desktop, const char *text, GError **error);
gboolean reins_keyboard_press(ReinsDesktop *desktop, const ReinsKey *key, ReinsModifiers modifiers,
			      GError **error);
/* Puts @modifiers down, for a click, or lets them up again. */
void reins_keyboard_hold(ReinsDesktop *desktop, ReinsModifiers modifiers, gboolean down);
