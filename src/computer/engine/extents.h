/* Finds where the parts of a program end. It expects valid JavaScript, and survives any other. */
#pragma once

#include "simulang/tokenizer.h"

typedef struct {
	const char *code;
	GArray *tokens; /* comments apart */
} ReinsBlockSource;

ReinsBlockSource reins_block_source_read(const char *code);
void reins_block_source_clear(ReinsBlockSource *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsBlockSource, reins_block_source_clear)

/* Past the last token, an empty closing bracket. */
const ReinsToken *reins_block_source_token(const ReinsBlockSource *source, guint index);
/* Whether the token is one of @spellings, which spaces separate. */
gboolean reins_block_source_has(const ReinsBlockSource *source, guint index, const char *spellings);

/* Each returns the index that follows what starts at @index. */

/* One token, or a pair of brackets or a template with all that it holds. */
guint reins_skip_group(const ReinsBlockSource *source, guint index);
/* A group, or a whole function or class. */
guint reins_skip_primary(const ReinsBlockSource *source, guint index);
/* What a unary operator applies to. */
guint reins_skip_operand(const ReinsBlockSource *source, guint index);
/* An expression, up to the end of its statement or to one of the operators @stops. */
guint reins_skip_expression(const ReinsBlockSource *source, guint index, const char *stops);
