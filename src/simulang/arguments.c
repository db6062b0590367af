#include "simulang/arguments.h"

#include <string.h>

#include "base/error.h"

#define QUOTED_MAX_BYTES 40

static gboolean check_members(cJSON *checked, const ReinsParameter *parameters, const cJSON *given,
			      GError **error);

static const char *
kind_of(const cJSON *value)
{
	return reins_json_string(value, REINS_KIND_MEMBER, NULL);
}

static gboolean
is_plain_object(const cJSON *value)
{
	return cJSON_IsObject(value) && kind_of(value) == NULL;
}

static gboolean
is_absent(const cJSON *value)
{
	return value == NULL || cJSON_IsNull(value);
}

/* A string is quoted only where it had to be one of a few words: another may be a password. */
static char *
describe(const cJSON *value, gboolean quote)
{
	if (g_strcmp0(kind_of(value), "Promise") == 0)
		return g_strdup("a Promise (is an await missing?)");
	if (kind_of(value) != NULL)
		return g_strdup(kind_of(value));
	if (cJSON_IsArray(value) || cJSON_IsObject(value))
		return g_strdup(cJSON_IsArray(value) ? "this array" : "this object");
	if (cJSON_IsString(value) && (!quote || strlen(value->valuestring) > QUOTED_MAX_BYTES))
		return g_strdup("a string");
	return reins_json_print(value);
}

static gboolean
all_are(const cJSON *container, gboolean (*test)(const cJSON *))
{
	const cJSON *item;

	cJSON_ArrayForEach (item, container) {
		if (!test(item))
			return FALSE;
	}
	return TRUE;
}

static gboolean
all_are_of_kind(const cJSON *array, const char *kind)
{
	const cJSON *item = array->child;

	while (item != NULL && g_strcmp0(kind_of(item), kind) == 0)
		item = item->next;
	return item == NULL;
}

static gboolean
is_choice(const char *choices, const char *word)
{
	g_auto(GStrv) words = g_strsplit(choices, "|", -1);
	return g_strv_contains((const char *const *)words, word);
}

static gboolean
fits(const ReinsParameter *parameter, const cJSON *value)
{
	switch (parameter->type) {
	case REINS_VALUE_STRING:
		return cJSON_IsString(value) && (parameter->choices == NULL ||
						 is_choice(parameter->choices, value->valuestring));
	case REINS_VALUE_NUMBER:
		return cJSON_IsNumber(value);
	case REINS_VALUE_AMOUNT:
		return cJSON_IsNumber(value) && value->valuedouble >= 0;
	case REINS_VALUE_BOOLEAN:
		return cJSON_IsBool(value);
	case REINS_VALUE_STRINGS:
		return cJSON_IsArray(value) && all_are(value, cJSON_IsString);
	case REINS_VALUE_STRING_MAP:
		return is_plain_object(value) && all_are(value, cJSON_IsString);
	case REINS_VALUE_STRING_OR_NUMBER:
	case REINS_VALUE_REF:
		return cJSON_IsString(value) || cJSON_IsNumber(value);
	case REINS_VALUE_PATTERN:
		return cJSON_IsString(value) || g_strcmp0(kind_of(value), "RegExp") == 0;
	case REINS_VALUE_FUNCTION:
		return cJSON_IsString(value) || g_strcmp0(kind_of(value), "a function") == 0;
	case REINS_VALUE_OBJECT:
		return is_plain_object(value);
	case REINS_VALUE_OBJECTS:
		return cJSON_IsArray(value) && all_are(value, is_plain_object);
	case REINS_VALUE_ONE_OR_MORE:
		return is_plain_object(value) ||
		       (cJSON_IsArray(value) && all_are(value, is_plain_object));
	case REINS_VALUE_HANDLES:
		return cJSON_IsArray(value) && all_are_of_kind(value, parameter->handle_type);
	case REINS_VALUE_HANDLE:
		return g_strcmp0(kind_of(value), parameter->handle_type) == 0;
	}
	return FALSE;
}

static cJSON *
check_object(const ReinsParameter *parameter, const cJSON *given, GError **error)
{
	g_autoptr(cJSON) checked = cJSON_CreateObject();

	if (!check_members(checked, parameter->members, given, error)) {
		g_prefix_error(error, "in %s, ", parameter->name);
		return NULL;
	}
	return g_steal_pointer(&checked);
}

static cJSON *
check_objects(const ReinsParameter *parameter, const cJSON *given, GError **error)
{
	g_autoptr(cJSON) checked = cJSON_CreateArray();
	const gboolean is_alone = !cJSON_IsArray(given);

	for (const cJSON *item = is_alone ? given : given->child; item != NULL;
	     item = is_alone ? NULL : item->next) {
		if (!cJSON_AddItemToArray(checked, check_object(parameter, item, error)))
			return NULL;
	}
	return g_steal_pointer(&checked);
}

/* The one form in which a binding gets @value. */
static cJSON *
normalize(const ReinsParameter *parameter, const cJSON *value, GError **error)
{
	if (parameter->type == REINS_VALUE_OBJECT)
		return check_object(parameter, value, error);
	if (parameter->type == REINS_VALUE_OBJECTS || parameter->type == REINS_VALUE_ONE_OR_MORE)
		return check_objects(parameter, value, error);
	if (parameter->type == REINS_VALUE_FUNCTION && !cJSON_IsString(value))
		return cJSON_CreateString(reins_json_string(value, "source", ""));
	if (parameter->type == REINS_VALUE_REF && cJSON_IsNumber(value)) {
		g_autofree char *digits = reins_json_print(value);
		return cJSON_CreateString(digits);
	}
	if (parameter->type == REINS_VALUE_PATTERN && cJSON_IsString(value)) {
		cJSON *pattern = cJSON_CreateObject();
		cJSON_AddStringToObject(pattern, "source", value->valuestring);
		cJSON_AddStringToObject(pattern, "flags", "");
		return pattern;
	}
	return cJSON_Duplicate(value, TRUE);
}

static gboolean
check_value(cJSON *checked, const ReinsParameter *parameter, const cJSON *value, GError **error)
{
	if (is_absent(value) && !parameter->required) {
		if (parameter->fallback != NULL)
			cJSON_AddItemToObject(checked, parameter->name,
					      reins_json_parse(parameter->fallback,
							       strlen(parameter->fallback), NULL));
		return TRUE;
	}
	if (!is_absent(value) && fits(parameter, value))
		return cJSON_AddItemToObject(checked, parameter->name,
					     normalize(parameter, value, error));

	g_autofree char *expected = reins_parameter_expectation(parameter);
	if (is_absent(value)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s is required, as %s",
			    parameter->name, expected);
		return FALSE;
	}
	g_autofree char *found = describe(value, parameter->choices != NULL);
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s must be %s, not %s",
		    parameter->name, expected, found);
	return FALSE;
}

static gboolean
is_option(const ReinsParameter *parameters, const char *name)
{
	for (; parameters->name != NULL; parameters++) {
		if (g_str_equal(parameters->name, name))
			return !parameters->positional;
	}
	return FALSE;
}

static gboolean
check_members(cJSON *checked, const ReinsParameter *parameters, const cJSON *given, GError **error)
{
	/* What find() returns may stand for its ref, as in page.click(match). */
	const gboolean is_match =
		cJSON_HasObjectItem(given, "ref") && cJSON_HasObjectItem(given, "role");
	const cJSON *item;

	cJSON_ArrayForEach (item, given) {
		if (!is_option(parameters, item->string) && !is_absent(item) && !is_match) {
			g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "there is no argument named %s", item->string);
			return FALSE;
		}
	}
	for (; parameters->name != NULL; parameters++) {
		if (!parameters->positional &&
		    !check_value(checked, parameters, reins_json_member(given, parameters->name),
				 error))
			return FALSE;
	}
	return TRUE;
}

static gboolean
check_list(cJSON *checked, const ReinsParameter *parameters, const cJSON *next, GError **error)
{
	for (; parameters->positional; parameters++) {
		/* An optional one may be left out before the options, as in read(5, { context }).
		 */
		const gboolean skipped = !parameters->required && is_plain_object(next) &&
					 parameters[1].name != NULL;
		if (!check_value(checked, parameters, skipped ? NULL : next, error))
			return FALSE;
		if (!skipped && next != NULL)
			next = next->next;
	}

	if (!is_absent(next) && !is_plain_object(next) && parameters->name != NULL) {
		g_autofree char *found = describe(next, FALSE);
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "expected an object, not %s",
			    found);
		return FALSE;
	}
	/* What lies past the last parameter is ignored, so that ids.map(getTab) works. */
	return check_members(checked, parameters, is_plain_object(next) ? next : NULL, error);
}

cJSON *
reins_arguments_check(const ReinsOwner *owner, const ReinsMember *member, const cJSON *given,
		      GError **error)
{
	static const ReinsParameter none[] = { { 0 } };
	g_autoptr(cJSON) checked = cJSON_CreateObject();
	g_autoptr(GError) cause = NULL;

	if (check_list(checked, member->parameters != NULL ? member->parameters : none,
		       given->child, &cause))
		return g_steal_pointer(&checked);

	g_assert(cause != NULL);
	g_autofree char *signature = reins_member_signature(owner, member);
	g_set_error(error, cause->domain, cause->code, "%s. It is called as %s", cause->message,
		    signature);
	return NULL;
}
