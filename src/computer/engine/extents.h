/* Finds where the parts of a program end. It expects valid JavaScript, and survives any other. */
#pragma once

#include "simulang/tokenizer.h"

typedef struct {
	const char *code;
	GArray *tokens; /* comments apart */
} ReinsSource;

ReinsSource reins_source_read(const char *code);
void reins_source_clear(ReinsSource *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsSource, reins_source_clear)

/* Past the last token, an empty closing bracket. */
const ReinsToken *reins_source_token(const ReinsSource *source, guint index);
/* Whether the token is one of @spellings, which spaces separate. */
gboolean reins_source_has(const ReinsSource *source, guint index, const char *spellings);

/* Each returns the index that follows what starts at @index. */

/* One token, or a pair of brackets or a template with all that it holds. */
guint reins_skip_group(const ReinsSource *source, guint index);
/* A group, or a whole function or class. */
guint reins_skip_primary(const ReinsSource *source, guint index);
/* What a unary operator applies to. */
guint reins_skip_operand(const ReinsSource *source, guint index);
/* An expression, up to the end of its statement or to one of the operators @stops. */
guint reins_skip_expression(const ReinsSource *source, guint index, const char *stops);
