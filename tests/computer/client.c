#include "tests/computer/client.h"

#include <gio/gunixsocketaddress.h>
#include <stdlib.h>
#include <string.h>

#include "base/paths.h"
#include "control/protocol.h"

static GSocketAddress *server;
static char *authorization;

void
reply_free(Reply *reply)
{
	cJSON_Delete(reply->body);
	g_free(reply);
}

void
computer_start(Sandbox *sandbox)
{
	g_autoptr(Outcome) outcome = RUN("reins-computer", "--background");

	g_assert_cmpstr(outcome->err, ==, "");
	g_assert_cmpint(outcome->status, ==, 0);
	g_clear_object(&server);
	server = g_unix_socket_address_new(
		sandbox_path(sandbox, "run/reins/" REINS_COMPUTER_SOCKET));
}

void
computer_open(Sandbox *sandbox)
{
	computer_start(sandbox);
	assert_status("POST", CONTROL, NULL, 201, NULL);
}

void
computer_use_port(guint16 port, const char *token)
{
	g_clear_object(&server);
	server = g_inet_socket_address_new_from_string("127.0.0.1", port);
	g_free(authorization);
	authorization =
		token != NULL ? g_strdup_printf("Authorization: Bearer %s\r\n", token) : NULL;
}

GSocketConnection *
request_send(const char *method, const char *path, const char *body)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GSocket) socket =
		g_socket_new(g_socket_address_get_family(server), G_SOCKET_TYPE_STREAM, 0, &error);

	g_socket_connect(socket, server, NULL, &error);
	g_assert_no_error(error);

	GSocketConnection *connection = g_socket_connection_factory_create_connection(socket);
	g_output_stream_printf(g_io_stream_get_output_stream(G_IO_STREAM(connection)), NULL, NULL,
			       &error,
			       "%s %s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n%s"
			       "Content-Length: %zu\r\n\r\n%s",
			       method, path, authorization != NULL ? authorization : "",
			       body != NULL ? strlen(body) : 0, body != NULL ? body : "");
	g_assert_no_error(error);
	return connection;
}

GSocketConnection *
block_send(const char *code, int timeout_ms)
{
	g_autofree char *quoted = reins_json_quote(code);
	g_autofree char *body =
		g_strdup_printf("{\"code\":%s,\"timeoutMs\":%d}", quoted, timeout_ms);

	return request_send("POST", CONTROL "/exec", body);
}

Reply *
request_finish(GSocketConnection *connection)
{
	g_autoptr(GString) received = g_string_new(NULL);
	char chunk[65536];
	gssize count;

	while ((count = g_socket_receive(g_socket_connection_get_socket(connection), chunk,
					 sizeof chunk, NULL, NULL)) > 0)
		g_string_append_len(received, chunk, count);
	g_object_unref(connection);
	assert_contains(received->str, "\r\n\r\n");
	g_assert_true(g_utf8_validate_len(received->str, received->len, NULL));

	const char *body = strstr(received->str, "\r\n\r\n") + strlen("\r\n\r\n");
	g_autoptr(GError) error = NULL;
	Reply *reply = g_new(Reply, 1);
	reply->status = (int)strtol(received->str + strlen("HTTP/1.1 "), NULL, 10);
	reply->body = *body != '\0' ? reins_json_parse(body, strlen(body), &error) : NULL;
	g_assert_no_error(error);
	return reply;
}

Reply *
request(const char *method, const char *path, const char *body)
{
	return request_finish(request_send(method, path, body));
}

Reply *
run(const char *code)
{
	Reply *reply = request_finish(block_send(code, REINS_TIMEOUT_DEFAULT_MS));

	g_assert_cmpint(reply->status, ==, 200);
	return reply;
}

int
run_for_number(const char *code)
{
	g_autoptr(Reply) reply = run(code);

	assert_member(reply, "", "error");
	g_assert_true(cJSON_IsNumber(reins_json_member(reply->body, "result")));
	return (int)reins_json_number(reply->body, "result", 0);
}

const char *
reply_json(const Reply *reply, ...)
{
	const cJSON *value = reply->body;
	va_list names;

	va_start(names, reply);
	for (const char *name; (name = va_arg(names, const char *)) != NULL;)
		value = cJSON_GetObjectItemCaseSensitive(value, name);
	va_end(names);

	g_autofree char *json = value != NULL ? reins_json_print(value) : g_strdup("");
	return g_intern_string(json);
}

void
assert_result(const char *code, const char *json)
{
	g_autoptr(Reply) reply = run(code);
	const char *result = reply_json(reply, "result", NULL);
	const char *error = reply_json(reply, "error", NULL);

	if (*error != '\0' || !g_str_equal(result, json))
		g_error("%.2000s\ngave %.2000s%s, not %s", code, result, error, json);
}

void
assert_throws(const char *code, const char *part)
{
	g_autoptr(Reply) reply = run(code);
	const cJSON *error = reins_json_member(reply->body, "error");

	if (strstr(reins_json_string(error, "message", ""), part) == NULL)
		g_error("%.2000s\ngave %.2000s, not an error with: %s", code,
			reins_json_print(reply->body), part);
	assert_member(reply, "\"exception\"", "error", "kind");
	assert_member(reply, "", "result");
}

void
assert_status(const char *method, const char *path, const char *body, int status, const char *error)
{
	g_autoptr(Reply) reply = request(method, path, body);

	g_assert_cmpstr(reins_json_string(reply->body, "error", NULL), ==, error);
	g_assert_cmpint(reply->status, ==, status);
}
