/* Who serves the control protocol, and what it takes to be let in. */
#pragma once

#include <glib.h>

typedef enum {
	REINS_ENDPOINT_SAI,
	REINS_ENDPOINT_LOCAL,
	REINS_ENDPOINT_SSH,
	REINS_ENDPOINT_PRAGMA,
} ReinsEndpointKind;

typedef struct {
	ReinsEndpointKind kind;
	char *url;         /* with no slash at its end */
	gboolean loopback; /* so that no proxy may stand between */
	char *key;         /* Sai only */
	char *host;        /* SSH only */
	GStrv options;     /* for reins-computer, should it need starting */
} ReinsEndpoint;

/* @url may be NULL. Refuses one that would carry @key across a network unencrypted. */
ReinsEndpoint *reins_endpoint_new_sai(const char *url, const char *key, GError **error);
/* reins-computer, on @host or, if that is NULL, here. Takes ownership of @options. */
ReinsEndpoint *reins_endpoint_new_computer(const char *host, GStrv options);
/* reins-computer here, with Pragma's gateway as its driver. */
ReinsEndpoint *reins_endpoint_new_pragma(void);
void reins_endpoint_free(ReinsEndpoint *endpoint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsEndpoint, reins_endpoint_free)

/* How a message refers to it. Borrowed. */
const char *reins_endpoint_name(const ReinsEndpoint *endpoint);
