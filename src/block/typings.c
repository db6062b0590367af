#include "block/typings.h"

#include <string.h>

#include "block/refs.h"

gboolean
reins_speaks_of_password(const char *text)
{
	return strcasestr(text, "password") != NULL || strcasestr(text, "passphrase") != NULL;
}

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

/* The first token of the ref in the object that holds token @index, or -1. */
static int
ref_beside(const ReinsReading *reading, int index)
{
	const guint depth = reins_reading_token(reading, index)->depth;
	const ReinsToken *token;

	for (int i = reins_reading_bracket(reading, index) + 1;
	     (token = reins_reading_token(reading, i)) != NULL && token->depth >= depth; i++) {
		if (token->depth == depth &&
		    (reins_literal_has_key(reading, i, REINS_REF_KEYS) ||
		     (reins_reading_is(reading, i, "ref") && reins_literal_ends_value(reading, i))))
			return i;
	}
	return -1;
}

/* As in: (await tab.find("password field")).ref, or findRef(tab, { label: "Password" }). */
static gboolean
seeks_password(const ReinsReading *reading, int first)
{
	const guint depth = reins_reading_token(reading, first)->depth;
	const ReinsToken *token;

	for (int i = first;
	     (token = reins_reading_token(reading, i)) != NULL && token->depth >= depth &&
	     !(token->depth == depth && reins_reading_is(reading, i, ","));
	     i++) {
		g_autofree char *text = reins_literal_text(reading, i);

		if (text != NULL && reins_speaks_of_password(text) &&
		    (reins_reading_is(reading, i - 1, "(") ||
		     reins_literal_has_key(reading, i, "label")))
			return TRUE;
	}
	return FALSE;
}

void
reins_focus_follow(const ReinsReading *reading, int start, int end, char **focus)
{
	for (int i = end - 1; i >= start; i--) {
		const gboolean aimed = reins_literal_has_key(reading, i, REINS_REF_KEYS);
		const gboolean moved = reins_reading_is(reading, i + 1, "(") &&
				       (reins_reading_is(reading, i, "press") ||
					reins_reading_is(reading, i, "shortCut") ||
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

static gboolean
has_text(const ReinsReading *reading, int index)
{
	g_autofree char *text = reins_literal_text(reading, index);
	return text != NULL && *text != '\0';
}

/* Whether token @index is text, and all of what is assigned. */
static gboolean
is_assigned_text(const ReinsReading *reading, int index)
{
	const ReinsToken *next = reins_reading_token(reading, index + 1);

	return has_text(reading, index) && (next == NULL || next->kind != REINS_TOKEN_OPERATOR ||
					    reins_token_is_among(next, reading->code, ", ;"));
}

static gboolean
names_password(const char *variable)
{
	return g_regex_match_simple("pass(word|wd|phrase)\\d*\\z", variable,
				    G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Keeps in @texts each variable that holds a literal, with that token's index. */
static void
follow_assignment(const ReinsReading *reading, int name, GHashTable *texts, GArray *typings)
{
	g_autofree char *variable = reins_reading_text(reading, name, name);
	const int value = name + 2;

	g_hash_table_remove(texts, variable);
	if (!is_assigned_text(reading, value))
		return;

	g_autofree char *ref = reins_ref_at(reading, value);
	const ReinsTyping kept = { value, value, .secret = TRUE };
	if (ref == NULL && names_password(variable))
		g_array_append_val(typings, kept);
	else
		g_hash_table_insert(texts, g_steal_pointer(&variable), GINT_TO_POINTER(value));
}

/* The literal that the value at token @index is, or that it names; or 0. None is given twice. */
static int
take_literal(const ReinsReading *reading, int index, GHashTable *texts)
{
	if (has_text(reading, index))
		return index;

	g_autofree char *variable = reins_reading_text(reading, index, index);
	const int literal = GPOINTER_TO_INT(g_hash_table_lookup(texts, variable));
	if (!reins_literal_ends_value(reading, index))
		return 0;
	g_hash_table_remove(texts, variable);
	return literal;
}

static void
follow_member(const ReinsReading *reading, int value, GHashTable *texts, GArray *typings)
{
	const gboolean declared = is_declared_secret(reading, value);
	const int call = reins_literal_has_key(reading, value, "text value")
				 ? reins_literal_call(reading, value, "type fill Type")
				 : -1;
	const int literal = declared || call >= 0 ? take_literal(reading, value, texts) : 0;
	if (literal == 0)
		return;

	const int ref = ref_beside(reading, value);
	const ReinsTyping typing = {
		.at = value,
		.literal = literal,
		.target = ref >= 0 ? target_at(reading, ref) : NULL,
		.by_keyboard = reins_reading_is(reading, call, "Type") ||
			       reins_reading_is(reading, call - 2, "machine"),
		.secret = declared || (ref >= 0 && seeks_password(reading, ref)),
	};
	g_array_append_val(typings, typing);
}

GArray *
reins_typings_find(const ReinsReading *reading)
{
	GArray *typings = g_array_new(FALSE, FALSE, sizeof(ReinsTyping));
	g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	g_array_set_clear_func(typings, typing_clear);
	for (int i = 0; i < (int)reading->tokens->len; i++) {
		if (reins_reading_is(reading, i - 1, ":"))
			follow_member(reading, i, texts, typings);
		if (reins_reading_token(reading, i)->kind == REINS_TOKEN_NAME &&
		    reins_reading_is(reading, i + 1, "="))
			follow_assignment(reading, i, texts, typings);
	}
	return typings;
}
