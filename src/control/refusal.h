/* What an HTTP error means for the user: its cause, the next step, and whether waiting helps. */
#pragma once

#include "base/error.h"
#include "control/http.h"

typedef struct {
	ReinsErrorCode code; /* REINS_ERROR_NO_LEASE or REINS_ERROR_REFUSED */
	char *cause;         /* a sentence */
	char *advice;        /* another */
	char *ending;        /* the protocol's word for why the lease ended, or NULL */
	guint wait;          /* seconds after which the same request may work, or 0 */
} ReinsRefusal;

ReinsRefusal *reins_refusal_new(const ReinsHttpAnswer *answer);
void reins_refusal_free(ReinsRefusal *refusal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsRefusal, reins_refusal_free)
