/* What the calls that look at the screen share with the other vocabularies. */
#pragma once

#include "computer/call.h"
#include "computer/desktop/geometry.h"

/* Where the call's "concept" is, given its "app" and "mode". An error if it is nowhere. */
gboolean reins_ground(ReinsCall *call, ReinsPoint *point, GError **error);
