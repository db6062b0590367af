/* HTTP to one endpoint: libcurl's multi interface on the GLib main loop. */
#pragma once

#include "control/endpoint.h"

#define REINS_ANSWER_MAX_BYTES (64 * 1024 * 1024)

typedef struct {
	const char *method;
	const char *path;
	const char *json; /* the body, or NULL */
	guint timeout_ms;
	gboolean repeatable; /* may go again if a reused connection turns out to be dead */
} ReinsHttpRequest;

typedef struct {
	long status;
	guint retry_after; /* seconds, or 0 */
	const char *body;
	gsize length;
} ReinsHttpAnswer;

/* Either @answer, or @error: REINS_ERROR_UNREACHABLE or REINS_ERROR_UNKNOWN_OUTCOME. */
typedef void (*ReinsHttpDone)(const ReinsHttpAnswer *answer, const GError *error, gpointer data);

typedef struct ReinsHttp ReinsHttp;
typedef struct ReinsTransfer ReinsTransfer;

/* @endpoint must outlive the result, and every transfer must have ended before it is freed. */
ReinsHttp *reins_http_new(const ReinsEndpoint *endpoint);
void reins_http_free(ReinsHttp *http);
void reins_http_forbid_prompts(ReinsHttp *http);

/* Unless the result is NULL, calls @done once, from the main loop, if it is not abandoned. */
ReinsTransfer *reins_http_send(ReinsHttp *http, const ReinsHttpRequest *request, ReinsHttpDone done,
			       gpointer data, GError **error);
void reins_http_abandon(ReinsTransfer *transfer);
