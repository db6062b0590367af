/* A piece of Simulang, and what became of it. */
#pragma once

#include "control/response.h"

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
	ReinsBlockState state;
	gboolean stop_wanted;    /* though it may have ended by itself first */
	gint64 sent_at;          /* monotonic */
	ReinsResponse *response; /* once answered */
	GError *error;           /* once unknown or refused */
} ReinsBlock;

/* NULL if the protocol would not take @code. */
ReinsBlock *reins_block_new(const char *code, guint timeout_ms, GError **error);
ReinsBlock *reins_block_ref(ReinsBlock *block);
void reins_block_unref(ReinsBlock *block);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsBlock, reins_block_unref)

gboolean reins_block_is_over(const ReinsBlock *block);
gboolean reins_block_succeeded(const ReinsBlock *block);
/* Why a block that is over did not succeed. The caller owns the result. */
GError *reins_block_failure(const ReinsBlock *block);

/* Reads a number of seconds that the protocol allows as a time-out. */
gboolean reins_timeout_parse(const char *seconds, guint *timeout_ms, GError **error);
