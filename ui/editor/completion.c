#include "ui/editor/completion.h"

#include <string.h>

#include "base/text.h"
static const char *const plain_words[] = {
	"await", "async", "console", "function", "return", "JSON", "Math", "Object", "Promise",
};

typedef struct {
	const ReinsReading *reading;
	const ReinsKnowledge *knowledge;
	const char *typed;
	int before; /* the token before what is typed */
	GPtrArray *candidates;
} Search;

static void
candidate_free(gpointer data)
{
	ReinsCandidate *candidate = data;

	g_free(candidate->label);
	g_free(candidate->text);
	g_free(candidate->detail);
	g_free(candidate);
}

/* Takes ownership of @text. */
static ReinsCandidate *
add(const Search *search, const char *label, char *text, const char *detail)
{
	ReinsCandidate *candidate = g_new0(ReinsCandidate, 1);

	candidate->label = g_strdup(label);
	candidate->text = text;
	candidate->detail = g_strdup(detail != NULL ? detail : "");
	g_ptr_array_add(search->candidates, candidate);
	return candidate;
}

static gboolean
fits(const Search *search, const char *word)
{
	return g_ascii_strncasecmp(word, search->typed, strlen(search->typed)) == 0;
}

static void
offer_word(const Search *search, const char *word, const char *detail)
{
	if (fits(search, word))
		add(search, word, g_strdup(word), detail);
}

const char *
reins_completion_opening(const ReinsMember *member)
{
	if (member->kind != REINS_MEMBER_ASYNC && member->kind != REINS_MEMBER_BLOCKING)
		return "";
	if (member->parameters == NULL)
		return "()";
	return member->parameters[0].positional ? "(" : "({ ";
}

/* @part is @owner, or more of it. */
static void
offer_members(const Search *search, const ReinsOwner *owner, const ReinsOwner *part)
{
	for (const ReinsMember *member = part->members; member->name != NULL; member++) {
		if (!fits(search, member->name) ||
		    (member->standing == REINS_STANDING_PRAGMA && !search->knowledge->on_pragma))
			continue;

		ReinsCandidate *candidate =
			add(search, member->name,
			    g_strconcat(member->name, reins_completion_opening(member), NULL),
			    member->summary);
		candidate->owner = owner;
		candidate->member = member;
	}
}

static void
offer_previewed_keys(const Search *search, const char *preview)
{
	g_autoptr(ReinsReading) reading = reins_reading_new(preview, NULL);

	for (int i = 0; i < (int)reading->tokens->len; i++) {
		if (reins_reading_token(reading, i)->depth != 1 ||
		    !reins_reading_is(reading, i + 1, ":"))
			continue;

		g_autofree char *key = reins_reading_text(reading, i, i);
		g_strstrip(g_strdelimit(key, "\"'", ' '));
		if (g_regex_match_simple("^[A-Za-z_$][\\w$]*$", key, G_REGEX_RAW, 0))
			offer_word(search, key, NULL);
	}
}

static void
offer_properties(const Search *search)
{
	const int receiver = search->before - 1;
	if (receiver < 0)
		return;

	const ReinsMeaning *meaning = &search->reading->meanings[receiver];
	const ReinsOwner *owner = meaning->type != NULL ? reins_owner_find(meaning->type) : NULL;
	g_auto(GStrv) fields = reins_type_fields(meaning->type);
	g_autofree char *name = reins_reading_text(search->reading, (int)meaning->first, receiver);
	const char *preview = g_hash_table_lookup(search->knowledge->previews, name);

	if (owner != NULL)
		offer_members(search, owner, owner);
	else if (g_str_equal(name, "console"))
		offer_word(search, "log", "Add a line to the logs");
	else if (fields[0] == NULL && preview != NULL)
		offer_previewed_keys(search, preview);
	for (char **field = fields; *field != NULL; field++)
		offer_word(search, *field, NULL);
}

static int
compare_labels(gconstpointer first, gconstpointer second)
{
	return strcmp((*(ReinsCandidate *const *)first)->label,
		      (*(ReinsCandidate *const *)second)->label);
}

static void
offer_names(const Search *search)
{
	GHashTable *previews = search->knowledge->previews;
	GHashTableIter each;
	gpointer name, value;

	g_hash_table_iter_init(&each, previews);
	while (g_hash_table_iter_next(&each, &name, &value))
		offer_word(search, name, value);
	g_hash_table_iter_init(&each, search->reading->assigned);
	while (g_hash_table_iter_next(&each, &name, &value)) {
		if (!g_hash_table_contains(previews, name))
			offer_word(search, name, value);
	}
	g_ptr_array_sort(search->candidates, compare_labels);

	const ReinsOwner *globals = reins_owner_find("");
	offer_members(search, globals, globals);
	if (!search->knowledge->on_sai && !search->knowledge->on_pragma)
		offer_members(search, globals, globals->more);
	for (gsize i = 0; i < G_N_ELEMENTS(plain_words); i++)
		offer_word(search, plain_words[i], NULL);
}

static gboolean
is_given(const Search *search, int brace, const char *name)
{
	const guint depth = reins_reading_token(search->reading, brace)->depth + 1;
	const ReinsToken *token;

	for (int i = brace + 1;
	     (token = reins_reading_token(search->reading, i)) != NULL && token->depth >= depth;
	     i++) {
		if (token->depth == depth && reins_reading_is(search->reading, i, name) &&
		    reins_reading_is(search->reading, i + 1, ":"))
			return TRUE;
	}
	return FALSE;
}

static const ReinsParameter *
find_parameter(const ReinsReading *reading, const ReinsParameter *parameters, int name)
{
	for (; parameters != NULL && parameters->name != NULL; parameters++) {
		if (reins_reading_is(reading, name, parameters->name))
			return parameters;
	}
	return NULL;
}

/* What may be named in the object that starts at @brace: a call's argument, or a part of one. */
static const ReinsParameter *
parameters_in(const ReinsReading *reading, int brace)
{
	if (!reins_reading_is(reading, brace, "{"))
		return NULL;

	int start = brace;
	int outer = reins_reading_bracket(reading, start - 1);
	if (reins_reading_is_call(reading, outer - 1))
		return reading->meanings[outer - 1].member->parameters;
	if (reins_reading_is(reading, outer, "[")) {
		start = outer;
		outer = reins_reading_bracket(reading, start - 1);
	}

	const int call = reins_reading_bracket(reading, outer - 1) - 1;
	const ReinsParameter *holder =
		reins_reading_is_call(reading, call)
			? find_parameter(reading, reading->meanings[call].member->parameters,
					 start - 2)
			: NULL;
	return holder != NULL ? holder->members : NULL;
}

static void
offer_parameters(const Search *search, int brace, const ReinsParameter *parameters)
{
	for (const ReinsParameter *each = parameters; each->name != NULL; each++) {
		if (!each->positional && fits(search, each->name) &&
		    !is_given(search, brace, each->name))
			add(search, each->name, g_strconcat(each->name, ": ", NULL), each->help);
	}
}

static void
offer_values(const Search *search, const ReinsParameter *parameter)
{
	const gboolean quoted = *search->typed == '\'' || *search->typed == '"';
	const char *quote = *search->typed == '"' ? "\"" : "'";
	const char *wanted = search->typed + quoted;
	g_auto(GStrv) choices =
		g_strsplit(parameter->choices != NULL ? parameter->choices : "", "|", -1);

	for (char **choice = choices; *choice != NULL; choice++) {
		if (g_str_has_prefix(*choice, wanted))
			add(search, *choice, g_strconcat(quote, *choice, quote, NULL), NULL);
	}

	const GPtrArray *mentions = search->knowledge->mentions;
	const gboolean takes_ref =
		parameter->type == REINS_VALUE_REF ||
		(parameter->type != REINS_VALUE_HANDLE && g_str_equal(parameter->name, "element"));
	for (guint i = 0; takes_ref && i < mentions->len; i++) {
		const ReinsMention *mention = mentions->pdata[i];
		g_autofree char *detail = g_strjoin(" ", mention->role, mention->label, NULL);

		if (g_str_has_prefix(mention->ref, wanted) ||
		    reins_text_find(detail, wanted) != NULL)
			add(search, mention->ref, g_strconcat(quote, mention->ref, quote, NULL),
			    g_strchug(detail));
	}
}

/* Returns whether what it found is worth showing unasked. */
static gboolean
offer(const Search *search)
{
	const ReinsReading *reading = search->reading;
	const int before = search->before;
	const int brace = reins_reading_bracket(reading, before);
	const ReinsParameter *parameters = parameters_in(reading, brace);
	const ReinsParameter *named = reins_reading_is(reading, before, ":")
					      ? find_parameter(reading, parameters, before - 1)
					      : NULL;
	const ReinsToken *previous = reins_reading_token(reading, before);

	if (named != NULL)
		offer_values(search, named);
	if (search->candidates->len > 0)
		return TRUE;

	if (reins_reading_is(reading, before, ".") || reins_reading_is(reading, before, "?.")) {
		offer_properties(search);
		return TRUE;
	}
	if (parameters != NULL && (before == brace || reins_reading_is(reading, before, ","))) {
		offer_parameters(search, brace, parameters);
		return TRUE;
	}
	if (previous == NULL ||
	    !reins_token_is_among(previous, reading->code, "var let const function class"))
		offer_names(search);
	return strlen(search->typed) >= 2;
}

static gboolean
is_being_typed(const ReinsToken *token, gsize cursor)
{
	if (token->kind == REINS_TOKEN_STRING)
		return token->unfinished && cursor <= token->end;
	return cursor <= token->end && token->kind >= REINS_TOKEN_KEYWORD &&
	       token->kind <= REINS_TOKEN_PROPERTY;
}

static gboolean
is_typed_in_full(const Search *search)
{
	for (guint i = 0; i < search->candidates->len; i++) {
		if (g_str_equal(((ReinsCandidate *)search->candidates->pdata[i])->text,
				search->typed))
			return TRUE;
	}
	return FALSE;
}

ReinsCompletion *
reins_completion_new(const ReinsReading *reading, gsize cursor, const ReinsKnowledge *knowledge)
{
	const int last = reins_reading_before(reading, cursor);
	const ReinsToken *token = reins_reading_token(reading, last);
	const gboolean begun = token != NULL && is_being_typed(token, cursor);

	if (token != NULL && !begun &&
	    (cursor < token->end || (cursor == token->end && token->kind <= REINS_TOKEN_REGEX)))
		return NULL;

	const gsize from = begun ? token->start : cursor;
	g_autofree char *typed = g_strndup(reading->code + from, cursor - from);
	g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(candidate_free);
	const Search search = { reading, knowledge, typed, last - begun, candidates };
	const gboolean eager = offer(&search);

	if (candidates->len == 0)
		return NULL;
	const ReinsCompletion completion = { from, g_ptr_array_ref(candidates),
					     eager && !is_typed_in_full(&search), -1 };
	return g_memdup2(&completion, sizeof completion);
}

void
reins_completion_free(ReinsCompletion *completion)
{
	g_ptr_array_unref(completion->candidates);
	g_free(completion);
}
