/* Behind an App or a Window is Pragma's Window, as JSON. */
#pragma once

#include "computer/call.h"

/* The fields that select the app of the handle that was called. */
cJSON *reins_pragma_app_fields(const ReinsCall *call);
