/* Why reins could not do a job. A block that throws is a result to show, not one of these. */
#pragma once

#include <glib.h>

#define REINS_ERROR (reins_error_quark())

typedef enum {
	REINS_ERROR_INVALID,         /* wrong usage, or input that cannot be read */
	REINS_ERROR_FAILED,          /* a call on the computer did not work */
	REINS_ERROR_UNREACHABLE,     /* the request never left */
	REINS_ERROR_UNKNOWN_OUTCOME, /* it left, and no usable answer came */
	REINS_ERROR_REFUSED,         /* the computer or its service said no */
	REINS_ERROR_NO_LEASE,        /* none was opened, or it has ended */
} ReinsErrorCode;

GQuark reins_error_quark(void);
