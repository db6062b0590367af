/* The page that the browser shows on the screen. */
#pragma once

#include "computer/desktop/windows.h"

/*
 * Where on the screen the element most like @words is. FALSE unless @window is the browser's and
 * shows such an element. Starts nothing, and scrolls nothing.
 */
gboolean reins_front_page_locate(ReinsComputer *computer, const ReinsWindow *window,
				 const char *words, GCancellable *cancellable, ReinsPoint *point);
