/* Starting Chromium on the desktop, with a profile that lasts as long as the lease. */
#pragma once

#include "computer/computer.h"

/* *@channel gets the socket that carries its DevTools protocol. */
GSubprocess *reins_browser_launch(ReinsComputer *computer, int *channel, GCancellable *cancellable,
				  GError **error);
/* Why it ended, in its own words. The caller frees it. */
char *reins_browser_last_words(ReinsComputer *computer);
