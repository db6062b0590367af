#include "control/client.h"

#include <string.h>

#include "base/credential.h"
#include "control/protocol.h"

#define USUAL_TIMEOUT_MS 60000
#define EXEC_GRACE_MS 45000
#define MOST_TRIES 4
/* Past this, the user is told when to come back instead of being kept waiting. */
#define LONGEST_WAIT_SECONDS 120

typedef struct {
	const char *method;
	const char *before_id;
	const char *after_id; /* NULL if it takes no id */
	guint timeout_ms;
	gboolean repeatable;
} Route;

static const Route routes[] = {
	[REINS_ROUTE_AUTH] = { "GET", "/v1/agents/auth", NULL, USUAL_TIMEOUT_MS, TRUE },
	[REINS_ROUTE_ACCOUNT] = { "GET", "/v1/agents/account", NULL, USUAL_TIMEOUT_MS, TRUE },
	[REINS_ROUTE_MACHINES] = { "GET", "/v1/agents/machines", NULL, USUAL_TIMEOUT_MS, TRUE },
	[REINS_ROUTE_OPEN] = { "POST", "/v1/machines/", "/control", 240000, TRUE },
	[REINS_ROUTE_GET] = { "GET", "/v1/machines/", "/control", USUAL_TIMEOUT_MS, TRUE },
	[REINS_ROUTE_EXEC] = { "POST", "/v1/machines/", "/control/exec", EXEC_GRACE_MS, FALSE },
	[REINS_ROUTE_INTERRUPT] = { "POST", "/v1/machines/", "/control/interrupt", 30000, FALSE },
	[REINS_ROUTE_CLOSE] = { "DELETE", "/v1/machines/", "/control", USUAL_TIMEOUT_MS, TRUE },
	[REINS_ROUTE_LIVE_LINK] = { "POST", "/v1/agents/machines/", "/live", USUAL_TIMEOUT_MS,
				    FALSE },
	[REINS_ROUTE_REVOKE_LINKS] = { "DELETE", "/v1/agents/machines/", "/live", USUAL_TIMEOUT_MS,
				       TRUE },
	[REINS_ROUTE_LEARNED] = { "GET", "/v1/agents/learn/", "", USUAL_TIMEOUT_MS, TRUE },
	[REINS_ROUTE_SCREEN] = { "GET", "/v1/machines/", "/control/screen", USUAL_TIMEOUT_MS,
				 TRUE },
	[REINS_ROUTE_NEWS] = { "GET", "/v1/machines/", "/control/news", 0, TRUE },
	[REINS_ROUTE_ANSWER] = { "POST", "/v1/machines/", "/control/answer", USUAL_TIMEOUT_MS,
				 FALSE },
	[REINS_ROUTE_CANCEL_TASK] = { "DELETE", "/v1/machines/", "/control/task", USUAL_TIMEOUT_MS,
				      FALSE },
};

struct ReinsClient {
	ReinsEndpoint *endpoint;
	ReinsHttp *http;
	GList *calls;
	ReinsNoticeFunc notice;
	gpointer notice_data;
};

typedef struct {
	ReinsClient *client;
	ReinsRoute route;
	char *path;
	char *json;
	guint timeout_ms;
	guint tries;
	ReinsTransfer *transfer;
	GError *unsent; /* why there is no transfer */
	guint timer;
	ReinsReplyFunc done;
	gpointer data;
} Call;

static void
call_free(Call *call)
{
	g_clear_pointer(&call->transfer, reins_http_abandon);
	g_clear_handle_id(&call->timer, g_source_remove);
	g_clear_error(&call->unsent);
	g_free(call->path);
	g_free(call->json);
	g_free(call);
}

static void
call_conclude(Call *call, cJSON *body, const GError *error, const ReinsRefusal *refusal)
{
	ReinsReply reply = { body, error, refusal };

	call->client->calls = g_list_remove(call->client->calls, call);
	call->done(&reply, call->data);
	cJSON_Delete(reply.body);
	call_free(call);
}

static void call_send(gpointer data);

static gboolean
may_retry(const Call *call, long status, guint wait)
{
	const Route *route = &routes[call->route];

	if (status == 500 && !g_str_equal(route->method, "GET"))
		return FALSE;
	return route->repeatable && wait > 0 && wait <= LONGEST_WAIT_SECONDS &&
	       call->tries < MOST_TRIES;
}

/* A service may quote the key that it rejects. */
static ReinsRefusal *
read_refusal(const ReinsHttpAnswer *answer, const char *key)
{
	g_autoptr(GString) body =
		reins_credential_mask(key, "[your key]", answer->body, answer->length);
	const ReinsHttpAnswer masked = { answer->status, answer->retry_after, body->str,
					 body->len };
	return reins_refusal_new(&masked);
}

static void
on_refused(Call *call, const ReinsHttpAnswer *answer)
{
	const ReinsClient *client = call->client;
	g_autoptr(ReinsRefusal) refusal = read_refusal(answer, client->endpoint->key);

	if (may_retry(call, answer->status, refusal->wait)) {
		g_autofree char *message =
			g_strdup_printf("%s Trying again in %u s.", refusal->cause, refusal->wait);
		call->timer = g_timeout_add_once(refusal->wait * 1000, call_send, call);
		if (client->notice != NULL)
			client->notice(message, client->notice_data);
		return;
	}

	g_autoptr(GError) error =
		call->route == REINS_ROUTE_EXEC && answer->status >= 500
			? g_error_new_literal(REINS_ERROR, REINS_ERROR_UNKNOWN_OUTCOME,
					      refusal->cause)
			: g_error_new(REINS_ERROR, refusal->code, "%s %s", refusal->cause,
				      refusal->advice);
	call_conclude(call, NULL, error, refusal);
}

static void
on_answered(const ReinsHttpAnswer *answer, const GError *failure, gpointer data)
{
	Call *call = data;

	call->transfer = NULL;
	if (failure != NULL) {
		call_conclude(call, NULL, failure, NULL);
		return;
	}
	if (answer->status / 100 != 2) {
		on_refused(call, answer);
		return;
	}

	g_autoptr(cJSON) body = answer->length == 0 && call->route != REINS_ROUTE_EXEC
					? cJSON_CreateObject()
					: reins_json_parse(answer->body, answer->length, NULL);
	if (cJSON_IsObject(body)) {
		call_conclude(call, g_steal_pointer(&body), NULL, NULL);
		return;
	}
	g_autoptr(GError) error = g_error_new(
		REINS_ERROR, REINS_ERROR_UNKNOWN_OUTCOME,
		"The answer from %s is not a JSON object, or is nested more than %d deep.",
		reins_endpoint_name(call->client->endpoint), CJSON_NESTING_LIMIT);
	call_conclude(call, NULL, error, NULL);
}

static void
conclude_unsent(gpointer data)
{
	Call *call = data;

	call->timer = 0;
	call_conclude(call, NULL, call->unsent, NULL);
}

static void
call_send(gpointer data)
{
	Call *call = data;
	const Route *route = &routes[call->route];
	const ReinsHttpRequest request = {
		.method = route->method,
		.path = call->path,
		.json = call->json,
		.timeout_ms = route->timeout_ms + call->timeout_ms,
		.repeatable = route->repeatable,
	};

	call->timer = 0;
	call->tries++;
	call->transfer =
		reins_http_send(call->client->http, &request, on_answered, call, &call->unsent);
	if (call->transfer == NULL)
		call->timer = g_timeout_add_once(0, conclude_unsent, call);
}

static Call *
call_new(ReinsClient *client, ReinsRoute route, const char *id, ReinsReplyFunc done, gpointer data)
{
	g_autofree char *escaped = id != NULL ? g_uri_escape_string(id, NULL, FALSE) : NULL;
	Call *call = g_new(Call, 1);

	*call = (Call){
		.client = client,
		.route = route,
		.path = g_strconcat(routes[route].before_id, escaped, routes[route].after_id, NULL),
		.done = done,
		.data = data,
	};
	client->calls = g_list_prepend(client->calls, call);
	return call;
}

void
reins_client_call(ReinsClient *client, ReinsRoute route, const char *id, ReinsReplyFunc done,
		  gpointer data)
{
	call_send(call_new(client, route, id, done, data));
}

static void
call_since(ReinsClient *client, ReinsRoute route, const char *since, ReinsReplyFunc done,
	   gpointer data)
{
	Call *call = call_new(client, route, REINS_LOCAL_MACHINE_ID, done, data);

	if (since != NULL) {
		g_autofree char *path = call->path;
		g_autofree char *escaped = g_uri_escape_string(since, NULL, FALSE);
		call->path = g_strconcat(path, "?since=", escaped, NULL);
	}
	call_send(call);
}

void
reins_client_screen(ReinsClient *client, const char *since, ReinsReplyFunc done, gpointer data)
{
	call_since(client, REINS_ROUTE_SCREEN, since, done, data);
}

void
reins_client_news(ReinsClient *client, const char *since, ReinsReplyFunc done, gpointer data)
{
	call_since(client, REINS_ROUTE_NEWS, since, done, data);
}

void
reins_client_answer(ReinsClient *client, guint question, const char *value, ReinsReplyFunc done,
		    gpointer data)
{
	Call *call = call_new(client, REINS_ROUTE_ANSWER, REINS_LOCAL_MACHINE_ID, done, data);
	g_autofree char *literal = value != NULL ? reins_json_quote(value) : g_strdup("null");

	call->json = g_strdup_printf("{\"id\":%u,\"value\":%s}", question, literal);
	call_send(call);
}

void
reins_client_exec(ReinsClient *client, const char *machine_id, const char *code, guint timeout_ms,
		  ReinsReplyFunc done, gpointer data)
{
	Call *call = call_new(client, REINS_ROUTE_EXEC, machine_id, done, data);
	g_autofree char *literal = reins_json_quote(code);

	call->json = g_strdup_printf("{\"code\":%s,\"timeoutMs\":%u}", literal, timeout_ms);
	call->timeout_ms = timeout_ms;
	call_send(call);
}

void
reins_client_abandon(ReinsClient *client, gconstpointer data)
{
	for (GList *link = client->calls, *next; link != NULL; link = next) {
		Call *call = link->data;
		next = link->next;
		if (call->data == data) {
			client->calls = g_list_delete_link(client->calls, link);
			call_free(call);
		}
	}
}

typedef struct {
	cJSON *body;
	GError *error;
} Awaited;

static void
on_awaited(ReinsReply *reply, gpointer data)
{
	Awaited *awaited = data;

	awaited->body = g_steal_pointer(&reply->body);
	if (reply->error != NULL)
		awaited->error = g_error_copy(reply->error);
}

cJSON *
reins_client_call_and_wait(ReinsClient *client, ReinsRoute route, const char *id, GError **error)
{
	Awaited awaited = { NULL, NULL };

	reins_client_call(client, route, id, on_awaited, &awaited);
	while (awaited.body == NULL && awaited.error == NULL)
		g_main_context_iteration(NULL, TRUE);
	if (awaited.error != NULL)
		g_propagate_error(error, awaited.error);
	return awaited.body;
}

ReinsClient *
reins_client_new(ReinsEndpoint *endpoint)
{
	ReinsClient *client = g_new0(ReinsClient, 1);

	client->endpoint = endpoint;
	client->http = reins_http_new(endpoint);
	return client;
}

void
reins_client_free(ReinsClient *client)
{
	g_list_free_full(client->calls, (GDestroyNotify)call_free);
	reins_http_free(client->http);
	reins_endpoint_free(client->endpoint);
	g_free(client);
}

const ReinsEndpoint *
reins_client_endpoint(const ReinsClient *client)
{
	return client->endpoint;
}

void
reins_client_on_wait(ReinsClient *client, ReinsNoticeFunc notice, gpointer data)
{
	client->notice = notice;
	client->notice_data = data;
}

void
reins_client_forbid_prompts(ReinsClient *client)
{
	reins_http_forbid_prompts(client->http);
}
