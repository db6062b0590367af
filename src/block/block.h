/* A piece of Simulang, and what became of it. */
#pragma once

#include "control/response.h"

/* Variables whose names start so are reins's own. */
#define REINS_OWN_VARIABLE_PREFIX "__reins"

typedef enum {
	REINS_BLOCK_QUEUED,
	REINS_BLOCK_RUNNING,
	REINS_BLOCK_ANSWERED, /* with a value or an error, in its response */
	REINS_BLOCK_UNKNOWN,  /* sent, and never answered: it may have run */
	REINS_BLOCK_REFUSED,
	REINS_BLOCK_DROPPED, /* taken out of the queue unsent */
} ReinsBlockState;

typedef struct {
	char *code;
	guint timeout_ms;
	gboolean background; /* reins's own, which nobody waits for or interrupts */
	gboolean errand;     /* reins's own, though it is waited for */
	gboolean repeated;   /* it has run before, so its refs are looked up by their places */
	ReinsBlockState state;
	gboolean stop_wanted;    /* though it may have ended by itself first */
	gint64 sent_at;          /* monotonic */
	ReinsResponse *response; /* once answered */
	GError *error;           /* once unknown or refused */

	guint number;      /* in its recording, or 0 */
	gboolean recorded; /* all of it is there */
	gint64 started_at; /* milliseconds since the epoch */
	gint64 ended_at;
	char *note;  /* each of these may be NULL */
	cJSON *refs; /* the place of each ref in the code */
	cJSON *pins; /* what a check expects of it */
} ReinsBlock;

/* NULL if the protocol would not take @code. */
ReinsBlock *reins_block_new(const char *code, guint timeout_ms, GError **error);
/* A new block that does what @recorded did, with its note and pins. */
ReinsBlock *reins_block_repeat(const ReinsBlock *recorded);
ReinsBlock *reins_block_ref(ReinsBlock *block);
void reins_block_unref(ReinsBlock *block);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsBlock, reins_block_unref)

/* Such a block is not recorded, and its code and result pass as they are. */
gboolean reins_block_is_own(const ReinsBlock *block);
gboolean reins_block_is_over(const ReinsBlock *block);
/* Whether its response is from a rehearsal, and stands in for a run. */
gboolean reins_block_is_rehearsed(const ReinsBlock *block);
gboolean reins_block_succeeded(const ReinsBlock *block);
/* Why a block that is over did not succeed. The caller owns the result. */
GError *reins_block_failure(const ReinsBlock *block);
/* Its note, or else the start of its code: one line, safe for a terminal. The caller frees it. */
char *reins_block_title(const ReinsBlock *block);

/* Reads a number of seconds that the protocol allows as a time-out. */
gboolean reins_timeout_parse(const char *seconds, guint *timeout_ms, GError **error);
