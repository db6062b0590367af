/*
 * Refs such as 'e12' mean nothing on another day. So a block is recorded with the place of each
 * (refs.js), and looks that up when it runs again.
 */
#pragma once

#include "block/block.h"
#include "block/literals.h"

/* The members that take a ref. The second is Pragma's. */
#define REINS_REF_KEYS "ref element"

/* The JavaScript that defines findRef(), and that which defines survey() after it. */
extern const char reins_refs_js[];
extern const char reins_survey_js[];

/* The ref that token @index spells, or NULL. The caller frees it. */
char *reins_ref_at(const ReinsReading *reading, int index);

/*
 * Replaces each ref with a call of @finder, as findRef() is named there, for its place in @refs.
 * Lines stay where they were. FALSE if the place of one is unknown.
 */
gboolean reins_refs_rebind(ReinsEdits *edits, const cJSON *refs, const char *finder,
			   GError **error);

/* The code of a recorded @block, with a call of findRef() for each ref. The caller frees it. */
char *reins_code_with_lookups(const ReinsBlock *block, GError **error);
/*
 * Any block may call findRef(), and a repeated one does so for its refs. These give the code to
 * send for it, and the block that must go before that, or NULL. The caller frees each.
 */
char *reins_code_for_finder(const ReinsBlock *block, GError **error);
char *reins_finder_code(const ReinsBlock *block);
/* Whether @code calls findRef() and does not define it. */
gboolean reins_code_wants_finder(const char *code);
