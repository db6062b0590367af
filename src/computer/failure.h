/* Errors of a service behind a backend. A block gets their members beside the message. */
#pragma once

#include "base/json.h"

/* Takes @failure, which is the service's { code, message, retryable, hint?, details? }. */
void reins_failure_take(GError **error, cJSON *failure);
/* One of reins's own, which is not retryable. @hint may be NULL. */
void reins_failure_set(GError **error, const char *code, const char *hint, const char *format, ...)
	G_GNUC_PRINTF(4, 5);

/* Borrowed. NULL for any other error. */
const cJSON *reins_failure_of(const GError *error);
/* Whether @error, which may be NULL, is a failure with one of the @codes, which end with NULL. */
gboolean reins_failure_is_among(const GError *error, const char *const *codes);
