#include "block/snippet.h"

#include <string.h>

#include "base/error.h"
#include "control/protocol.h"

#define LONGEST_PAUSE_MS 1000
#define UNSEEN_TIMEOUT_MS 10000

char *
reins_snippet_elements(const char *handle)
{
	return g_strdup_printf("(await %s.snapshot()).snapshot", handle);
}

gboolean
reins_snippet_only_looks(const char *code)
{
	return g_str_equal(code, REINS_SNIPPET_CAPTURE) ||
	       g_regex_match_simple("^\\(await [\\w$]+\\.snapshot\\(\\)\\)\\.snapshot$", code,
				    G_REGEX_RAW, 0);
}

ReinsBlock *
reins_snippet_unseen(const char *code)
{
	g_autofree char *marked = g_strconcat(REINS_DO_NOTHING "; ", code, NULL);
	ReinsBlock *block = reins_block_new(marked, UNSEEN_TIMEOUT_MS, NULL);

	block->background = TRUE;
	return block;
}

static gboolean
acts_blindly(const char *code)
{
	return g_regex_match_simple("\\bmachine\\.(click|drag|move|press|scroll|shortCut|type)\\(",
				    code, G_REGEX_RAW, 0);
}

ReinsBlock *
reins_snippet_pause(const ReinsBlock *before, const ReinsBlock *block)
{
	const gint64 passed_ms = before != NULL ? block->started_at - before->ended_at : 0;
	const int tenths = (int)CLAMP(passed_ms, 0, LONGEST_PAUSE_MS) / 100;
	if (before == NULL || tenths == 0 ||
	    !(acts_blindly(before->code) || acts_blindly(block->code)))
		return NULL;

	g_autofree char *code =
		g_strdup_printf("await wait({ waitTime: %d.%d })", tenths / 10, tenths % 10);
	ReinsBlock *pause = reins_block_new(code, REINS_TIMEOUT_MAX_MS, NULL);
	pause->background = TRUE;
	return pause;
}

char *
reins_snippet_shell(const char *command)
{
	g_autofree char *literal = reins_json_quote(command);

	/* Sai does not document the unit of this time-out. Milliseconds are too long at worst. */
	return g_strdup_printf("await machine.exec({ command: %s, timeout: %d })", literal,
			       REINS_TIMEOUT_MAX_MS);
}

static cJSON *
default_parameters(const cJSON *learned)
{
	const cJSON *described = reins_json_member(learned, "parameters");
	const cJSON *parameter;
	cJSON *parameters = cJSON_CreateObject();

	cJSON_ArrayForEach (parameter, described) {
		const char *name = reins_json_string(parameter, "name", NULL);
		const cJSON *value = reins_json_member(parameter, "defaultValue");
		if (name != NULL)
			cJSON_AddItemToObject(parameters, name,
					      value != NULL ? cJSON_Duplicate(value, TRUE)
							    : cJSON_CreateNull());
	}
	return parameters;
}

static gboolean
set_parameter(cJSON *parameters, const char *input, GError **error)
{
	g_auto(GStrv) parts = g_strsplit(input, "=", 2);

	if (g_strv_length(parts) == 2 &&
	    cJSON_GetObjectItemCaseSensitive(parameters, parts[0]) != NULL)
		return cJSON_ReplaceItemInObjectCaseSensitive(parameters, parts[0],
							      cJSON_CreateString(parts[1]));

	g_autofree char *known = reins_json_print(parameters);
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "\"%s\" is not name=value for one of its parameters: %s", input, known);
	return FALSE;
}

char *
reins_snippet_learned(const cJSON *learned, const char *const *inputs, GError **error)
{
	const char *code = reins_json_string(learned, "code", NULL);
	if (code == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_REFUSED,
			    "There is no code to run: its status is \"%s\".",
			    reins_json_string(learned, "status", "unknown"));
		return NULL;
	}

	g_autoptr(cJSON) parameters = default_parameters(learned);
	for (; *inputs != NULL; inputs++) {
		if (!set_parameter(parameters, *inputs, error))
			return NULL;
	}
	g_autofree char *argument = reins_json_print(parameters);
	return g_strdup_printf("%s\nawait main(%s)", code, argument);
}
