/* A lease and the blocks run on it, one at a time and in order. Every front end goes through it. */
#pragma once

#include "block/block.h"
#include "block/secrets.h"
#include "session/lease.h"
#include "session/recorder.h"

typedef struct ReinsSession ReinsSession;
typedef void (*ReinsBlockFunc)(ReinsBlock *block, gpointer data);

/* @client is borrowed. Freeing a session drops its queue and leaves the lease open. */
ReinsSession *reins_session_new(ReinsClient *client, gboolean attended,
				const ReinsListener *listener, gpointer data);
void reins_session_free(ReinsSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsSession, reins_session_free)

/* Takes ownership of @writer, which may be NULL. Call it before any block is run. */
void reins_session_record(ReinsSession *session, ReinsWriter *writer);
ReinsRecorder *reins_session_recorder(ReinsSession *session);
/* @code as it may be written down, with no secret in it. The caller frees it. */
char *reins_session_conceal(const ReinsSession *session, const char *code);

const ReinsLease *reins_session_lease(const ReinsSession *session);
void reins_session_open(ReinsSession *session, const char *wanted);
void reins_session_join(ReinsSession *session, const char *wanted);
/* Interrupts first. */
void reins_session_close(ReinsSession *session);

/*
 * Queues @block until the lease is open and those before it are over. @done, which may be NULL, is
 * called once it is over itself: at once, if no lease is open or on its way, or it lacks a secret
 * (see reins_secrets_gather). By then it is recorded, with no secret in its code or response.
 */
void reins_session_run(ReinsSession *session, ReinsBlock *block, ReinsBlockFunc done,
		       gpointer data);
/* Stops the running block and drops the queue. */
void reins_session_interrupt(ReinsSession *session);

/* These overlook background blocks. */
const ReinsBlock *reins_session_running(const ReinsSession *session);
guint reins_session_queued(const ReinsSession *session);
gboolean reins_session_is_busy(const ReinsSession *session);
/* Whether no block or interrupt at all is on its way. */
gboolean reins_session_is_settled(const ReinsSession *session);
