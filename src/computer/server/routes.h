/* What the server's two halves share: routes.c answers requests, server.c starts and ends. */
#pragma once

#include "computer/server/lease.h"
#include "computer/server/server.h"

typedef struct {
	const ReinsServerOptions *options;
	ReinsLease *lease;  /* NULL unless it is open */
	cJSON *last_lease;  /* how the one before ended; NULL if there was none */
	const char *ending; /* why the server is to end, as the protocol's reason for a lease */
	GQueue closers;     /* requests to answer once it has */
	guint unanswered;
	guint quiet_timer;
} ReinsServer;

gboolean reins_server_open_lease(ReinsServer *server, GError **error);
void reins_routes_answer(ReinsServer *server, SoupServerMessage *message, GHashTable *query);
