/* MCP's stdio transport: one JSON message a line. */
#pragma once

#include "base/json.h"

/* Well above the longest block with every character escaped. */
#define REINS_MESSAGE_MAX_BYTES (8 * 1024 * 1024)

typedef struct {
	/* Either @message, which the callback owns, or the @error that reading it gave. */
	void (*received)(cJSON *message, const GError *error, gpointer data);
	void (*ended)(gpointer data);
	gpointer data;
} ReinsTransportListener;

typedef struct ReinsTransport ReinsTransport;

/* Keeps standard output for itself: whatever else is printed there goes to standard error. */
ReinsTransport *reins_transport_new(const ReinsTransportListener *listener);
void reins_transport_free(ReinsTransport *transport);

void reins_transport_stop_reading(ReinsTransport *transport);
/* Takes ownership of @message, and adds its "jsonrpc". */
void reins_transport_send(ReinsTransport *transport, cJSON *message);
