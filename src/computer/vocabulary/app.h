/* What Apps and Windows share with the other vocabularies. */
#pragma once

#include "computer/call.h"
#include "computer/native/app.h"

/* The window behind the handle @object, an App or a Window, as @call has it. */
#define REINS_APP(call, object)                                                                    \
	(&(const ReinsApp){ GPOINTER_TO_UINT(object), (call)->computer, (call)->cancellable })
