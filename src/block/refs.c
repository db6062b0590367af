#include "block/refs.h"

#include <string.h>

#include "base/error.h"

#define FINDER REINS_OWN_VARIABLE_PREFIX "_findRef"
#define TAKE_REFS "click hover drag type fill select scroll evaluate selector check focus move"

static gboolean
is_given_as_ref(const ReinsReading *reading, int index)
{
	g_autofree char *text = reins_literal_text(reading, index);
	const gboolean is_point = text != NULL && strchr(text, ',') != NULL;

	return reins_literal_ends_value(reading, index) && !is_point &&
	       (reins_literal_has_key(reading, index, REINS_REF_KEYS)
			? reins_literal_call(reading, index, TAKE_REFS) >= 0
			: reins_literal_has_key(reading, index, "from to") &&
				  reins_literal_call(reading, index, "drag") >= 0);
}

char *
reins_ref_at(const ReinsReading *reading, int index)
{
	g_autofree char *text = reins_literal_text(reading, index);

	if (reins_reading_token(reading, index)->kind == REINS_TOKEN_NUMBER)
		return is_given_as_ref(reading, index) ? reins_reading_text(reading, index, index)
						       : NULL;
	if (text == NULL)
		return NULL;

	/* One may also be kept in a variable or a list, or be handed to a function of the user's.
	 */
	const gboolean looks_like_one = text[0] == 'e' && text[1] != '\0' &&
					text[1 + strspn(text + 1, "0123456789")] == '\0' &&
					!reins_reading_is(reading, index + 1, ":") &&
					!reins_literal_has_key(reading, index, "text value key") &&
					!reins_literal_has_key(reading, index - 1, "values");
	return looks_like_one || is_given_as_ref(reading, index) ? g_steal_pointer(&text) : NULL;
}

/* The code for the Page or App that the call around token @index acts on, or NULL. */
static char *
receiver_at(const ReinsReading *reading, int index)
{
	const int call = reins_literal_call(reading, index, TAKE_REFS);

	return call >= 2 && reins_reading_token(reading, call)->kind == REINS_TOKEN_PROPERTY
		       ? reins_reading_text(reading, (int)reading->meanings[call].first, call - 2)
		       : NULL;
}

/* The token before the parameters that end at token @last, or before the one that is there. */
static int
before_parameters(const ReinsReading *reading, int last)
{
	const ReinsToken *token = reins_reading_token(reading, last);
	return (token != NULL && token->kind == REINS_TOKEN_CLOSE ? token->partner : last) - 1;
}

static gboolean
is_async_at(const ReinsReading *reading, int index)
{
	/* As in "async function name (". */
	for (int i = index; i > index - 3; i--) {
		if (reins_reading_is(reading, i, "async"))
			return TRUE;
	}
	return FALSE;
}

static gboolean
can_await_at(const ReinsReading *reading, int index)
{
	gboolean in_expression = TRUE; /* so an arrow met now has it in its body */

	for (int i = index - 1; i >= 0; i--) {
		const ReinsToken *token = reins_reading_token(reading, i);

		if (reins_reading_is(reading, i, "=>") && in_expression)
			return reins_reading_is(reading, before_parameters(reading, i - 1),
						"async");
		if (reins_reading_is(reading, i, "{") && reins_reading_is(reading, i - 1, ")")) {
			const int head = before_parameters(reading, i - 1);
			if (head >= 0 &&
			    !reins_token_is_among(reins_reading_token(reading, head), reading->code,
						  "if for await while switch catch with"))
				return is_async_at(reading, head);
		}
		if (token->kind == REINS_TOKEN_OPEN)
			in_expression = TRUE;
		else if (reins_token_is_among(token, reading->code, ", ;") ||
			 (token->ends_value && reins_reading_token(reading, i + 1)->new_line))
			in_expression = FALSE;
		/* From there on, only what is around it matters. */
		if (!in_expression)
			i = reins_reading_bracket(reading, i) + 1;
		else if (token->kind == REINS_TOKEN_CLOSE && token->partner >= 0)
			i = token->partner;
	}
	return TRUE;
}

/* As a person would write it. */
static char *
print_place(const cJSON *place)
{
	static const char *const members[] = {
		"role", "label", "within", "beside", "alike", "nth"
	};
	GString *out = g_string_new("{");

	for (gsize i = 0; i < G_N_ELEMENTS(members); i++) {
		const cJSON *member = reins_json_member(place, members[i]);
		g_autofree char *json = member != NULL ? reins_json_print(member) : NULL;
		if (json != NULL)
			g_string_append_printf(out, "%s %s: %s", out->len > 1 ? "," : "",
					       members[i], json);
	}
	return g_string_free(g_string_append(out, " }"), FALSE);
}

static gboolean
rebind_one(ReinsEdits *edits, int index, const cJSON *place, const char *finder, GString *ahead)
{
	const gboolean in_place = can_await_at(edits->reading, index);
	g_autofree char *receiver = in_place ? receiver_at(edits->reading, index) : NULL;
	const char *target = receiver != NULL ? receiver : reins_json_string(place, "in", NULL);
	if (place == NULL || target == NULL)
		return FALSE;

	g_autofree char *literal = print_place(place);
	g_autofree char *call = g_strdup_printf("await %s(%s, %s)", finder, target, literal);
	if (in_place) {
		reins_edits_replace(edits, index,
				    reins_literal_ends_value(edits->reading, index) ? "%s" : "(%s)",
				    call);
	} else {
		g_autofree char *tag = g_compute_checksum_for_string(G_CHECKSUM_SHA256, call, -1);
		reins_edits_replace(edits, index, "%s_%.8s", finder, tag);
		g_string_append_printf(ahead, "var %s_%.8s = %s; ", finder, tag, call);
	}
	return TRUE;
}

gboolean
reins_refs_rebind(ReinsEdits *edits, const cJSON *refs, const char *finder, GError **error)
{
	g_autoptr(GString) ahead = g_string_new(NULL);

	for (int i = 0; i < (int)edits->reading->tokens->len; i++) {
		g_autofree char *ref = reins_ref_at(edits->reading, i);
		const cJSON *place = ref != NULL ? reins_json_member(refs, ref) : NULL;

		if (ref == NULL || (place == NULL && !is_given_as_ref(edits->reading, i) &&
				    !reins_literal_has_key(edits->reading, i, "ref")))
			continue;
		if (!rebind_one(edits, i, place, finder, ahead)) {
			g_set_error(
				error, REINS_ERROR, REINS_ERROR_FAILED,
				"The recording does not tell which element the ref \"%s\" was, so "
				"it cannot be found again.",
				ref);
			return FALSE;
		}
	}
	if (ahead->len > 0)
		reins_edits_wrap(edits, 0, ahead->str, "");
	return TRUE;
}

char *
reins_code_with_lookups(const ReinsBlock *block, GError **error)
{
	g_autoptr(ReinsReading) reading = reins_reading_new(block->code, NULL);
	g_auto(ReinsEdits) edits = reins_edits_begin(reading);

	return reins_refs_rebind(&edits, block->refs, "findRef", error) ? reins_edits_apply(&edits)
									: NULL;
}

static gboolean
calls_finder_at(const ReinsReading *reading, int index)
{
	return reins_reading_token(reading, index)->kind == REINS_TOKEN_NAME &&
	       reins_reading_is(reading, index, "findRef") &&
	       reins_reading_is(reading, index + 1, "(");
}

gboolean
reins_code_wants_finder(const char *code)
{
	if (strstr(code, "findRef") == NULL)
		return FALSE;

	g_autoptr(ReinsReading) reading = reins_reading_new(code, NULL);
	gboolean calls = FALSE;
	for (int i = 0; i < (int)reading->tokens->len; i++) {
		if (calls_finder_at(reading, i) && reins_reading_is(reading, i - 1, "function"))
			return FALSE;
		calls |= calls_finder_at(reading, i);
	}
	return calls;
}

char *
reins_code_for_finder(const ReinsBlock *block, GError **error)
{
	const gboolean calls = reins_code_wants_finder(block->code);
	if (!calls && !block->repeated)
		return g_strdup(block->code);

	g_autoptr(ReinsReading) reading = reins_reading_new(block->code, NULL);
	g_auto(ReinsEdits) edits = reins_edits_begin(reading);
	for (int i = 0; calls && i < (int)reading->tokens->len; i++) {
		if (calls_finder_at(reading, i))
			reins_edits_replace(&edits, i, FINDER);
	}
	return !block->repeated || reins_refs_rebind(&edits, block->refs, FINDER, error)
		       ? reins_edits_apply(&edits)
		       : NULL;
}

char *
reins_finder_code(const ReinsBlock *block)
{
	if (!(block->repeated && block->refs != NULL) && !reins_code_wants_finder(block->code))
		return NULL;
	return g_strconcat("var " FINDER " = (() => {\n", reins_refs_js, "\nreturn findRef;\n})()",
			   NULL);
}
