/* The driver of a lease whose computer is behind Pragma's gateway. Any thread may use it. */
#pragma once

#include "computer/call.h"

/* Fails unless the gateway is there and takes the token. The rest need this to have worked. */
gboolean reins_pragma_start(ReinsComputer *computer, GError **error);
/* Sends end, which also cancels an unfinished task. */
void reins_pragma_end(ReinsComputer *computer);

/*
 * The result of @op, for the caller to free. @fields may be NULL. An action that is cancelled on
 * its way could still be approved and run, so the session is then ended, and the logs say so.
 */
cJSON *reins_pragma_call(ReinsCall *call, const char *op, const cJSON *fields, GError **error);
/* The unfinished task, as it is once cancelled. NULL without @error set if there is none. */
cJSON *reins_pragma_cancel_task(ReinsComputer *computer, GCancellable *cancellable, GError **error);

/* Where the latest action went. */
typedef struct {
	char *app; /* or NULL, if there has been none */
	gboolean has_point;
	double x;
	double y;
} ReinsAim;

ReinsAim reins_pragma_aim(ReinsComputer *computer);
void reins_aim_clear(ReinsAim *aim);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsAim, reins_aim_clear)
