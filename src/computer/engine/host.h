/* The "host" object: all that the engine's JavaScript can ask of C. host.d.ts describes it. */
#pragma once

#include "computer/engine/mailbox.h"
#include "computer/engine/values.h"

/* There is one in a process. */
JSObjectRef reins_host_new(JSContextRef context, ReinsMailbox *mailbox);
/* Whether running JavaScript is to be ended. Ends the process if that has grown too large. */
gboolean reins_host_must_stop(void);
