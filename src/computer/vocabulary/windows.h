#pragma once

#include "computer/call.h"

/* How a list gives each window. */
typedef enum {
	REINS_AS_WINDOW,
	REINS_AS_APP,
	REINS_AS_FIELDS, /* a plain object */
} ReinsWindowForm;

/* For any of machine's calls that list windows: the form that it gives, and the ones it wants. */
ReinsWindowForm reins_call_window_form(const ReinsCall *call);
gboolean reins_call_wants_window(const ReinsCall *call, const char *title, double pid,
				 gboolean focused);
