/* Keys and tokens: where they come from, where they may go, and keeping them out of answers. */
#pragma once

#include <glib.h>

/* The variable @name without the space around it, for the caller to free. NULL if it is blank. */
char *reins_variable_trimmed(const char *name);

/* Refuses a @credential that could not go in a header. The message calls it @name. */
gboolean reins_credential_check(const char *credential, const char *name, GError **error);

/* A copy of @bytes with @mask wherever they quote @credential, which may be NULL. */
GString *reins_credential_mask(const char *credential, const char *mask, const char *bytes,
			       gsize length);

/* Whether what is sent to @host stays on this machine. */
gboolean reins_host_is_loopback(const char *host);
