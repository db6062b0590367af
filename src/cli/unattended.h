/* A session that a command waits on: it tells on stderr, and Ctrl-C interrupts it. */
#pragma once

#include "cli/command.h"
#include "session/session.h"

typedef struct {
	ReinsSession *session;
	guint interruptions;
	gboolean said_opening;
	guint signals[2];
} ReinsUnattended;

/* Starts to open the lease. Takes ownership of @writer, which may be NULL. */
void reins_unattended_start(ReinsUnattended *run, ReinsClient *client, const char *machine,
			    ReinsWriter *writer);
void reins_unattended_clear(ReinsUnattended *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsUnattended, reins_unattended_clear)

/* Returns once nothing is on its way. */
void reins_unattended_settle(const ReinsUnattended *run);
/* Releases the lease, if it is open. Returns @status unless that fails. */
ReinsExit reins_unattended_close(const ReinsUnattended *run, ReinsExit status);
