#include "ui/editor/hints.h"

#include <string.h>

static char *
hint_declaration(const ReinsReading *reading, int index)
{
	const ReinsToken *token = reins_reading_token(reading, index);

	if (token->kind != REINS_TOKEN_KEYWORD || token->depth > 0 ||
	    !reins_token_is_among(token, reading->code, "let const"))
		return NULL;
	return g_strdup("On Sai, let and const may not reach the next block: use var");
}

static char *
hint_dialect(const ReinsReading *reading, int index)
{
	return reins_reading_is_call(reading, index) &&
			       !reins_reading_is(reading, index - 1, "function")
		       ? reins_member_advice_on_sai(reading->meanings[index].member)
		       : NULL;
}

static char *
hint_chord(const ReinsReading *reading, int index)
{
	if (reins_reading_token(reading, index)->kind != REINS_TOKEN_STRING ||
	    !reins_reading_is(reading, index - 1, ":") ||
	    !reins_reading_is(reading, index - 2, "key"))
		return NULL;

	g_autofree char *literal = reins_reading_text(reading, index, index);
	g_autofree char *lower = g_ascii_strdown(literal + 1, -1);
	const gsize length = strcspn(lower, "+-");
	if (length < 3 || strlen(lower) < length + 3)
		return NULL;

	const int call = reins_reading_call(reading, index);
	if (call < 0 || !g_str_equal(reading->meanings[call].owner->name, "machine"))
		return NULL;
	return g_strdup_printf("key is one key: write { key: '%.*s', %.*s: true }",
			       (int)(strlen(lower) - length - 2), lower + length + 1,
			       g_str_has_prefix(lower, "control") ? 4 : (int)length,
			       g_str_has_prefix(lower, "control") ? "ctrl" : lower);
}

/* A promise that is returned, passed on or chained may be meant; one stored or dropped is not. */
static char *
hint_await(const ReinsReading *reading, int index)
{
	if (!reins_reading_is_call(reading, index) ||
	    reading->meanings[index].member->kind != REINS_MEMBER_ASYNC)
		return NULL;

	const int first = (int)reading->meanings[index].first;
	const int close = reins_reading_token(reading, index + 1)->partner;
	const ReinsToken *before = reins_reading_token(reading, first - 1);
	const ReinsToken *method = close >= 0 ? reins_reading_token(reading, close + 2) : NULL;

	if (before != NULL && !before->ends_value && before->kind != REINS_TOKEN_COMMENT &&
	    !reins_token_is_among(before, reading->code, "; { } ) = else"))
		return NULL;
	if (method != NULL && (reins_reading_is(reading, close + 2, "then") ||
			       reins_reading_is(reading, close + 2, "catch")))
		return NULL;

	g_autofree char *call = reins_reading_text(reading, first, index);
	return g_strdup_printf("Put await before %s, or the block will not wait for it", call);
}

char *
reins_hint(const ReinsReading *reading, gboolean on_sai)
{
	char *hint = NULL;

	/* A script in the wrong dialect has more to mend than its declarations. */
	for (int i = 0; on_sai && hint == NULL && i < (int)reading->tokens->len; i++)
		hint = hint_dialect(reading, i);
	for (int i = 0; hint == NULL && i < (int)reading->tokens->len; i++) {
		if (on_sai)
			hint = hint_declaration(reading, i);
		if (hint == NULL)
			hint = hint_chord(reading, i);
		if (hint == NULL)
			hint = hint_await(reading, i);
	}
	return hint;
}
