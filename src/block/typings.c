#include "block/typings.h"

#include "block/refs.h"

/* The ref, or path such as box.ref, that starts at token @index; "?" for any other code. */
static char *
target_at(const ReinsReading *reading, int index)
{
	char *ref = reins_ref_at(reading, index);
	int last = index;

	if (ref != NULL)
		return ref;
	while (reins_reading_is(reading, last + 1, ".") && reins_reading_token(reading, last + 2))
		last += 2;
	return reins_reading_token(reading, index)->kind == REINS_TOKEN_NAME &&
			       reins_literal_ends_value(reading, last)
		       ? reins_reading_text(reading, index, last)
		       : g_strdup("?");
}

static char *
target_beside(const ReinsReading *reading, int literal)
{
	const guint depth = reins_reading_token(reading, literal)->depth;
	const ReinsToken *token;

	for (int i = reins_reading_bracket(reading, literal) + 1;
	     (token = reins_reading_token(reading, i)) != NULL && token->depth >= depth; i++) {
		if (token->depth == depth && reins_literal_has_key(reading, i, REINS_REF_KEYS))
			return target_at(reading, i);
		if (token->depth == depth && reins_reading_is(reading, i, "ref") &&
		    reins_literal_ends_value(reading, i))
			return g_strdup("ref");
	}
	return NULL;
}

void
reins_focus_follow(const ReinsReading *reading, int start, int end, char **focus)
{
	for (int i = end - 1; i >= start; i--) {
		const gboolean aimed = reins_literal_has_key(reading, i, REINS_REF_KEYS);
		const gboolean moved = reins_reading_is(reading, i + 1, "(") &&
				       (reins_reading_is(reading, i, "press") ||
					reins_reading_is(reading, i, "click") ||
					reins_reading_is(reading, i, "goto"));

		if (aimed || moved) {
			g_free(*focus);
			*focus = aimed ? target_at(reading, i) : g_strdup("?");
			return;
		}
	}
}

static void
typing_clear(gpointer typing)
{
	g_free(((ReinsTyping *)typing)->target);
}

/* Pragma's calls say so themselves: by secret: true beside the text, or inside secrets: { }. */
static gboolean
is_declared_secret(const ReinsReading *reading, int literal)
{
	const int open = reins_reading_bracket(reading, literal);
	if (!reins_reading_is(reading, open, "{") || !reins_reading_is(reading, literal - 1, ":"))
		return FALSE;
	if (reins_literal_has_key(reading, open, "secrets"))
		return reins_literal_call(reading, literal, "run resume") >= 0;
	if (!reins_literal_has_key(reading, literal, "text"))
		return FALSE;

	for (int i = open; i < reins_reading_token(reading, open)->partner; i++) {
		if (reins_literal_has_key(reading, i, "secret") &&
		    reins_reading_is(reading, i, "true"))
			return TRUE;
	}
	return FALSE;
}

GArray *
reins_typings_find(const ReinsReading *reading)
{
	GArray *typings = g_array_new(FALSE, FALSE, sizeof(ReinsTyping));

	g_array_set_clear_func(typings, typing_clear);
	for (int i = 0; i < (int)reading->tokens->len; i++) {
		g_autofree char *text = reins_reading_is(reading, i - 1, ":")
						? reins_literal_text(reading, i)
						: NULL;
		if (text == NULL || *text == '\0')
			continue;

		const gboolean secret = is_declared_secret(reading, i);
		if (!secret && (!reins_literal_has_key(reading, i, "text value") ||
				reins_literal_call(reading, i, "type fill Type") < 0))
			continue;

		const ReinsTyping typing = { i, target_beside(reading, i), secret };
		g_array_append_val(typings, typing);
	}
	return typings;
}
