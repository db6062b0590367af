/* The body of an answer, read as each route would read it, and as each kind of refusal. */
#include "control/response.h"

#include <string.h>

#include "block/snippet.h"
#include "control/machine.h"
#include "control/refusal.h"
#include "mcp/result.h"
#include "tests/fuzz/fuzz.h"

static void
assert_round_trip(const cJSON *value)
{
	g_autofree char *printed = reins_json_print(value);
	g_autoptr(cJSON) again = reins_json_parse(printed, strlen(printed), NULL);

	assert_inert(printed);
	g_assert_nonnull(again);
	g_assert_cmpint(again->type, ==, value->type);
}

static void
read_as_machines(const cJSON *body)
{
	g_autoptr(GPtrArray) machines = reins_machines_parse(body);
	g_autoptr(ReinsMachine) chosen = reins_machines_choose(machines, "Desk", NULL);
	g_auto(GStrv) lines = reins_machines_tabulate(machines);

	for (char **line = lines; *line != NULL; line++)
		assert_inert(*line);
}

static void
read_as_response(cJSON *body)
{
	g_autoptr(ReinsResponse) response = reins_response_new(body);
	g_autoptr(cJSON) result = reins_result_of_response(response);

	reins_response_error_line(response);
	assert_round_trip(result);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const long statuses[] = { 302, 404, 409, 410, 429, 503 };
	g_autofree char *text = g_string_free(g_string_new_len((const char *)data, size), FALSE);
	g_autoptr(cJSON) body = reins_json_parse(text, size, NULL);

	for (gsize i = 0; i < G_N_ELEMENTS(statuses); i++)
		reins_refusal_free(reins_refusal_new(
			&(ReinsHttpAnswer){ .status = statuses[i], .body = text, .length = size }));
	if (!cJSON_IsObject(body))
		return 0;
	assert_round_trip(body);
	read_as_machines(body);
	g_free(reins_snippet_learned(body, (const char *const[]){ "city=Lyon", NULL }, NULL));
	read_as_response(g_steal_pointer(&body));
	return 0;
}
