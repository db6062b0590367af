#include "computer/engine/extents.h"

ReinsBlockSource
reins_block_source_read(const char *code)
{
	g_autoptr(GArray) all = reins_tokenize(code);
	g_autofree int *moved_to = g_new(int, all->len);
	GArray *kept = g_array_sized_new(FALSE, FALSE, sizeof(ReinsToken), all->len);

	for (guint i = 0; i < all->len; i++) {
		const ReinsToken *token = &g_array_index(all, ReinsToken, i);
		moved_to[i] = (int)kept->len;
		if (token->kind != REINS_TOKEN_COMMENT)
			g_array_append_val(kept, *token);
	}
	for (guint i = 0; i < kept->len; i++) {
		ReinsToken *token = &g_array_index(kept, ReinsToken, i);
		if (token->partner >= 0)
			token->partner = moved_to[token->partner];
	}
	return (ReinsBlockSource){ code, kept };
}

void
reins_block_source_clear(ReinsBlockSource *source)
{
	g_array_unref(source->tokens);
}

const ReinsToken *
reins_block_source_token(const ReinsBlockSource *source, guint index)
{
	static const ReinsToken end = { .kind = REINS_TOKEN_CLOSE, .partner = -1 };
	return index < source->tokens->len ? &g_array_index(source->tokens, ReinsToken, index)
					   : &end;
}

gboolean
reins_block_source_has(const ReinsBlockSource *source, guint index, const char *spellings)
{
	return reins_token_is_among(reins_block_source_token(source, index), source->code,
				    spellings);
}

static gboolean
closes(const ReinsBlockSource *source, guint index)
{
	return reins_block_source_token(source, index)->kind == REINS_TOKEN_CLOSE;
}

static gboolean
starts_template(const ReinsBlockSource *source, guint index)
{
	const ReinsToken *token = reins_block_source_token(source, index);
	return token->kind == REINS_TOKEN_TEMPLATE && source->code[token->start] == '`';
}

guint
reins_skip_group(const ReinsBlockSource *source, guint index)
{
	const int last = MAX(reins_block_source_token(source, index)->partner, (int)index);
	return MIN((guint)last + 1, source->tokens->len);
}

guint
reins_skip_primary(const ReinsBlockSource *source, guint index)
{
	if (reins_block_source_has(source, index, "async") &&
	    reins_block_source_token(source, index)->kind == REINS_TOKEN_KEYWORD &&
	    reins_block_source_has(source, index + 1, "function"))
		index++;
	if (!reins_block_source_has(source, index, "function class"))
		return reins_skip_group(source, index);

	while (!reins_block_source_has(source, index, "{") && !closes(source, index)) {
		index = reins_block_source_has(source, index, "extends")
				? reins_skip_operand(source, index + 1)
				: reins_skip_group(source, index);
	}
	return reins_skip_group(source, index);
}

guint
reins_skip_operand(const ReinsBlockSource *source, guint index)
{
	while (reins_block_source_has(source, index, "await typeof void delete new ! ~ + - ++ --"))
		index++;
	if (!reins_block_source_has(source, index, ".")) /* new.target */
		index = reins_skip_primary(source, index);

	while (reins_block_source_has(source, index, ". ?. ( [") || starts_template(source, index))
		index = reins_skip_group(source,
					 index + reins_block_source_has(source, index, ". ?."));
	return index + (reins_block_source_has(source, index, "++ --") &&
			!reins_block_source_token(source, index)->new_line);
}

/* Whether the language supplies a semicolon before the token at @index. */
static gboolean
follows_implied_semicolon(const ReinsBlockSource *source, guint index)
{
	const ReinsToken *token = reins_block_source_token(source, index);
	const ReinsToken *last = reins_block_source_token(source, index - 1);

	if (!token->new_line)
		return FALSE;
	if (!last->ends_value) /* of brackets, only the body of an arrow function is no value */
		return last->kind == REINS_TOKEN_CLOSE &&
		       !reins_block_source_has(source, index, ", :");
	if (token->kind == REINS_TOKEN_OPERATOR)
		return reins_block_source_has(source, index, "++ -- ! ~");
	if (reins_block_source_has(source, index, "( [") || starts_template(source, index))
		return reins_block_source_has(source, index - 1, "++ --");
	return !reins_block_source_has(source, index, "in instanceof");
}

guint
reins_skip_expression(const ReinsBlockSource *source, guint index, const char *stops)
{
	const guint first = index;
	guint open_conditionals = 0;

	while (!closes(source, index) && !reins_block_source_has(source, index, ";")) {
		if (index > first && follows_implied_semicolon(source, index))
			break;
		if (reins_block_source_has(source, index, "?"))
			open_conditionals++;
		else if (open_conditionals > 0)
			open_conditionals -= reins_block_source_has(source, index, ":");
		else if (reins_block_source_has(source, index, stops))
			break;
		index = reins_skip_primary(source, index);
	}
	return index;
}
