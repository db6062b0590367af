#include "simulang/reading.h"

#include <string.h>

#define LONGEST_NAME 128

const ReinsToken *
reins_reading_token(const ReinsReading *reading, int index)
{
	return index >= 0 && (guint)index < reading->tokens->len
		       ? &g_array_index(reading->tokens, ReinsToken, index)
		       : NULL;
}

gboolean
reins_reading_is(const ReinsReading *reading, int index, const char *spelling)
{
	const ReinsToken *token = reins_reading_token(reading, index);
	return token != NULL && reins_token_is(token, reading->code, spelling);
}

char *
reins_reading_text(const ReinsReading *reading, int first, int last)
{
	const guint start = reins_reading_token(reading, first)->start;
	return g_strndup(reading->code + start, reins_reading_token(reading, last)->end - start);
}

int
reins_reading_before(const ReinsReading *reading, gsize offset)
{
	int low = 0;
	int high = (int)reading->tokens->len;

	while (low < high) {
		const int middle = (low + high) / 2;
		if (reins_reading_token(reading, middle)->start < offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low - 1;
}

int
reins_reading_bracket(const ReinsReading *reading, int index)
{
	return reins_reading_token(reading, index) != NULL ? reading->brackets[index] : -1;
}

gboolean
reins_reading_is_call(const ReinsReading *reading, int index)
{
	return index >= 0 && reins_reading_is(reading, index + 1, "(") &&
	       reading->meanings[index].member != NULL;
}

int
reins_reading_call(const ReinsReading *reading, int index)
{
	while ((index = reins_reading_bracket(reading, index)) >= 0) {
		if (reins_reading_is_call(reading, --index))
			return index;
	}
	return -1;
}

gboolean
reins_reading_captures_screen(const ReinsReading *reading)
{
	gboolean captures = FALSE;

	for (int i = 0; reins_reading_token(reading, i) != NULL; i++) {
		const ReinsToken *token = reins_reading_token(reading, i);

		if (!reins_reading_is(reading, i + 1, "("))
			continue;
		if (reins_reading_is(reading, i, "snapshot") ||
		    reins_reading_is(reading, i, "screenshot"))
			return FALSE;
		/* A function of the user's could do either. */
		if (token->kind == REINS_TOKEN_NAME && reading->meanings[i].member == NULL &&
		    !reins_token_is_among(token, reading->code, "String Number Error Promise Date"))
			return FALSE;
		captures |= reins_reading_is(reading, i, "pageContent");
	}
	return captures;
}

/* Each is "name" or "name: Type". */
static GStrv
split_fields(const char *type)
{
	g_autofree char *inside = type != NULL && type[0] == '{'
					  ? g_strndup(type + 1, strlen(type) - 2)
					  : g_strdup("");
	GStrv fields = g_strsplit(g_strstrip(inside), ",", -1);

	for (char **field = fields; *field != NULL; field++)
		g_strstrip(*field);
	return fields;
}

GStrv
reins_type_fields(const char *type)
{
	GStrv fields = split_fields(type);

	for (char **field = fields; *field != NULL; field++)
		*strchrnul(*field, ':') = '\0';
	return fields;
}

static ReinsMeaning
member_of(const char *type, const char *name)
{
	const ReinsOwner *owner = type != NULL ? reins_owner_find(type) : NULL;
	const ReinsMember *member = owner != NULL ? reins_member_find(owner, name) : NULL;

	if (member != NULL)
		return (ReinsMeaning){ g_intern_string(member->returns), owner, member, 0 };
	if (type == NULL || type[0] != '{')
		return (ReinsMeaning){ 0 };

	g_auto(GStrv) fields = split_fields(type);
	for (char **field = fields; *field != NULL; field++) {
		if (g_str_has_prefix(*field, name) && (*field)[strlen(name)] == ':')
			return (ReinsMeaning){ .type = g_intern_string(
						       g_strchug(*field + strlen(name) + 1)) };
	}
	return (ReinsMeaning){ 0 };
}

static const char *
element_of(const char *type)
{
	if (type == NULL || type[0] != '[')
		return NULL;

	g_autofree char *element = g_strndup(type + 1, strlen(type) - 2);
	return g_intern_string(element);
}

static ReinsMeaning
meaning_of_name(const ReinsReading *reading, const char *name, GHashTable *known)
{
	gpointer type;

	if (g_hash_table_lookup_extended(reading->assigned, name, NULL, &type) ||
	    (known != NULL && g_hash_table_lookup_extended(known, name, NULL, &type)))
		return (ReinsMeaning){ .type = type };
	return member_of("", name);
}

static ReinsMeaning
meaning_of_bracket(const ReinsReading *reading, int close)
{
	const int open = reins_reading_token(reading, close)->partner;
	const ReinsToken *before = reins_reading_token(reading, open - 1);
	const gboolean round = reins_reading_is(reading, close, ")");

	if (open < 0 || reins_reading_is(reading, close, "}"))
		return (ReinsMeaning){ .first = close };
	if (before == NULL || !before->ends_value)
		return (ReinsMeaning){ .type = round ? reading->meanings[close - 1].type : NULL,
				       .first = open };

	const ReinsMeaning *subject = &reading->meanings[open - 1];
	return (ReinsMeaning){ .type = round ? subject->type : element_of(subject->type),
			       .first = subject->first };
}

static ReinsMeaning
meaning_at(const ReinsReading *reading, int index, GHashTable *known)
{
	const ReinsToken *token = reins_reading_token(reading, index);
	ReinsMeaning meaning = { 0 };
	char word[LONGEST_NAME];

	if (token->kind == REINS_TOKEN_CLOSE)
		return meaning_of_bracket(reading, index);
	if (token->kind != REINS_TOKEN_NAME && token->kind != REINS_TOKEN_PROPERTY)
		return (ReinsMeaning){ .first = index };

	const gsize length = MIN(token->end - token->start, sizeof word - 1);
	memcpy(word, reading->code + token->start, length);
	word[length] = '\0';
	if (token->kind == REINS_TOKEN_PROPERTY && index >= 2) {
		meaning = member_of(reading->meanings[index - 2].type, word);
		meaning.first = reading->meanings[index - 2].first;
		return meaning;
	}
	if (!reins_reading_is(reading, index + 1, ":"))
		meaning = meaning_of_name(reading, word, known);
	meaning.first = index;
	return meaning;
}

static gboolean
continues_after(const ReinsReading *reading, int index)
{
	return reins_reading_is(reading, index + 1, ".") ||
	       reins_reading_is(reading, index + 1, "?.") ||
	       reins_reading_is(reading, index + 1, "(") ||
	       reins_reading_is(reading, index + 1, "[");
}

static void
assign(ReinsReading *reading, int name, const char *type)
{
	g_hash_table_replace(reading->assigned, reins_reading_text(reading, name, name),
			     (gpointer)type);
}

static void
assign_pattern(ReinsReading *reading, int open, int close, const char *type)
{
	for (int i = open + 1; i < close; i++) {
		if (reins_reading_token(reading, i)->kind != REINS_TOKEN_NAME)
			continue;

		g_autofree char *field = reins_reading_text(reading, i, i);
		if (reins_reading_is(reading, i + 1, ":"))
			i += 2;
		assign(reading, i,
		       reins_reading_is(reading, open, "[") ? element_of(type)
							    : member_of(type, field).type);
	}
}

/* Notes "name = [await] expression", and its like with a pattern, once that has ended. */
static void
note_assignment(ReinsReading *reading, int last)
{
	const ReinsMeaning *value = &reading->meanings[last];
	const int sign =
		(int)value->first - 1 - reins_reading_is(reading, (int)value->first - 1, "await");
	const ReinsToken *target = reins_reading_token(reading, sign - 1);

	if (target == NULL || !reins_reading_is(reading, sign, "=") ||
	    continues_after(reading, last))
		return;
	if (target->kind == REINS_TOKEN_NAME)
		assign(reading, sign - 1, value->type);
	else if (target->kind == REINS_TOKEN_CLOSE && target->partner >= 0 &&
		 reading->meanings[sign - 1].first >= (guint)target->partner)
		assign_pattern(reading, target->partner, sign - 1, value->type);
}

static int
bracket_at(const ReinsReading *reading, int index)
{
	const ReinsToken *token = reins_reading_token(reading, index);
	const int start = token->partner >= 0 ? MIN(token->partner, index) : index;

	if (token->kind == REINS_TOKEN_OPEN)
		return index;
	return token->depth > 0 ? reins_reading_bracket(reading, start - 1) : -1;
}

ReinsReading *
reins_reading_new(const char *code, GHashTable *known)
{
	ReinsReading *reading = g_new(ReinsReading, 1);

	reading->code = g_strdup(code);
	reading->tokens = reins_tokenize(code);
	reading->meanings = g_new0(ReinsMeaning, reading->tokens->len);
	reading->brackets = g_new(int, reading->tokens->len);
	for (int i = 0; i < (int)reading->tokens->len; i++)
		reading->brackets[i] = bracket_at(reading, i);
	reading->assigned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (int i = 0; i < (int)reading->tokens->len; i++) {
		reading->meanings[i] = meaning_at(reading, i, known);
		if (reins_reading_token(reading, i)->ends_value)
			note_assignment(reading, i);
	}
	return reading;
}

void
reins_reading_free(ReinsReading *reading)
{
	g_free(reading->code);
	g_array_unref(reading->tokens);
	g_free(reading->meanings);
	g_free(reading->brackets);
	g_hash_table_unref(reading->assigned);
	g_free(reading);
}
