/* Reading and replacing the literals of a block, for secrets, refs and export. */
#pragma once

#include "simulang/reading.h"

/* The text of the string, or template with no substitution, at token @index; or NULL. */
char *reins_literal_text(const ReinsReading *reading, int index);
/* Whether token @index follows "key:", for one of @keys, which spaces separate. */
gboolean reins_literal_has_key(const ReinsReading *reading, int index, const char *keys);
/* Whether token @index is the last of a member's value. */
gboolean reins_literal_ends_value(const ReinsReading *reading, int index);
/* The name of the innermost call of one of @names, which spaces separate, around @index; or -1. */
int reins_literal_call(const ReinsReading *reading, int index, const char *names);

/* What is to stand in place of some tokens. What lies between tokens stays. */
typedef struct {
	const ReinsReading *reading;
	char **spellings;
} ReinsEdits;

ReinsEdits reins_edits_begin(const ReinsReading *reading);
void reins_edits_clear(ReinsEdits *edits);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsEdits, reins_edits_clear)

G_GNUC_PRINTF(3, 4) void reins_edits_replace(ReinsEdits *edits, int index, const char *format, ...);
/* Puts text on either side of token @index, or of what has replaced it. */
void reins_edits_wrap(ReinsEdits *edits, int index, const char *before, const char *after);
/* The edited code, for the caller to free. */
char *reins_edits_apply(const ReinsEdits *edits);
