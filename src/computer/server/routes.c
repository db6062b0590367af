#include "computer/server/routes.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "computer/failure.h"
#include "control/protocol.h"

#define MACHINE_ID_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_"

typedef struct {
	ReinsServer *server;
	SoupServerMessage *message;
	GHashTable *query;
} Request;

typedef enum {
	NEEDS_NOTHING,
	NEEDS_MACHINE,
	NEEDS_LEASE,
} Needs;

static cJSON *
about_machine(void)
{
	cJSON *body = cJSON_CreateObject();
	cJSON_AddStringToObject(body, "machineId", REINS_LOCAL_MACHINE_ID);
	return body;
}

static cJSON *
about_user(void)
{
	cJSON *body = cJSON_CreateObject();
	cJSON_AddStringToObject(body, "userId", g_get_user_name());
	cJSON_AddStringToObject(body, "authType", "apiKey");
	return body;
}

/* A daemon with no lease then ends, so that the next one looks for the service anew. */
static void
refuse_for_backend(const Request *request, const GError *error)
{
	ReinsServer *server = request->server;

	reins_reply_failure(request->message, server->options->computer.backend, error);
	if (server->options->socket_path != NULL && server->lease == NULL)
		server->ending = "shutdown";
}

static void
get_auth(const Request *request)
{
	const ReinsComputerOptions *options = &request->server->options->computer;
	g_autoptr(GError) error = NULL;

	if (options->backend->check != NULL && !options->backend->check(options, &error)) {
		refuse_for_backend(request, error);
		return;
	}

	cJSON *body = about_user();
	cJSON_AddTrueToObject(body, "ok");
	reins_reply(request->message, SOUP_STATUS_OK, body);
}

static void
get_account(const Request *request)
{
	cJSON *body = about_user();
	cJSON *plan = cJSON_AddObjectToObject(body, "plan");

	cJSON_AddStringToObject(plan, "id", "local");
	cJSON_AddStringToObject(plan, "title", "Local computer");
	cJSON_AddFalseToObject(plan, "free");
	cJSON_AddTrueToObject(plan, "unlimited");
	cJSON_AddNullToObject(cJSON_AddObjectToObject(body, "credits"), "usd");
	reins_reply(request->message, SOUP_STATUS_OK, body);
}

static void
get_machines(const Request *request)
{
	const ReinsComputerOptions *options = &request->server->options->computer;
	cJSON *body = cJSON_CreateObject();
	cJSON *row = about_machine();

	options->backend->describe(options, row);
	cJSON_AddStringToObject(row, "kind", "own");
	cJSON_AddTrueToObject(row, "online");
	cJSON_AddStringToObject(row, "status", "active");
	cJSON_AddStringToObject(row, "state", "running");
	cJSON_AddFalseToObject(row, "canWake");
	cJSON_AddItemToArray(cJSON_AddArrayToObject(body, "machines"), row);
	reins_reply(request->message, SOUP_STATUS_OK, body);
}

static void
open_lease(const Request *request)
{
	ReinsServer *server = request->server;
	const gboolean was_open = server->lease != NULL;
	g_autoptr(GError) error = NULL;

	if (server->ending != NULL) {
		cJSON *body = reins_error_body("machine_unavailable", "The last lease is ending.");
		cJSON_AddNumberToObject(body, "retryAfterSeconds", 1);
		reins_reply(request->message, SOUP_STATUS_SERVICE_UNAVAILABLE, body);
	} else if (was_open || reins_server_open_lease(server, &error)) {
		reins_reply(request->message, was_open ? SOUP_STATUS_OK : SOUP_STATUS_CREATED,
			    reins_lease_describe(server->lease, NULL));
	} else if (reins_failure_of(error) != NULL) {
		refuse_for_backend(request, error);
	} else {
		reins_reply(request->message, SOUP_STATUS_INTERNAL_SERVER_ERROR,
			    reins_error_body("internal", "%s", error->message));
	}
}

static void
get_lease(const Request *request)
{
	const ReinsServer *server = request->server;

	if (server->lease != NULL)
		reins_reply(request->message, SOUP_STATUS_OK,
			    reins_lease_describe(server->lease, NULL));
	else if (server->last_lease != NULL)
		reins_reply(request->message, SOUP_STATUS_OK,
			    cJSON_Duplicate(server->last_lease, TRUE));
	else
		reins_reply_no_lease(request->message, NULL);
}

static void
close_lease(const Request *request)
{
	ReinsServer *server = request->server;

	if (server->ending == NULL)
		server->ending = "closed";
	reins_reply_later(request->message);
	g_queue_push_tail(&server->closers, request->message);
}

/* What is wrong with @body as that of an exec, for the caller to free; or NULL. */
static char *
find_fault(const cJSON *body)
{
	const char *code = reins_json_string(body, "code", NULL);
	const cJSON *timeout = cJSON_GetObjectItemCaseSensitive(body, "timeoutMs");
	const double milliseconds = cJSON_GetNumberValue(timeout);
	const cJSON *member;

	if (!cJSON_IsObject(body))
		return g_strdup("The body must be a JSON object.");
	cJSON_ArrayForEach (member, body) {
		if (!g_str_equal(member->string, "code") && member != timeout)
			return g_strdup_printf("There is no field named %.100s.", member->string);
	}
	if (code == NULL)
		return g_strdup("code is required, as a string.");
	if (strlen(code) > REINS_CODE_MAX_UNITS &&
	    reins_text_utf16_length(code) > REINS_CODE_MAX_UNITS)
		return g_strdup_printf("code is over the limit of %d characters.",
				       REINS_CODE_MAX_UNITS);
	if (timeout != NULL &&
	    !(milliseconds >= REINS_TIMEOUT_MIN_MS && milliseconds <= REINS_TIMEOUT_MAX_MS &&
	      milliseconds == floor(milliseconds)))
		return g_strdup_printf("timeoutMs must be a whole number from %d to %d.",
				       REINS_TIMEOUT_MIN_MS, REINS_TIMEOUT_MAX_MS);
	return NULL;
}

static cJSON *
parse_body(const Request *request)
{
	const SoupMessageBody *bytes = soup_server_message_get_request_body(request->message);
	return reins_json_parse(bytes->data, bytes->length, NULL);
}

static void
exec_block(const Request *request)
{
	g_autoptr(cJSON) body = parse_body(request);
	g_autofree char *fault = find_fault(body);

	if (fault != NULL)
		reins_reply(request->message, SOUP_STATUS_BAD_REQUEST,
			    reins_error_body("invalid_body", "%s", fault));
	else
		reins_lease_exec(
			request->server->lease, request->message,
			reins_json_string(body, "code", NULL),
			(guint)reins_json_number(body, "timeoutMs", REINS_TIMEOUT_DEFAULT_MS));
}

static void
interrupt_block(const Request *request)
{
	cJSON *body = cJSON_CreateObject();
	cJSON_AddBoolToObject(body, "interrupted", reins_lease_interrupt(request->server->lease));
	reins_reply(request->message, SOUP_STATUS_ACCEPTED, body);
}

static const char *
since(const Request *request)
{
	return request->query != NULL ? g_hash_table_lookup(request->query, "since") : NULL;
}

static void
get_screen(const Request *request)
{
	reins_lease_run_errand(request->server->lease, request->message, &reins_screen_errand,
			       since(request));
}

static void
cancel_task(const Request *request)
{
	reins_lease_run_errand(request->server->lease, request->message, &reins_cancel_task_errand,
			       NULL);
}

static void
get_news(const Request *request)
{
	reins_news_poll(reins_lease_news(request->server->lease), request->message, since(request));
}

static void
take_answer(const Request *request)
{
	g_autoptr(cJSON) body = parse_body(request);
	reins_news_take_answer(reins_lease_news(request->server->lease), request->message, body);
}

static void
refuse_live_link(const Request *request)
{
	reins_reply(request->message, SOUP_STATUS_BAD_GATEWAY,
		    reins_error_body("live_unavailable", "This computer has no live link."));
}

static void
revoke_live_links(const Request *request)
{
	cJSON *body = about_machine();
	cJSON_AddNumberToObject(body, "revoked", 0);
	reins_reply(request->message, SOUP_STATUS_OK, body);
}

static void
refuse_learned_code(const Request *request)
{
	reins_reply(request->message, SOUP_STATUS_NOT_FOUND,
		    reins_error_body("learn_not_found", "Only Sai has learned code."));
}

static const struct {
	const char *method;
	const char *path; /* a * is an id */
	Needs needs;
	void (*answer)(const Request *request);
} routes[] = {
	{ "POST", "/v1/machines/*/control/exec", NEEDS_LEASE, exec_block },
	{ "POST", "/v1/machines/*/control/interrupt", NEEDS_LEASE, interrupt_block },
	{ "GET", "/v1/machines/*/control/screen", NEEDS_LEASE, get_screen },
	{ "GET", "/v1/machines/*/control/news", NEEDS_LEASE, get_news },
	{ "POST", "/v1/machines/*/control/answer", NEEDS_LEASE, take_answer },
	{ "DELETE", "/v1/machines/*/control/task", NEEDS_LEASE, cancel_task },
	{ "POST", "/v1/machines/*/control", NEEDS_MACHINE, open_lease },
	{ "GET", "/v1/machines/*/control", NEEDS_MACHINE, get_lease },
	{ "DELETE", "/v1/machines/*/control", NEEDS_MACHINE, close_lease },
	{ "GET", "/v1/agents/auth", NEEDS_NOTHING, get_auth },
	{ "GET", "/v1/agents/account", NEEDS_NOTHING, get_account },
	{ "GET", "/v1/agents/machines", NEEDS_NOTHING, get_machines },
	{ "POST", "/v1/agents/machines/*/live", NEEDS_MACHINE, refuse_live_link },
	{ "DELETE", "/v1/agents/machines/*/live", NEEDS_MACHINE, revoke_live_links },
	{ "GET", "/v1/agents/learn/*", NEEDS_NOTHING, refuse_learned_code },
};

/* The id in @path, which may be empty, for the caller to free. NULL unless it fits @pattern. */
static char *
match_path(const char *pattern, const char *path)
{
	const gsize before = strcspn(pattern, "*");
	if (strncmp(pattern, path, before) != 0)
		return NULL;

	const gboolean has_id = pattern[before] == '*';
	const gsize length = has_id ? strcspn(path + before, "/") : 0;
	return g_str_equal(pattern + before + has_id, path + before + length)
		       ? g_strndup(path + before, length)
		       : NULL;
}

static gboolean
meets(const Request *request, Needs needs, const char *id)
{
	const ReinsServer *server = request->server;

	if (needs == NEEDS_NOTHING)
		return TRUE;
	if (*id == '\0' || id[strspn(id, MACHINE_ID_CHARACTERS)] != '\0')
		reins_reply(request->message, SOUP_STATUS_BAD_REQUEST,
			    reins_error_body("invalid_machine", "That is no machine id."));
	else if (!g_str_equal(id, REINS_LOCAL_MACHINE_ID))
		reins_reply(request->message, SOUP_STATUS_NOT_FOUND,
			    reins_error_body("machine_not_found", "The only machine here is %s.",
					     REINS_LOCAL_MACHINE_ID));
	else if (needs == NEEDS_LEASE && server->lease == NULL)
		reins_reply_no_lease(request->message,
				     reins_json_string(server->last_lease, "closedReason", NULL));
	else
		return TRUE;
	return FALSE;
}

void
reins_routes_answer(ReinsServer *server, SoupServerMessage *message, GHashTable *query)
{
	const Request request = { server, message, query };
	const char *method = soup_server_message_get_method(message);
	const char *path = g_uri_get_path(soup_server_message_get_uri(message));

	for (gsize i = 0; i < G_N_ELEMENTS(routes); i++) {
		g_autofree char *id = match_path(routes[i].path, path);
		if (id == NULL || !g_str_equal(routes[i].method, method))
			continue;
		if (meets(&request, routes[i].needs, id))
			routes[i].answer(&request);
		return;
	}
	reins_reply(message, SOUP_STATUS_NOT_FOUND,
		    reins_error_body("not_found", "There is no route %s %.200s.", method, path));
}
