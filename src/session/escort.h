/*
 * What goes on around a user's block, so that it is recorded with the places of its refs and
 * without its secrets. Some of that takes aides: background blocks that go before or after it.
 */
#pragma once

#include "session/recorder.h"

typedef struct ReinsEscort ReinsEscort;

/* How far a block has been prepared. */
typedef enum {
	REINS_ESCORT_START,
	REINS_ESCORT_SURVEYED,
	REINS_ESCORT_CONCEALED,
	REINS_ESCORT_READY,
} ReinsEscortStage;

/* Both are borrowed. */
ReinsEscort *reins_escort_new(const ReinsLease *lease, ReinsRecorder *recorder);
void reins_escort_free(ReinsEscort *escort);
/* Learns what the last blocks of a recording that is appended to have shown. */
void reins_escort_recall(ReinsEscort *escort, const ReinsIndex *recording);
/* @code as it may be written down. The caller frees it. */
char *reins_escort_conceal(const ReinsEscort *escort, const char *code);

/* FALSE if @block lacks a secret, or the place of a ref that it must look up. */
gboolean reins_escort_accepts(const ReinsBlock *block, GError **error);
/* The next aide that must run before @block, for the caller to unref; NULL once it is ready. */
ReinsBlock *reins_escort_next_aide(ReinsEscort *escort, ReinsBlock *block, ReinsEscortStage *stage);
/* Records @block, and returns the code to send for it. The caller frees that. */
char *reins_escort_begin(ReinsEscort *escort, ReinsBlock *block);
/* Records what became of @block. Returns the aide that must run next, or NULL. */
ReinsBlock *reins_escort_end(ReinsEscort *escort, ReinsBlock *block);
/* Each aide comes back here once it is over. @data is the escort. */
void reins_escort_take_aide(ReinsBlock *aide, gpointer data);
