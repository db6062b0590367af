#include "block/secrets.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "block/literals.h"
#include "block/mask.h"

#define LONGEST_NAME 40

typedef struct {
	char *name;
	char *value;
	gboolean recalled; /* from an earlier process, or replaced; only so that it is masked */
} Secret;

/* The longest first, since one may hold another. */
static GSList *secrets;

static gboolean
is_name(const char *name)
{
	return g_regex_match_simple("^\\w+\\z", name, G_REGEX_RAW, 0);
}

static int
compare_lengths(gconstpointer first, gconstpointer second)
{
	const Secret *a = first, *b = second;
	return (strlen(a->value) < strlen(b->value)) - (strlen(a->value) > strlen(b->value));
}

static Secret *
add(const char *name, const char *value)
{
	Secret *secret = g_new(Secret, 1);

	*secret = (Secret){ .name = g_strdup(name), .value = g_strdup(value) };
	secrets = g_slist_insert_sorted(secrets, secret, compare_lengths);
	return secret;
}

/* Either of @name and @value may be NULL, for any. */
static Secret *
find(const char *name, const char *value, gboolean recalled_too)
{
	for (const GSList *link = secrets; link != NULL; link = link->next) {
		Secret *secret = link->data;
		if ((name == NULL || g_str_equal(secret->name, name)) &&
		    (value == NULL || g_str_equal(secret->value, value)) &&
		    (recalled_too || !secret->recalled))
			return secret;
	}
	return NULL;
}

void
reins_secrets_recall(const cJSON *pairs)
{
	const cJSON *pair;

	cJSON_ArrayForEach (pair, pairs) {
		const char *name = reins_json_string(pair, "name", NULL);
		const char *value = reins_json_string(pair, "value", "");

		if (name != NULL && is_name(name) && *value != '\0' &&
		    find(name, value, TRUE) == NULL)
			add(name, value)->recalled = TRUE;
	}
}

void
reins_secrets_take_environment(void)
{
	g_auto(GStrv) variables = g_listenv();

	for (char **variable = variables; *variable != NULL; variable++) {
		if (!g_str_has_prefix(*variable, REINS_SECRET_VARIABLE_PREFIX))
			continue;

		const char *bytes = g_getenv(*variable);
		g_autofree char *value =
			reins_text_from_bytes(bytes, bytes != NULL ? strlen(bytes) : 0);
		if (*value != '\0')
			add(*variable + strlen(REINS_SECRET_VARIABLE_PREFIX), value);
		g_unsetenv(*variable);
	}
}

char *
reins_secret_name_for(const char *label)
{
	g_autofree char *ascii =
		g_utf8_validate(label, -1, NULL) ? g_str_to_ascii(label, "C") : NULL;
	GString *name = g_string_new(NULL);

	for (const char *at = ascii; at != NULL && *at != '\0' && name->len < LONGEST_NAME; at++) {
		if (!g_ascii_isalnum(*at))
			continue;
		if (name->len > 0 && !g_ascii_isalnum(at[-1]))
			g_string_append_c(name, '_');
		g_string_append_c(name, g_ascii_toupper(*at));
	}
	return g_string_free(name->len > 0 ? name : g_string_assign(name, "PASSWORD"), FALSE);
}

const char *
reins_secrets_adopt(const char *value, const char *label)
{
	const Secret *known = find(NULL, value, FALSE);
	if (known != NULL)
		return known->name;

	g_autofree char *stem = reins_secret_name_for(label);
	g_autoptr(GString) name = g_string_new(stem);
	for (guint count = 2; find(name->str, NULL, FALSE) != NULL ||
			      find(name->str, NULL, TRUE) != find(name->str, value, TRUE);
	     count++)
		g_string_printf(name, "%s_%u", stem, count);
	return add(name->str, value)->name;
}

/* The name in the secret("NAME") that starts at token @index, or NULL. */
static char *
name_at(const ReinsReading *reading, int index)
{
	const ReinsToken *token = reins_reading_token(reading, index);

	return token != NULL && token->kind == REINS_TOKEN_NAME &&
			       reins_reading_is(reading, index, "secret") &&
			       reins_reading_is(reading, index + 1, "(") &&
			       reins_reading_is(reading, index + 3, ")")
		       ? reins_literal_text(reading, index + 2)
		       : NULL;
}

/* What that stands for, or NULL. */
static const Secret *
secret_at(const ReinsReading *reading, int index)
{
	g_autofree char *name = name_at(reading, index);
	return name != NULL ? find(name, NULL, FALSE) : NULL;
}

static gboolean
gather_one(const char *name, ReinsAskFunc ask, gpointer data, GError **error)
{
	if (!is_name(name)) {
		g_set_error(
			error, REINS_ERROR, REINS_ERROR_INVALID,
			"secret() takes a name of letters, digits and _, not the value itself.");
		return FALSE;
	}

	g_autofree char *value = ask != NULL ? ask(name, data) : NULL;
	if (value == NULL || *value == '\0') {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "The block was not sent: secret(\"%s\") has no value. Set %s%s.", name,
			    REINS_SECRET_VARIABLE_PREFIX, name);
		return FALSE;
	}
	add(name, value);
	return TRUE;
}

gboolean
reins_secrets_gather(const char *code, ReinsAskFunc ask, gpointer data, GError **error)
{
	g_autoptr(ReinsReading) reading = reins_reading_new(code, NULL);

	for (int i = 0; i < (int)reading->tokens->len; i++) {
		g_autofree char *name = name_at(reading, i);
		if (name != NULL && find(name, NULL, FALSE) == NULL &&
		    !gather_one(name, ask, data, error))
			return FALSE;
	}
	return TRUE;
}

gboolean
reins_secrets_ask_again(const char *name, ReinsAskFunc ask, gpointer data)
{
	Secret *old = find(name, NULL, FALSE);

	if (old != NULL && gather_one(name, ask, data, NULL))
		old->recalled = TRUE;
	return old != NULL;
}

char *
reins_secrets_reveal(const char *code)
{
	g_autoptr(ReinsReading) reading = reins_reading_new(code, NULL);
	g_auto(ReinsEdits) edits = reins_edits_begin(reading);

	for (int i = 0; i < (int)reading->tokens->len; i++) {
		const Secret *secret = secret_at(reading, i);
		if (secret == NULL)
			continue;

		g_autofree char *literal = reins_json_quote(secret->value);
		reins_edits_replace(&edits, i, "%s", literal);
		for (int rest = i + 1; rest <= i + 3; rest++)
			reins_edits_replace(&edits, rest, "%s", "");
	}
	return reins_edits_apply(&edits);
}

char *
reins_secrets_entrust(const char *code)
{
	g_autoptr(ReinsReading) reading = reins_reading_new(code, NULL);
	g_autoptr(GString) pairs = g_string_new(NULL);

	for (int i = 0; i < (int)reading->tokens->len; i++) {
		const Secret *secret = secret_at(reading, i);
		g_autofree char *value = secret != NULL ? reins_json_quote(secret->value) : NULL;

		if (value != NULL)
			g_string_append_printf(pairs, "{ name: \"%s\", value: %s }, ", secret->name,
					       value);
	}
	if (pairs->len == 0)
		return NULL;
	return g_strdup_printf("void Object.defineProperty(globalThis, \"" REINS_SECRETS_VARIABLE
			       "\", { "
			       "configurable: true, value: [%s...(" REINS_SECRETS_RECALL
			       " ?? [])].filter((a, i, all) "
			       "=> all.findIndex((b) => b.value === a.value) === i) })",
			       pairs->str);
}

/* One that was only recalled has just been written out, so the user knows it. */
static const char *
usable_name(const Secret *secret)
{
	return reins_secrets_adopt(secret->value, secret->name);
}

/* An expression for @text, from the secrets at @link and after. NULL if it holds none of them. */
static char *
express(const char *text, const GSList *link)
{
	const Secret *secret = link != NULL ? link->data : NULL;

	if (secret == NULL)
		return NULL;
	if (g_str_equal(text, secret->value))
		return g_strdup_printf("secret(\"%s\")", usable_name(secret));
	if (strlen(secret->value) < REINS_MASK_SHORTEST_PART || strstr(text, secret->value) == NULL)
		return express(text, link->next);

	g_auto(GStrv) pieces = g_strsplit(text, secret->value, -1);
	for (char **piece = pieces; *piece != NULL; piece++) {
		g_autofree char *plain = *piece;
		if ((*piece = express(plain, link->next)) == NULL)
			*piece = reins_json_quote(plain);
	}
	g_autofree char *joint = g_strdup_printf(" + secret(\"%s\") + ", usable_name(secret));
	g_autofree char *sum = g_strjoinv(joint, pieces);
	return g_strconcat("(", sum, ")", NULL);
}

static void
substitute(GString *text, const char *spelling, const Secret *secret)
{
	if (strlen(secret->value) < REINS_MASK_SHORTEST_PART || strstr(text->str, spelling) == NULL)
		return;

	g_autofree char *call = g_strdup_printf("${secret(\"%s\")}", usable_name(secret));
	g_string_replace(text, spelling, call, 0);
}

/* @piece runs from a backtick or a brace to a backtick or "${". With a tag, it may be meant raw. */
static char *
conceal_in_template(const char *piece, gboolean unfinished)
{
	const gsize closing = unfinished ? 0 : g_str_has_suffix(piece, "`") ? 1 : 2;
	const char *end = piece + strlen(piece) - closing;
	g_autoptr(GString) inside = g_string_new_len(piece + 1, end - piece - 1);

	for (const GSList *link = secrets; link != NULL; link = link->next) {
		const Secret *secret = link->data;
		g_autoptr(GString) escaped = g_string_new(secret->value);

		g_string_replace(escaped, "\\", "\\\\", 0);
		g_string_replace(escaped, "`", "\\`", 0);
		g_string_replace(escaped, "${", "\\${", 0);
		substitute(inside, escaped->str, secret);
		if (escaped->len > strlen(secret->value))
			substitute(inside, secret->value, secret);
	}
	return g_strdup_printf("%c%s%s", *piece, inside->str, end);
}

static gboolean
is_tagged(const ReinsReading *reading, int template)
{
	return template > 0 && reins_reading_token(reading, template - 1)->ends_value;
}

static char *
conceal_token(const ReinsReading *reading, int index)
{
	const ReinsTokenKind kind = reins_reading_token(reading, index)->kind;
	g_autofree char *spelling = reins_reading_text(reading, index, index);
	g_autofree char *name = name_at(reading, index - 2);
	g_autofree char *text = reins_literal_text(reading, index);

	if (kind == REINS_TOKEN_COMMENT)
		return reins_secrets_mask(spelling);
	if (kind == REINS_TOKEN_TEMPLATE && (text == NULL || is_tagged(reading, index)))
		return conceal_in_template(spelling,
					   reins_reading_token(reading, index)->unfinished);
	if (text == NULL || name != NULL)
		return NULL;

	g_autofree char *expression = express(text, secrets);
	const gboolean is_key = reins_reading_is(reading, index + 1, ":") &&
				(reins_reading_is(reading, index - 1, "{") ||
				 reins_reading_is(reading, index - 1, ","));
	return expression != NULL && is_key ? g_strconcat("[", expression, "]", NULL)
					    : g_steal_pointer(&expression);
}

char *
reins_secrets_conceal(const char *code)
{
	if (secrets == NULL)
		return g_strdup(code);

	g_autoptr(ReinsReading) reading = reins_reading_new(code, NULL);
	g_auto(ReinsEdits) edits = reins_edits_begin(reading);
	for (int i = 0; i < (int)reading->tokens->len; i++)
		edits.spellings[i] = conceal_token(reading, i);
	return reins_edits_apply(&edits);
}

char *
reins_secrets_mask(const char *text)
{
	char *masked = g_strdup(text);

	for (const GSList *link = secrets; link != NULL; link = link->next) {
		const Secret *secret = link->data;
		g_autofree char *mask = g_strdup_printf("<secret %s>", secret->name);
		char *changed = reins_mask(masked, secret->value, mask);

		if (changed != NULL) {
			g_free(masked);
			masked = changed;
		}
	}
	return masked;
}

/* cJSON's strings are malloc()'s, as GLib's are. */
static gboolean
mask_in_place(char **text)
{
	g_autofree char *plain = *text;

	*text = reins_secrets_mask(plain);
	return !g_str_equal(plain, *text);
}

static void
mask_value(cJSON *value, gboolean keys_too)
{
	cJSON *child;

	if (value == NULL)
		return;
	/* A number that was parsed has its spelling here. */
	if (value->valuestring != NULL && mask_in_place(&value->valuestring))
		value->type = cJSON_String;
	cJSON_ArrayForEach (child, value) {
		if (keys_too && child->string != NULL)
			mask_in_place(&child->string);
		mask_value(child, keys_too);
	}
}

void
reins_secrets_mask_json(cJSON *container)
{
	if (secrets != NULL)
		mask_value(container, FALSE);
}

void
reins_secrets_mask_response(cJSON *body, gboolean result_too)
{
	cJSON *member;

	if (secrets == NULL)
		return;
	cJSON_ArrayForEach (member, body) {
		const gboolean is_result = g_strcmp0(member->string, "result") == 0;

		if (is_result ? result_too
			      : g_strcmp0(member->string, "observations") != 0 &&
					!cJSON_IsNumber(member))
			mask_value(member, is_result);
	}
}

void
reins_secrets_mask_annotations(ReinsBlock *block)
{
	g_autofree char *note = block->note;

	block->note = note != NULL ? reins_secrets_mask(note) : NULL;
	reins_secrets_mask_json(block->refs);
	reins_secrets_mask_json(block->pins);
}
