#pragma once

#include "computer/call.h"

/* Whether the call's "title" fits a window. Every window is wanted by a call that has none. */
gboolean reins_call_wants_window(const ReinsCall *call, const char *title, double pid);
