/* What machine.browser shares with the other vocabularies. */
#pragma once

#include "computer/browser/page.h"
#include "computer/call.h"

/* A reference to a new tab that has loaded the call's "url". */
ReinsTab *reins_open_url(ReinsCall *call, GError **error);
/* Puts what has happened in @tab by itself, such as a dialog, into the block's logs. */
void reins_log_news(ReinsCall *call, ReinsTab *tab);
