/* What could be typed at the cursor. */
#pragma once

#include "simulang/reading.h"
#include "ui/editor/knowledge.h"

typedef struct {
	char *label;
	char *text;              /* to put in place of what is typed */
	char *detail;            /* a few words beside the label */
	const ReinsOwner *owner; /* with the member, if it is one */
	const ReinsMember *member;
} ReinsCandidate;

typedef struct {
	gsize from; /* where what is typed starts */
	GPtrArray *candidates;
	gboolean eager; /* worth showing unasked */
	int chosen;     /* or -1 */
} ReinsCompletion;

/* NULL if nothing fits. */
ReinsCompletion *reins_completion_new(const ReinsReading *reading, gsize cursor,
				      const ReinsKnowledge *knowledge);
void reins_completion_free(ReinsCompletion *completion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsCompletion, reins_completion_free)

/* What follows the name of @member as it is completed: "({ ", "(", "()" or nothing. */
const char *reins_completion_opening(const ReinsMember *member);
