/* A JSON-RPC request from the agent's host, until it is answered. */
#pragma once

#include "mcp/transport.h"

#define REINS_META(name) "io.modelcontextprotocol/" name

typedef enum {
	REINS_RPC_PARSE_ERROR = -32700,
	REINS_RPC_INVALID_REQUEST = -32600,
	REINS_RPC_METHOD_NOT_FOUND = -32601,
	REINS_RPC_INVALID_PARAMS = -32602,
	REINS_RPC_RESOURCE_NOT_FOUND = -32002,
	REINS_RPC_UNSUPPORTED_VERSION = -32022,
} ReinsRpcError;

/* The far end of the transport. */
typedef struct {
	ReinsTransport *transport;
	GQueue pending; /* of ReinsRequest */
} ReinsHost;

typedef struct {
	ReinsHost *host;
	GList link;
	cJSON *message;
	const cJSON *id; /* NULL unless it is a string or a number */
	const cJSON *params;
	const cJSON *meta;
	gboolean stateless; /* by revision 2026-07-28, which has no handshake */
	gboolean cancelled; /* so nothing more is sent for it */
	const char *status; /* a static sentence, for reports of progress */
	guint progress;
	guint progress_timer;
} ReinsRequest;

/* Takes ownership of @message, which may be NULL or malformed. */
ReinsRequest *reins_request_new(ReinsHost *host, cJSON *message);
/* Sends @status every second from now on, if the request asked for progress. */
void reins_request_report(ReinsRequest *request, const char *status);

/* Each of these frees @request, and takes ownership of the JSON. @data may be NULL. */
void reins_request_answer(ReinsRequest *request, cJSON *result);
G_GNUC_PRINTF(4, 5)
void reins_request_reject(ReinsRequest *request, ReinsRpcError code, cJSON *data,
			  const char *format, ...);
void reins_request_free(ReinsRequest *request);

/* The server's name and version. */
cJSON *reins_server_info(void);
