/* Where Pragma's gateway is, and who reins is to it. */
#pragma once

#include <glib.h>

typedef struct ReinsGateway {
	char *url;      /* http:// and a loopback address, with no path */
	char *token;    /* the local one */
	char *tab;      /* of Pragma's terminal that reins runs in, or NULL */
	char *worktree; /* likewise */
} ReinsGateway;

/* From the environment, and from gateway.json for whatever that lacks. Nothing is sent. */
ReinsGateway *reins_gateway_discover(GError **error);
void reins_gateway_free(ReinsGateway *gateway);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsGateway, reins_gateway_free)
