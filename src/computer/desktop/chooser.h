/* GTK's file chooser, in which Enter after a typed name does not simply choose the file. */
#pragma once

#include "computer/desktop/desktop.h"

/*
 * For when Enter is to follow typed text. If a chooser has the focus, waits until it is ready for
 * the key. TRUE if the key must be left out: the name has been accepted another way or, with
 * @error set, is of no file that could be uploaded.
 */
gboolean reins_chooser_take_enter(ReinsDesktop *desktop, GError **error);
