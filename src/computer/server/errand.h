/* Requests that are no blocks and disturb none, but wait for a driver: each has a thread. */
#pragma once

#include "computer/computer.h"
#include "computer/server/reply.h"

typedef struct {
	/* The answer's JSON. @argument may be NULL. */
	GString *(*run)(ReinsComputer *computer, const char *argument, GCancellable *cancellable,
			GError **error);
	guint failure_status;
	const char *failure_code;
} ReinsErrand;

/* The screen, without the picture if its hash is the argument. */
extern const ReinsErrand reins_screen_errand;
extern const ReinsErrand reins_cancel_task_errand;

/* Answers @request later. *@running is one higher for as long as @computer is in use. */
void reins_errand_start(const ReinsErrand *errand, const char *argument, SoupServerMessage *request,
			ReinsComputer *computer, GCancellable *cancellable, guint *running);
