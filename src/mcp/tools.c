#include "mcp/tools.h"

#include <math.h>

#include "base/error.h"
#include "mcp/result.h"

#define TIMEOUT_DEFAULT_S 90
#define TIMEOUT_MOST_S 110

typedef enum {
	TAKES_NOTHING,
	TAKES_ANY_MACHINE,
	TAKES_MACHINE,
	TAKES_BLOCK,
} Input;

static const struct {
	const char *name;
	Input input;
	gboolean is_control;
	const char *description;
} tools[] = {
	[REINS_TOOL_MACHINES] = { "sai_machines", TAKES_NOTHING, FALSE,
				  "List the computers that you can control. Gives { machines: [{ "
				  "machineId, name, kind, online, state, os }], default }, where "
				  "default is the id if there is just one." },
	[REINS_TOOL_OPEN] = { "sai_control_open", TAKES_MACHINE, TRUE,
			      "Take control of a computer, or find the lease that is open there, "
			      "with its variables. A cloud computer may take 3 minutes to start. "
			      "Gives { machine_id, expires_after_idle_s }: after that long with no "
			      "block, the lease ends." },
	[REINS_TOOL_EXEC] = { "sai_control_exec", TAKES_BLOCK, TRUE,
			      "Run one block of Simulang, which is JavaScript with top-level await "
			      "and a `machine` object, on a computer that you have opened. Read "
			      "the resource " REINS_REFERENCE_URI " first. Variables carry over. "
			      "Gives { result, logs, error, variables, duration_ms }, and the "
			      "screenshot if the block took one, as `await machine.pageContent(); "
			      "null` does." },
	[REINS_TOOL_INTERRUPT] = { "sai_control_interrupt", TAKES_MACHINE, TRUE,
				   "Stop the running block, and drop those that wait behind it. "
				   "Variables stay. Gives { interrupted }." },
	[REINS_TOOL_CLOSE] = { "sai_control_close", TAKES_MACHINE, TRUE,
			       "Release the computer when you are done. Its variables go, and a "
			       "free plan's computer is deleted with its disk. Gives { ok }." },
	[REINS_TOOL_LIVE_LINK] = { "sai_live_link", TAKES_ANY_MACHINE, FALSE,
				   "Make a link with which a person can use a Sai computer's "
				   "screen in a browser, say to sign in. Anyone who has it can, so "
				   "give it only to your user. Gives { machine_id, live_url, "
				   "expires_at }, the last in epoch milliseconds." },
};

const char *
reins_tools_instructions(gboolean control)
{
	if (!control)
		return "sai_machines lists your user's computers, and sai_live_link gives them a "
		       "link to one's screen.";
	return "These tools give you direct control of a computer: its browser, applications, "
	       "shell and files.\n"
	       "1. First read the resource " REINS_REFERENCE_URI ", which describes the language.\n"
	       "2. Find the computer's id with sai_machines, and call sai_control_open.\n"
	       "3. Run short blocks with sai_control_exec, and look at each answer before the "
	       "next.\n"
	       "4. Call sai_control_close when you are done.\n"
	       "Write secret(\"NAME\") in a block for a password that your user has set as "
	       "REINS_SECRET_NAME. Your user can watch with `reins watch`, and can stop you. If a "
	       "tool says that they have, ask them what they want, and do not look for another way "
	       "in.";
}

static cJSON *
add_property(cJSON *schema, const char *name, const char *type, const char *description)
{
	cJSON *property = cJSON_AddObjectToObject(cJSON_GetObjectItem(schema, "properties"), name);

	cJSON_AddStringToObject(property, "type", type);
	cJSON_AddStringToObject(property, "description", description);
	if (g_str_equal(type, "string"))
		cJSON_AddNumberToObject(property, "minLength", 1);
	return property;
}

static cJSON *
input_schema(Input input)
{
	static const char *const required[] = { "machine_id", "code" };
	cJSON *schema = cJSON_CreateObject();

	cJSON_AddStringToObject(schema, "type", "object");
	cJSON_AddObjectToObject(schema, "properties");
	if (input != TAKES_NOTHING)
		add_property(schema, "machine_id", "string",
			     input == TAKES_ANY_MACHINE
				     ? "From sai_machines; optional if there is just one."
				     : "From sai_machines.");
	if (input == TAKES_BLOCK) {
		add_property(schema, "code", "string",
			     "The block. Its last expression is its result.");
		cJSON *timeout = add_property(
			schema, "timeout_s", "integer",
			"Seconds that it may run; " G_STRINGIFY(TIMEOUT_DEFAULT_S) " by default.");
		cJSON_AddNumberToObject(timeout, "minimum", 1);
		cJSON_AddNumberToObject(timeout, "maximum", TIMEOUT_MOST_S);
	}
	if (input >= TAKES_MACHINE)
		cJSON_AddItemToObject(
			schema, "required",
			cJSON_CreateStringArray(required, input == TAKES_BLOCK ? 2 : 1));
	return schema;
}

cJSON *
reins_tools_list(gboolean control)
{
	cJSON *list = cJSON_CreateArray();

	for (gsize i = 0; i < G_N_ELEMENTS(tools); i++) {
		if (tools[i].is_control && !control)
			continue;
		cJSON *tool = cJSON_CreateObject();
		cJSON_AddStringToObject(tool, "name", tools[i].name);
		cJSON_AddStringToObject(tool, "description", tools[i].description);
		cJSON_AddItemToObject(tool, "inputSchema", input_schema(tools[i].input));
		cJSON_AddBoolToObject(cJSON_AddObjectToObject(tool, "annotations"), "readOnlyHint",
				      i == REINS_TOOL_MACHINES);
		cJSON_AddItemToArray(list, tool);
	}
	return list;
}

/* Returns what is wrong with @arguments, or NULL. */
static const char *
read_arguments(ReinsToolCall *call, const cJSON *arguments)
{
	const Input input = tools[call->tool].input;
	const cJSON *timeout = reins_json_member(arguments, "timeout_s");
	const double seconds = timeout != NULL ? cJSON_GetNumberValue(timeout) : TIMEOUT_DEFAULT_S;

	if (input == TAKES_NOTHING ||
	    (input == TAKES_ANY_MACHINE && reins_json_member(arguments, "machine_id") == NULL))
		return NULL;
	call->machine_id = reins_json_string(arguments, "machine_id", "");
	if (*call->machine_id == '\0')
		return "machine_id must be an id from sai_machines, as a string.";
	if (input != TAKES_BLOCK)
		return NULL;

	call->code = reins_json_string(arguments, "code", "");
	if (*call->code == '\0')
		return "code must be a string that is not empty.";
	if (!(seconds >= 1 && seconds <= TIMEOUT_MOST_S && seconds == floor(seconds)))
		return "timeout_s must be a whole number from 1 to " G_STRINGIFY(
			TIMEOUT_MOST_S) ".";
	call->timeout_ms = (guint)seconds * 1000;
	return NULL;
}

ReinsToolCall *
reins_tool_call_new(ReinsRequest *request, gboolean control)
{
	const char *name = reins_json_string(request->params, "name", "");
	const cJSON *arguments = reins_json_member(request->params, "arguments");
	gsize tool = 0;

	while (tool < G_N_ELEMENTS(tools) && !g_str_equal(tools[tool].name, name))
		tool++;
	if (tool == G_N_ELEMENTS(tools) || (tools[tool].is_control && !control)) {
		reins_request_reject(request, REINS_RPC_INVALID_PARAMS, NULL,
				     "There is no tool named \"%.100s\".", name);
		return NULL;
	}
	if (arguments != NULL && !cJSON_IsObject(arguments)) {
		reins_request_reject(request, REINS_RPC_INVALID_PARAMS, NULL,
				     "A tool's arguments must be an object.");
		return NULL;
	}

	ReinsToolCall *call = g_new(ReinsToolCall, 1);
	*call = (ReinsToolCall){ .request = request, .tool = tool };
	/* MCP has these told as the tool's own error, so that the model sees them. */
	const char *fault = read_arguments(call, arguments);
	if (fault == NULL)
		return call;
	reins_tool_call_refuse(call, fault);
	return NULL;
}

void
reins_tool_call_answer(ReinsToolCall *call, cJSON *result)
{
	reins_request_answer(call->request, result);
	g_free(call);
}

void
reins_tool_call_refuse(ReinsToolCall *call, const char *reason)
{
	g_autofree char *text = g_strdup_printf("%s failed: %s", tools[call->tool].name, reason);
	reins_tool_call_answer(call, reins_result_of_failure(text));
}

void
reins_tool_call_fail(ReinsToolCall *call, const GError *error)
{
	const gboolean no_lease = g_error_matches(error, REINS_ERROR, REINS_ERROR_NO_LEASE);
	g_autofree char *reason =
		g_strconcat(error->message, no_lease ? " sai_control_open does that." : "", NULL);

	reins_tool_call_refuse(call, reason);
}
