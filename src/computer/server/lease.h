/* An open lease: its computer and REPL, the queue of its blocks and its idle limit. */
#pragma once

#include "computer/computer.h"
#include "computer/server/errand.h"
#include "computer/server/news.h"

typedef struct ReinsLease ReinsLease;

/* @on_idle is called once the idle limit has passed with no block. */
ReinsLease *reins_lease_open(const ReinsComputerOptions *options, const char *folder,
			     GSourceOnceFunc on_idle, gpointer data, GError **error);
/* Refuses its blocks with @reason, and runs the main loop until their calls have returned. */
void reins_lease_close(ReinsLease *lease, const char *reason);

/* The protocol's account of it, as closed if there is a @reason. The caller frees it. */
cJSON *reins_lease_describe(const ReinsLease *lease, const char *reason);

/* Each answers @request later. */
void reins_lease_exec(ReinsLease *lease, SoupServerMessage *request, const char *code,
		      guint timeout_ms);
void reins_lease_run_errand(ReinsLease *lease, SoupServerMessage *request,
			    const ReinsErrand *errand, const char *argument);

/* Borrowed. */
ReinsNews *reins_lease_news(const ReinsLease *lease);

/* FALSE if no block is running. */
gboolean reins_lease_interrupt(ReinsLease *lease);
