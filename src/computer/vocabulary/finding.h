/* find() and waitFor(), for anything that can be read as a tree. */
#pragma once

#include "computer/call.h"
#include "computer/tree/tree.h"

typedef struct {
	/*
	 * The elements of the call's self, each with a key. Given a @selector, it is enough that
	 * those that it matches have one; they are REINS_STATE_MATCHED.
	 */
	ReinsTree *(*read)(ReinsCall *call, const char *selector, GError **error);
	/* Simulang's Match, with a ref that can be used. */
	cJSON *(*describe)(ReinsCall *call, const ReinsTree *tree, const ReinsElement *element,
			   GError **error);
} ReinsSearchable;

/* These take the call's "query" and "timeout". Finding nothing is null, and then an error. */
cJSON *reins_find(ReinsCall *call, const ReinsSearchable *searchable, GError **error);
cJSON *reins_wait_for(ReinsCall *call, const ReinsSearchable *searchable, GError **error);

/* Pauses after a look that began at @start, for longer after a costly one. */
gboolean reins_pause_between_looks(ReinsCall *call, gint64 start, GError **error);
/* The first element that is REINS_STATE_MATCHED, or NULL. */
const ReinsElement *reins_first_matched(const ReinsTree *tree);
