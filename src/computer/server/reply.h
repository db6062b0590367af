/* Answers to HTTP requests, given at once or after the handler has returned. */
#pragma once

#include <libsoup/soup.h>

#include "base/json.h"
#include "computer/backend.h"

/* Holds @request open until one of the functions below answers it. */
void reins_reply_later(SoupServerMessage *request);

/* Each takes its body. A NULL @json is none. */
void reins_reply_text(SoupServerMessage *request, guint status, GString *json);
void reins_reply(SoupServerMessage *request, guint status, cJSON *body);

/* The protocol's error body, for the caller to send. */
cJSON *reins_error_body(const char *code, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Passes on a failure of @backend's, with a status that no client tries again. */
void reins_reply_failure(SoupServerMessage *request, const ReinsBackend *backend,
			 const GError *error);
/* 410 for a lease that ended for @reason, or 404 if that is NULL because there never was one. */
void reins_reply_no_lease(SoupServerMessage *request, const char *reason);
