/* What the calls that look at the screen share with the other vocabularies. */
#pragma once

#include "computer/call.h"
#include "computer/geometry.h"

/* Where @concept is, given the call's "app" and "mode". An error if it is nowhere. */
gboolean reins_ground(ReinsCall *call, const char *concept, ReinsPoint *point, GError **error);
