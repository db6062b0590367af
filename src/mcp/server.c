#include "mcp/server.h"

#include <glib-unix.h>

#include "simulang/reference.h"

#define CACHE_MS (60 * 60 * 1000)
#define LEAVING_MOST_SECONDS 10

/* The first has no handshake; "initialize" agrees on one of the others. */
static const char *const versions[] = {
	"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05", NULL,
};

typedef struct {
	const ReinsMcpOptions *options;
	ReinsHost host;
	ReinsFleet *fleet;
	gboolean ending;
} Server;

static cJSON *
list_versions(void)
{
	return cJSON_CreateStringArray(versions, G_N_ELEMENTS(versions) - 1);
}

static void
answer_with_constant(ReinsRequest *request, cJSON *result)
{
	if (request->stateless) {
		cJSON_AddNumberToObject(result, "ttlMs", CACHE_MS);
		cJSON_AddStringToObject(result, "cacheScope", "private");
	}
	reins_request_answer(request, result);
}

/* Takes ownership of @items. */
static void
answer_with_list(ReinsRequest *request, const char *name, cJSON *items)
{
	cJSON *result = cJSON_CreateObject();

	cJSON_AddItemToObject(result, name, items);
	answer_with_constant(request, result);
}

static cJSON *
introduce(const Server *server)
{
	cJSON *result = cJSON_CreateObject();
	cJSON *capabilities = cJSON_AddObjectToObject(result, "capabilities");

	cJSON_AddObjectToObject(capabilities, "tools");
	cJSON_AddObjectToObject(capabilities, "resources");
	cJSON_AddStringToObject(result, "instructions",
				reins_tools_instructions(server->options->control));
	return result;
}

static void
initialize(Server *server, ReinsRequest *request)
{
	const char *wanted = reins_json_string(request->params, "protocolVersion", NULL);
	if (wanted == NULL) {
		reins_request_reject(request, REINS_RPC_INVALID_PARAMS, NULL,
				     "protocolVersion is required, as a string.");
		return;
	}

	cJSON *result = introduce(server);
	cJSON_AddStringToObject(result, "protocolVersion",
				g_strv_contains(versions + 1, wanted) ? wanted : versions[1]);
	cJSON_AddItemToObject(result, "serverInfo", reins_server_info());
	reins_request_answer(request, result);
}

static void
discover(Server *server, ReinsRequest *request)
{
	cJSON *result = introduce(server);

	request->stateless = TRUE;
	cJSON_AddItemToObject(result, "supportedVersions", list_versions());
	answer_with_constant(request, result);
}

static void
ping(Server *server G_GNUC_UNUSED, ReinsRequest *request)
{
	reins_request_answer(request, cJSON_CreateObject());
}

static void
list_tools(Server *server, ReinsRequest *request)
{
	answer_with_list(request, "tools", reins_tools_list(server->options->control));
}

static void
call_tool(Server *server, ReinsRequest *request)
{
	ReinsToolCall *call = reins_tool_call_new(request, server->options->control);

	if (call != NULL)
		reins_fleet_take(server->fleet, call);
}

static cJSON *
add_reference(cJSON *list)
{
	cJSON *resource = cJSON_CreateObject();

	cJSON_AddStringToObject(resource, "uri", REINS_REFERENCE_URI);
	cJSON_AddStringToObject(resource, "mimeType", "text/markdown");
	cJSON_AddItemToArray(list, resource);
	return resource;
}

static void
list_resources(Server *server, ReinsRequest *request)
{
	cJSON *resources = cJSON_CreateArray();

	if (server->options->control) {
		cJSON *reference = add_reference(resources);
		cJSON_AddStringToObject(reference, "name", "simulang-reference");
		cJSON_AddStringToObject(reference, "description",
					"The language of sai_control_exec. Read it first.");
	}
	answer_with_list(request, "resources", resources);
}

static void
list_templates(Server *server G_GNUC_UNUSED, ReinsRequest *request)
{
	answer_with_list(request, "resourceTemplates", cJSON_CreateArray());
}

static void
read_resource(Server *server, ReinsRequest *request)
{
	const char *uri = reins_json_string(request->params, "uri", "");

	if (!server->options->control || !g_str_equal(uri, REINS_REFERENCE_URI)) {
		reins_request_reject(request,
				     request->stateless || *uri == '\0'
					     ? REINS_RPC_INVALID_PARAMS
					     : REINS_RPC_RESOURCE_NOT_FOUND,
				     NULL, "There is no resource with the uri \"%.100s\".", uri);
		return;
	}

	g_autofree char *text = reins_reference_markdown();
	cJSON *contents = cJSON_CreateArray();
	cJSON_AddStringToObject(add_reference(contents), "text", text);
	answer_with_list(request, "contents", contents);
}

static const struct {
	const char *name;
	void (*answer)(Server *server, ReinsRequest *request);
} methods[] = {
	{ "initialize", initialize },
	{ "server/discover", discover },
	{ "ping", ping },
	{ "tools/list", list_tools },
	{ "tools/call", call_tool },
	{ "resources/list", list_resources },
	{ "resources/templates/list", list_templates },
	{ "resources/read", read_resource },
};

/* Rejects @request unless it says what a request without a handshake must. */
static gboolean
check_meta(ReinsRequest *request)
{
	const char *version = reins_json_string(request->meta, REINS_META("protocolVersion"), "");

	if (!g_strv_contains(versions, version)) {
		cJSON *data = cJSON_CreateObject();
		cJSON_AddItemToObject(data, "supported", list_versions());
		cJSON_AddStringToObject(data, "requested", version);
		reins_request_reject(request, REINS_RPC_UNSUPPORTED_VERSION, data,
				     "Unsupported protocol version.");
		return FALSE;
	}
	if (!cJSON_IsObject(reins_json_member(request->meta, REINS_META("clientCapabilities")))) {
		reins_request_reject(request, REINS_RPC_INVALID_PARAMS, NULL,
				     "_meta lacks " REINS_META("clientCapabilities") ".");
		return FALSE;
	}
	return TRUE;
}

static void
dispatch(Server *server, ReinsRequest *request, const char *method)
{
	if (request->stateless && !check_meta(request))
		return;
	for (gsize i = 0; i < G_N_ELEMENTS(methods); i++) {
		if (g_str_equal(methods[i].name, method)) {
			methods[i].answer(server, request);
			return;
		}
	}
	reins_request_reject(request, REINS_RPC_METHOD_NOT_FOUND, NULL,
			     "There is no method named \"%.100s\".", method);
}

/* @id may be NULL, for every request. */
static void
cancel(const Server *server, const cJSON *id)
{
	for (const GList *link = server->host.pending.head; link != NULL; link = link->next) {
		ReinsRequest *request = link->data;
		if (id == NULL || cJSON_Compare(request->id, id, TRUE))
			request->cancelled = TRUE;
	}
	reins_fleet_review(server->fleet);
}

static void
on_received(cJSON *message, const GError *error, gpointer data)
{
	Server *server = data;
	ReinsRequest *request = reins_request_new(&server->host, message);
	const char *method = reins_json_string(message, "method", NULL);
	const cJSON *withdrawn = reins_json_member(request->params, "requestId");

	if (error != NULL) {
		reins_request_reject(request, REINS_RPC_PARSE_ERROR, NULL, "%s", error->message);
	} else if (method == NULL && (cJSON_HasObjectItem(message, "result") ||
				      cJSON_HasObjectItem(message, "error"))) {
		reins_request_free(request);
	} else if (method == NULL ||
		   !g_str_equal(reins_json_string(message, "jsonrpc", ""), "2.0") ||
		   (request->id == NULL && cJSON_HasObjectItem(message, "id")) ||
		   (request->params != NULL && !cJSON_IsObject(request->params))) {
		reins_request_reject(request, REINS_RPC_INVALID_REQUEST, NULL,
				     "A request is one object, with jsonrpc \"2.0\", a method, a "
				     "string or a number as id, and any params as an object.");
	} else if (request->id != NULL) {
		dispatch(server, request, method);
	} else {
		if (g_str_equal(method, "notifications/cancelled") && withdrawn != NULL)
			cancel(server, withdrawn);
		reins_request_free(request);
	}
}

static void
on_ended(gpointer data)
{
	Server *server = data;
	server->ending = TRUE;
}

static gboolean
set_flag(gpointer flag)
{
	*(gboolean *)flag = TRUE;
	return G_SOURCE_CONTINUE;
}

static void
leave(Server *server)
{
	gboolean too_late = FALSE;
	const guint timer = g_timeout_add_seconds(LEAVING_MOST_SECONDS, set_flag, &too_late);

	reins_transport_stop_reading(server->host.transport);
	cancel(server, NULL);
	reins_fleet_leave(server->fleet);
	while (!too_late && !reins_fleet_is_settled(server->fleet))
		g_main_context_iteration(NULL, TRUE);
	if (too_late)
		server->options->log(
			"Leaving without an answer: a block may still be running, or a "
			"lease open.",
			NULL);
	g_source_remove(timer);
}

void
reins_mcp_serve(const ReinsMcpOptions *options)
{
	Server server = { .options = options, .fleet = reins_fleet_new(options) };

	server.host.transport =
		reins_transport_new(&(ReinsTransportListener){ on_received, on_ended, &server });
	const guint signals[] = { g_unix_signal_add(SIGHUP, set_flag, &server.ending),
				  g_unix_signal_add(SIGINT, set_flag, &server.ending),
				  g_unix_signal_add(SIGTERM, set_flag, &server.ending) };
	while (!server.ending)
		g_main_context_iteration(NULL, TRUE);

	leave(&server);
	reins_fleet_free(server.fleet);
	while (server.host.pending.head != NULL)
		reins_request_free(server.host.pending.head->data);
	reins_transport_free(server.host.transport);
	for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
		g_source_remove(signals[i]);
}
