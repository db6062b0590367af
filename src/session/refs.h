/*
 * Refs such as 'e12' mean nothing on another day. So a block is recorded with the place of each
 * (refs.js), and looks that up when it runs again.
 */
#pragma once

#include "session/block.h"
#include "session/literals.h"

/* The JavaScript that defines findRef(), and that which defines survey() after it. */
extern const char reins_refs_js[];
extern const char reins_survey_js[];

/* The ref that token @index spells, or NULL. The caller frees it. */
char *reins_ref_at(const ReinsReading *reading, int index);
/* The code for the Page or App that the call around token @index acts on, or NULL. */
char *reins_ref_receiver(const ReinsReading *reading, int index);

/*
 * Replaces each ref with a call of @finder, as findRef() is named there, for its place in @refs.
 * Lines stay where they were. FALSE if the place of one is unknown.
 */
gboolean reins_refs_rebind(ReinsEdits *edits, const cJSON *refs, const char *finder,
			   GError **error);

/* What to send for a repeated @block, and the block that must go before. The caller frees each. */
char *reins_repeated_code(const ReinsBlock *block, GError **error);
char *reins_finder_code(void);

/* Text that a block types or fills in. */
typedef struct {
	int literal;
	char *target;    /* a ref, the code that gives one, or NULL for wherever the focus is */
	gboolean secret; /* by the block's own word */
} ReinsTyping;

/* An array of ReinsTyping, which the caller unrefs. */
GArray *reins_typings_find(const ReinsReading *reading);
/* The target that the code before token @end leaves the focus in, or @before. The caller's. */
char *reins_focus_at(const ReinsReading *reading, int end, const char *before);
