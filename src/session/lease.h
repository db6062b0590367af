/* The hold on one computer: finding or opening it, keeping it alive, and letting it go. */
#pragma once

#include "block/secrets.h"
#include "control/client.h"
#include "control/machine.h"
#include "control/protocol.h"

/* Only a block counts as activity, and only a block proves that a lease is alive. */
#define REINS_LEASE_PROBE REINS_DO_NOTHING "; " REINS_SECRETS_RECALL
#define REINS_LEASE_OCCUPIED                                                                       \
	"An earlier block is still running on this computer. \"reins interrupt\" stops it."

typedef enum {
	REINS_LEASE_NONE,
	REINS_LEASE_FINDING,  /* the computer, and whether a lease is open there already */
	REINS_LEASE_CHOOSING, /* the user must say which of the computers */
	REINS_LEASE_OPENING,
	REINS_LEASE_OPEN,
	REINS_LEASE_CLOSING,
	REINS_LEASE_CLOSED,
	REINS_LEASE_FAILED, /* to open or to close */
	REINS_LEASE_LOST,
} ReinsLeaseState;

typedef struct {
	void (*changed)(gpointer data);
	ReinsNoticeFunc notice;
} ReinsListener;

/* Others only read it. Times are monotonic. */
typedef struct {
	ReinsClient *client;
	char *wanted;          /* the computer's id or name, or NULL for the only one */
	ReinsMachine *machine; /* NULL until it is found */
	ReinsLeaseState state;
	gint64 state_since;
	GError *trouble;   /* why it failed or was lost, or why the last heartbeat did not arrive */
	gboolean resumed;  /* it was open before, so its variables are from then */
	gboolean occupied; /* by another's block, so its secrets have yet to be recalled */
	cJSON *variables;  /* after the latest block, or NULL */
	guint blocks_sent; /* heartbeats too, since Sai's hourly limit counts them */

	gboolean joining;  /* it fails rather than open a new one */
	gboolean attended; /* by a person, so it is kept alive and they can be asked */
	guint idle_seconds;
	gint64 last_sent;
	gint64 last_heartbeat; /* 0 until one has been answered */
	guint heartbeat_timer;
	gboolean beating; /* a heartbeat is on its way, and a block would wait behind it */

	ReinsListener listener;
	gpointer data;
} ReinsLease;

/* @client is borrowed. Freeing a lease leaves it open on the computer. */
ReinsLease *reins_lease_new(ReinsClient *client, gboolean attended, const ReinsListener *listener,
			    gpointer data);
void reins_lease_free(ReinsLease *lease);

/* Takes up the lease that is open on the @wanted computer, or else opens one. */
void reins_lease_open(ReinsLease *lease, const char *wanted);
/* The same, but fails if none is open. */
void reins_lease_join(ReinsLease *lease, const char *wanted);
void reins_lease_close(ReinsLease *lease);
gboolean reins_lease_is_coming(const ReinsLease *lease);
/* Whether its computer has machine.focusedElement(). */
gboolean reins_lease_sees_focus(const ReinsLease *lease);

/* @body, which may be NULL, is the answer to REINS_LEASE_PROBE. */
void reins_lease_take_probe(ReinsLease *lease, const cJSON *body);

/* Every block is a sign of life, so heartbeats pause between these two. */
void reins_lease_block_sent(ReinsLease *lease);
void reins_lease_block_ended(ReinsLease *lease, const ReinsReply *reply);
