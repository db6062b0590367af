/* The one route that Sai lacks: a look at the screen that is no block and disturbs none. */
#pragma once

#include "computer/computer.h"
#include "computer/server/reply.h"

/*
 * Answers @request later, without the picture if its hash is @known_hash. *@running is one higher
 * for as long as @computer is in use.
 */
void reins_screen_send(SoupServerMessage *request, ReinsComputer *computer, const char *known_hash,
		       GCancellable *cancellable, guint *running);
