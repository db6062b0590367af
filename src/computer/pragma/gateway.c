#include "computer/pragma/gateway.h"

#include <libsoup/soup.h>
#include <string.h>

#include "base/credential.h"
#include "computer/failure.h"

#define ANSWER_MAX_BYTES (64 * 1024 * 1024)
#define CHECK_SECONDS 5
#define BRIEF_SECONDS 2
/* The stream has a heartbeat every 20. */
#define STREAM_SILENCE_SECONDS 60
#define REACH_HINT "Check that Pragma is running, and that its port is forwarded"

typedef struct {
	const ReinsGateway *gateway;
	SoupSession *session; /* its own, as libsoup sends again on a reused connection that died */
	SoupMessage *message;
	GInputStream *stream;
	GString *unread;
	gboolean sent;
} Exchange;

static void
exchange_free(Exchange *exchange)
{
	/* Closing it otherwise reads it to its end, which the activity stream does not have. */
	g_autoptr(GCancellable) at_once = g_cancellable_new();

	g_cancellable_cancel(at_once);
	if (exchange->stream != NULL)
		g_input_stream_close(exchange->stream, at_once, NULL);
	g_clear_object(&exchange->stream);
	g_object_unref(exchange->message);
	soup_session_abort(exchange->session);
	g_object_unref(exchange->session);
	g_string_free(exchange->unread, TRUE);
	g_free(exchange);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exchange, exchange_free)

static void
on_wrote_headers(SoupMessage *message G_GNUC_UNUSED, gpointer data)
{
	((Exchange *)data)->sent = TRUE;
}

static Exchange *
exchange_new(const ReinsGateway *gateway, const char *method, const char *path, guint seconds)
{
	g_autofree char *url = g_strconcat(gateway->url, path, NULL);
	Exchange *exchange = g_new(Exchange, 1);

	*exchange = (Exchange){
		.gateway = gateway,
		.session =
			soup_session_new_with_options("timeout", seconds, "proxy-resolver", NULL,
						      "user-agent", "reins/" PACKAGE_VERSION, NULL),
		.message = soup_message_new(method, url),
		.unread = g_string_new(NULL),
	};
	soup_message_add_flags(exchange->message, SOUP_MESSAGE_NO_REDIRECT);
	g_signal_connect(exchange->message, "wrote-headers", G_CALLBACK(on_wrote_headers),
			 exchange);
	return exchange;
}

static void
authorize(const Exchange *exchange)
{
	g_autofree char *bearer = g_strconcat("Bearer ", exchange->gateway->token, NULL);

	soup_message_headers_replace(soup_message_get_request_headers(exchange->message),
				     "Authorization", bearer);
}

static void
explain_break(const Exchange *exchange, const GError *cause, GError **error)
{
	if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
		g_propagate_error(error, g_error_copy(cause));
	else if (exchange->sent)
		reins_failure_set(error, "connectionLost", REACH_HINT,
				  "the gateway stopped answering, so the outcome is unknown: %s",
				  cause->message);
	else
		reins_failure_set(error, "unreachable", REACH_HINT, "nothing answers at %s: %s",
				  exchange->gateway->url, cause->message);
}

static gboolean
send_request(Exchange *exchange, GCancellable *cancellable, GError **error)
{
	g_autoptr(GError) cause = NULL;

	exchange->stream =
		soup_session_send(exchange->session, exchange->message, cancellable, &cause);
	if (cause != NULL)
		explain_break(exchange, cause, error);
	return cause == NULL;
}

/* The number of bytes added: 0 at the end, and -1 on an error. */
static gssize
read_more(Exchange *exchange, GCancellable *cancellable, GError **error)
{
	g_autoptr(GError) cause = NULL;
	char chunk[16384];
	const gssize count =
		g_input_stream_read(exchange->stream, chunk, sizeof chunk, cancellable, &cause);

	if (count < 0) {
		explain_break(exchange, cause, error);
		return -1;
	}
	if (g_string_append_len(exchange->unread, chunk, count)->len > ANSWER_MAX_BYTES) {
		reins_failure_set(error, "badAnswer", NULL,
				  "the gateway's answer is over the limit of 64 MB");
		return -1;
	}
	return count;
}

/* An inspected terminal may well show the token, and a refusal may quote it. */
static cJSON *
parse_masked(const ReinsGateway *gateway, const char *json, gsize length)
{
	g_autoptr(GString) masked = reins_credential_mask(gateway->token, "[token]", json, length);
	return reins_json_parse(masked->str, masked->len, NULL);
}

static void
explain_refusal(guint status, const cJSON *body, GError **error)
{
	const cJSON *failure = reins_json_member(body, "details");
	const char *hint = NULL;

	if (reins_json_string(failure, "code", NULL) != NULL &&
	    reins_json_string(failure, "message", NULL) != NULL) {
		reins_failure_take(error, cJSON_Duplicate(failure, TRUE));
		return;
	}
	if (status == SOUP_STATUS_UNAUTHORIZED)
		hint = "Computer use takes Pragma's local token, not its pairing token";
	else if (status == SOUP_STATUS_NOT_FOUND)
		hint = "This Pragma may be older than computer use";
	reins_failure_set(error, reins_json_string(body, "code", "badAnswer"), hint,
			  "the gateway answered HTTP %u: %s", status,
			  reins_json_string(body, "message", "no reason was given"));
}

static cJSON *
read_result(Exchange *exchange, GCancellable *cancellable, GError **error)
{
	gssize count;

	while ((count = read_more(exchange, cancellable, error)) > 0)
		continue;
	if (count < 0)
		return NULL;

	const guint status = soup_message_get_status(exchange->message);
	g_autoptr(cJSON) body =
		parse_masked(exchange->gateway, exchange->unread->str, exchange->unread->len);
	if (status != SOUP_STATUS_OK)
		explain_refusal(status, body, error);
	else if (!cJSON_IsObject(body) && !cJSON_IsArray(body))
		reins_failure_set(
			error, "badAnswer", NULL,
			"the gateway's answer is cut short or not JSON, so the outcome is unknown");
	else
		return g_steal_pointer(&body);
	return NULL;
}

static GBytes *
compose(const ReinsGateway *gateway, const char *op, const cJSON *fields)
{
	g_autoptr(cJSON) body =
		fields != NULL ? cJSON_Duplicate(fields, TRUE) : cJSON_CreateObject();
	cJSON *caller = cJSON_AddObjectToObject(body, "caller");

	cJSON_AddStringToObject(body, "op", op);
	cJSON_AddStringToObject(caller, "kind", gateway->tab != NULL ? "agentTab" : "sdk");
	if (gateway->tab != NULL)
		cJSON_AddStringToObject(caller, "tabId", gateway->tab);
	if (gateway->tab != NULL && gateway->worktree != NULL)
		cJSON_AddStringToObject(caller, "worktreeId", gateway->worktree);

	char *json = reins_json_print(body);
	return g_bytes_new_take(json, strlen(json));
}

static cJSON *
call(const ReinsGateway *gateway, const char *op, const cJSON *fields, guint seconds,
     GCancellable *cancellable, GError **error)
{
	g_autoptr(Exchange) exchange = exchange_new(gateway, "POST", "/v1/rpc/computer", seconds);
	g_autoptr(GBytes) body = compose(gateway, op, fields);

	authorize(exchange);
	soup_message_set_request_body_from_bytes(exchange->message, "application/json", body);
	return send_request(exchange, cancellable, error)
		       ? read_result(exchange, cancellable, error)
		       : NULL;
}

cJSON *
reins_gateway_call(const ReinsGateway *gateway, const char *op, const cJSON *fields,
		   GCancellable *cancellable, GError **error)
{
	return call(gateway, op, fields, 0, cancellable, error);
}

cJSON *
reins_gateway_call_briefly(const ReinsGateway *gateway, const char *op, const cJSON *fields,
			   GError **error)
{
	return call(gateway, op, fields, BRIEF_SECONDS, NULL, error);
}

/* gateway.json can outlive its gateway, and another program may have the port by now. */
gboolean
reins_gateway_check(const ReinsGateway *gateway, GError **error)
{
	g_autoptr(Exchange) exchange = exchange_new(gateway, "GET", "/v1/health", CHECK_SECONDS);
	if (!send_request(exchange, NULL, error))
		return FALSE;

	g_autoptr(cJSON) health = read_result(exchange, NULL, NULL);
	if (!cJSON_IsObject(health)) {
		reins_failure_set(error, "unreachable", REACH_HINT,
				  "what answers at %s is not Pragma's gateway", gateway->url);
		return FALSE;
	}
	g_autoptr(cJSON) status = call(gateway, "status", NULL, CHECK_SECONDS, NULL, error);
	return status != NULL;
}

/* The first @searched bytes are known to hold no line end. */
static void
deliver_lines(Exchange *exchange, gsize searched, ReinsEventFunc on_event, gpointer data)
{
	GString *unread = exchange->unread;
	const char *end = unread->str + unread->len;
	const char *line = unread->str;

	for (const char *at = line + searched; (at = memchr(at, '\n', end - at)); line = ++at) {
		g_autoptr(cJSON) event = parse_masked(exchange->gateway, line, at - line);
		const char *type = reins_json_string(event, "type", "");

		cJSON_DeleteItemFromObjectCaseSensitive(event, "subscription");
		if (g_str_equal(type, "snapshot") || g_str_equal(type, "delta"))
			on_event(g_steal_pointer(&event), data);
	}
	if (line != unread->str)
		g_string_erase(unread, 0, line - unread->str);
}

void
reins_gateway_follow(const ReinsGateway *gateway, ReinsEventFunc on_event, gpointer data,
		     GCancellable *cancellable, GError **error)
{
	g_autoptr(Exchange) exchange = exchange_new(
		gateway, "GET", "/v1/subscriptions/computerActivity", STREAM_SILENCE_SECONDS);
	gssize count;

	authorize(exchange);
	if (!send_request(exchange, cancellable, error))
		return;
	if (soup_message_get_status(exchange->message) != SOUP_STATUS_OK) {
		cJSON_Delete(read_result(exchange, cancellable, error));
		return;
	}
	while ((count = read_more(exchange, cancellable, error)) > 0)
		deliver_lines(exchange, exchange->unread->len - count, on_event, data);
	if (count == 0)
		reins_failure_set(error, "connectionLost", REACH_HINT, "the gateway hung up");
}

gboolean
reins_gateway_is_us(const ReinsGateway *gateway, const cJSON *caller)
{
	const char *kind = reins_json_string(caller, "kind", "");

	return gateway->tab != NULL
		       ? g_str_equal(kind, "agentTab") &&
				 g_str_equal(reins_json_string(caller, "tabId", ""), gateway->tab)
		       : g_str_equal(kind, "sdk");
}
