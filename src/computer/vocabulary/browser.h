/* What machine.browser shares with the other vocabularies. */
#pragma once

#include "computer/browser/page.h"
#include "computer/call.h"
#include "computer/desktop/windows.h"

/* A reference to a new tab that has loaded @url, or is on its way there unless @loaded. */
ReinsTab *reins_open_url(ReinsCall *call, const char *url, gboolean loaded, GError **error);
/* As reins_app_open(), but any name for a browser means the computer's own. */
ReinsWindow *reins_open_app(ReinsCall *call, const char *name, GError **error);
/* Puts what has happened in @tab by itself, such as a dialog, into the block's logs. */
void reins_log_news(ReinsCall *call, ReinsTab *tab);
