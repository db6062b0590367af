/* The page that the browser shows on the screen. None of this starts a browser. */
#pragma once

#include "computer/browser/page.h"
#include "computer/desktop/windows.h"

/* A reference to the tab that @window shows; NULL if none does, or it is silent for @seconds. */
ReinsTab *reins_front_tab(ReinsComputer *computer, const ReinsWindow *window, double seconds,
			  GCancellable *cancellable);
/* Where @page is, or would be, in its @window. */
gboolean reins_front_viewport(const ReinsPage *page, const ReinsWindow *window,
			      ReinsTabViewport *viewport, GError **error);
/* The browser's topmost window once it has one, with the focus, for the caller to free. */
ReinsWindow *reins_front_raise(ReinsComputer *computer, const ReinsBrowser *browser,
			       GCancellable *cancellable, GError **error);
