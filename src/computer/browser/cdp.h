/* The Chrome DevTools Protocol over a pipe: JSON messages, each ended by a NUL. For any thread. */
#pragma once

#include <gio/gio.h>

#include "base/json.h"

/* The browser answered a command with an error of its own. */
#define REINS_CDP_REFUSAL (reins_cdp_refusal_quark())
GQuark reins_cdp_refusal_quark(void);

typedef struct ReinsCdp ReinsCdp;
typedef struct ReinsCdpRequest ReinsCdpRequest;

/* Runs on the connection's own thread, with its lock held. @session is NULL for the browser's. */
typedef void (*ReinsCdpListener)(gpointer data, const char *session, const char *event,
				 const cJSON *parameters);

/* Takes the socket @fd. Nothing is heard until reins_cdp_listen(). */
ReinsCdp *reins_cdp_new(int fd);
void reins_cdp_listen(ReinsCdp *cdp, ReinsCdpListener listener, gpointer data);
void reins_cdp_hang_up(ReinsCdp *cdp);
void reins_cdp_free(ReinsCdp *cdp);
gboolean reins_cdp_check_open(ReinsCdp *cdp, GError **error);

/* Guards whatever the listener changes. Only the calls that say so may be made with it held. */
GMutexLocker *reins_cdp_lock(ReinsCdp *cdp);

/* In these, @format gives the members of the command's parameters, or is NULL. */

/* Sends a command whose answer is of no interest. The lock may be held. */
void reins_cdp_post(ReinsCdp *cdp, const char *session, const char *method, const char *format, ...)
	G_GNUC_PRINTF(4, 5);
ReinsCdpRequest *reins_cdp_send(ReinsCdp *cdp, const char *session, const char *method,
				const char *format, ...) G_GNUC_PRINTF(4, 5);
/* Frees @request, and returns its result for the caller to free. */
cJSON *reins_cdp_finish(ReinsCdpRequest *request, gint64 deadline, GCancellable *cancellable,
			GError **error);
/* Fails the requests that @session will never answer. The lock must be held. */
void reins_cdp_abandon(ReinsCdp *cdp, const char *session, const char *reason);

#define REINS_NEVER G_MAXINT64

/* With the lock held: the monotonic time at which a wait is over, unless an event moves it. */
typedef gint64 (*ReinsCdpDue)(gconstpointer data);
/* The error is G_IO_ERROR_TIMED_OUT if @deadline comes first. */
gboolean reins_cdp_await(ReinsCdp *cdp, ReinsCdpDue due, gconstpointer data, gint64 deadline,
			 GCancellable *cancellable, GError **error);
