/*
 * HTTP to Pragma's gateway. These block, on any thread, and send each request once. Their errors
 * are those of failure.h, unless they were cancelled.
 */
#pragma once

#include <gio/gio.h>

#include "base/json.h"
#include "computer/pragma/discovery.h"

/* Whether a gateway is there, and takes the token. The token goes to nothing else. */
gboolean reins_gateway_check(const ReinsGateway *gateway, GError **error);

/*
 * The result of @op, for the caller to free. It has no time limit, since a person may be asked.
 * @fields may be NULL.
 */
cJSON *reins_gateway_call(const ReinsGateway *gateway, const char *op, const cJSON *fields,
			  GCancellable *cancellable, GError **error);
/* The same, for an @op that asks nobody, where nothing could cancel it. It gives up in seconds. */
cJSON *reins_gateway_call_briefly(const ReinsGateway *gateway, const char *op, const cJSON *fields,
				  GError **error);

/* Gets { type: "snapshot" | "delta", payload }, which it takes. */
typedef void (*ReinsEventFunc)(cJSON *event, gpointer data);
/* Follows the activity stream, which has no end but an error. */
void reins_gateway_follow(const ReinsGateway *gateway, ReinsEventFunc on_event, gpointer data,
			  GCancellable *cancellable, GError **error);

/* Whether Pragma takes @caller and reins for one owner of sessions and tasks. */
gboolean reins_gateway_is_us(const ReinsGateway *gateway, const cJSON *caller);
