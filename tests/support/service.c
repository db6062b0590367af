#include "tests/support/service.h"

#include <stdlib.h>
#include <string.h>

#define IDLE "\"expiresAfterIdleSec\":600"
#define BLOCK_REST "\"logs\":[],\"variables\":[],\"durationMs\":1}"

static const struct {
	const char *pattern;
	int status;
	const char *body;
} routes[SERVICE_ROUTES] = {
	[SERVICE_AUTH] = { "GET /v1/agents/auth *", 200, "{\"ok\":true,\"userId\":\"u_1\"}" },
	[SERVICE_ACCOUNT] = { "GET /v1/agents/account *", 200,
			      "{\"userId\":\"u_1\",\"plan\":{\"title\":\"Pro\"},"
			      "\"credits\":{\"usd\":12.5}}" },
	[SERVICE_MACHINES] = { "GET /v1/agents/machines *", 200, NULL },
	[SERVICE_OPEN] = { "POST /v1/machines/*/control *", 201, "{" IDLE "}" },
	[SERVICE_GET] = { "GET /v1/machines/*/control *", 200, "{\"status\":\"open\"," IDLE "}" },
	[SERVICE_EXEC] = { "POST /v1/machines/*/control/exec *", 200,
			   "{\"result\":42," BLOCK_REST },
	[SERVICE_BEAT] = { "", 200, "{" BLOCK_REST },
	[SERVICE_INTERRUPT] = { "POST /v1/machines/*/control/interrupt *", 202,
				"{\"interrupted\":false}" },
	[SERVICE_CLOSE] = { "DELETE /v1/machines/*/control *", 204, "" },
	[SERVICE_LIVE_LINK] = { "POST /v1/agents/machines/*/live *", 200,
				"{\"liveUrl\":\"https://live.example/#token\","
				"\"expiresAt\":1800000000000,"
				"\"websocketUrl\":\"wss://live.example/tunnel\"}" },
	[SERVICE_REVOKE_LINKS] = { "DELETE /v1/agents/machines/*/live *", 200, "{\"revoked\":1}" },
	[SERVICE_LEARNED] = { "GET /v1/agents/learn/*", 404, "{\"error\":\"learn_not_found\"}" },
	[SERVICE_ELSEWHERE] = { "*", 404, "" },
};

struct Service {
	GSocketListener *listener;
	GSocket *deaf;
	GTlsCertificate *certificate;
	GCancellable *ending;
	GThread *acceptor;
	GPtrArray *threads;

	GMutex lock; /* over all below */
	GCond changed;
	GStringChunk *strings;
	GQueue answers[SERVICE_ROUTES];
	GPtrArray *requests[SERVICE_ROUTES];
	const char *machines;
	const char *why_ended;
	gboolean open;
	guint releases;
	guint interrupts;
	guint blocks_held;
};

typedef struct {
	Service *service;
	GIOStream *stream;
	guint number;
} Connection;

static const char *
keep(Service *service, const char *text)
{
	return text != NULL ? g_string_chunk_insert(service->strings, text) : NULL;
}

static void
request_free(gpointer data)
{
	ServiceRequest *request = data;

	g_free(request->head);
	g_free(request->body);
	g_free(request);
}

static ServiceRequest *
read_request(const Connection *connection, GDataInputStream *input)
{
	GCancellable *ending = connection->service->ending;
	g_autoptr(GString) head = g_string_new(NULL);
	gsize length = 0;

	for (;;) {
		g_autofree char *line = g_data_input_stream_read_line(input, NULL, ending, NULL);
		if (line == NULL)
			return NULL;
		if (*g_strchomp(line) == '\0')
			break;
		if (g_str_has_prefix(line, "Content-Length:"))
			length = strtoul(strchr(line, ':') + 1, NULL, 10);
		g_string_append_printf(head, "%s\n", line);
	}

	ServiceRequest *request = g_new(ServiceRequest, 1);
	*request = (ServiceRequest){ g_strdup(head->str), g_malloc0(length + 1),
				     g_get_monotonic_time(), connection->number };
	g_input_stream_read_all(G_INPUT_STREAM(input), request->body, length, NULL, ending, NULL);
	return request;
}

static ServiceRoute
route_of(const ServiceRequest *request)
{
	ServiceRoute route = 0;

	while (!g_pattern_match_simple(routes[route].pattern, request->head))
		route++;
	return route == SERVICE_EXEC && strstr(request->body, "\"void 0") != NULL ? SERVICE_BEAT
										  : route;
}

static ServiceAnswer
answer_without_lease(Service *service)
{
	if (service->why_ended == NULL)
		return (ServiceAnswer){ .status = 404, .body = "{\"error\":\"control_not_open\"}" };

	g_autofree char *body = g_strdup_printf("{\"error\":\"control_closed\",\"reason\":\"%s\"}",
						service->why_ended);
	return (ServiceAnswer){ .status = 410, .body = keep(service, body) };
}

static ServiceAnswer
usual_answer(Service *service, ServiceRoute route)
{
	ServiceAnswer answer = { .status = routes[route].status, .body = routes[route].body };

	if (route == SERVICE_MACHINES) {
		answer.body = service->machines;
	} else if (route == SERVICE_OPEN) {
		service->open = TRUE;
	} else if (route == SERVICE_CLOSE) {
		service->open = FALSE;
		service->why_ended = "closed";
	} else if (route >= SERVICE_EXEC && route <= SERVICE_INTERRUPT && !service->open) {
		answer = answer_without_lease(service);
	} else if (route == SERVICE_INTERRUPT && service->blocks_held > 0) {
		service->interrupts++;
		g_cond_broadcast(&service->changed);
		answer.body = "{\"interrupted\":true}";
	}
	return answer;
}

/* FALSE if an interrupt ended the wait. */
static gboolean
hold(Service *service, gboolean is_block)
{
	const guint releases = service->releases;
	const guint interrupts = service->interrupts;

	service->blocks_held += is_block;
	while (service->releases == releases && !(is_block && service->interrupts != interrupts) &&
	       !g_cancellable_is_cancelled(service->ending))
		g_cond_wait(&service->changed, &service->lock);
	service->blocks_held -= is_block;
	return !is_block || service->interrupts == interrupts;
}

static ServiceAnswer
choose_answer(Service *service, ServiceRequest *request)
{
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&service->lock);
	const ServiceRoute route = route_of(request);
	g_autofree ServiceAnswer *queued = g_queue_pop_head(&service->answers[route]);

	g_ptr_array_add(service->requests[route], request);
	g_cond_broadcast(&service->changed);
	if (queued != NULL && queued->held && !hold(service, route == SERVICE_EXEC))
		return (ServiceAnswer){ .status = 200,
					.body = "{\"error\":{\"kind\":\"interrupted\",\"message\":"
						"\"The block was interrupted.\"}," BLOCK_REST };
	return queued != NULL && (queued->status != 0 || queued->cut)
		       ? *queued
		       : usual_answer(service, route);
}

static gboolean
send_answer(const Connection *connection, const ServiceAnswer *answer)
{
	const char *body = answer->body != NULL ? answer->body : "";

	return !answer->cut &&
	       g_output_stream_printf(g_io_stream_get_output_stream(connection->stream), NULL,
				      connection->service->ending, NULL,
				      "HTTP/1.1 %d -\r\n%s\r\nContent-Length: %zu\r\n\r\n%s",
				      answer->status,
				      answer->header != NULL ? answer->header : "Server: stand-in",
				      strlen(body), body);
}

static gpointer
converse(gpointer data)
{
	g_autofree Connection *connection = data;
	g_autoptr(GIOStream) stream = connection->stream;
	g_autoptr(GDataInputStream) input =
		g_data_input_stream_new(g_io_stream_get_input_stream(stream));
	ServiceRequest *request;

	while ((request = read_request(connection, input)) != NULL) {
		const ServiceAnswer answer = choose_answer(connection->service, request);
		if (!send_answer(connection, &answer))
			break;
	}
	return NULL;
}

static gpointer
accept_connections(gpointer data)
{
	Service *service = data;

	for (;;) {
		g_autoptr(GIOStream) plain = G_IO_STREAM(
			g_socket_listener_accept(service->listener, NULL, service->ending, NULL));
		if (plain == NULL)
			return NULL;

		Connection *connection = g_new(Connection, 1);
		*connection = (Connection){
			.service = service,
			.stream = service->certificate != NULL
					  ? g_tls_server_connection_new(plain, service->certificate,
									NULL)
					  : g_object_ref(plain),
			.number = service->threads->len + 1,
		};
		g_assert_nonnull(connection->stream);
		g_ptr_array_add(service->threads, g_thread_new("connection", converse, connection));
	}
}

static void
publish(const char *scheme, guint16 port)
{
	g_autofree char *url = g_strdup_printf("%s://127.0.0.1:%u", scheme, port);

	g_setenv("SAI_API_URL", url, TRUE);
	g_setenv("SAI_API_KEY", SERVICE_KEY, TRUE);
}

static Service *
start(GTlsCertificate *certificate)
{
	Service *service = g_new0(Service, 1);

	service->listener = g_socket_listener_new();
	service->certificate = certificate;
	service->ending = g_cancellable_new();
	service->threads = g_ptr_array_new();
	service->strings = g_string_chunk_new(256);
	for (int route = 0; route < SERVICE_ROUTES; route++)
		service->requests[route] = g_ptr_array_new_with_free_func(request_free);
	service_set_machines(service,
			     "[{\"machineId\":\"m_1\",\"name\":\"Desk\",\"kind\":\"cloud\","
			     "\"online\":true,\"status\":\"active\",\"os\":\"linux\"}]");

	publish(certificate != NULL ? "https" : "http", listen_on_loopback(service->listener));
	service->acceptor = g_thread_new("service", accept_connections, service);
	return service;
}

Service *
service_start(void)
{
	return start(NULL);
}

Service *
service_start_untrusted(Sandbox *sandbox)
{
	const char *key = sandbox_path(sandbox, "key.pem");
	const char *signed_by_itself = sandbox_path(sandbox, "certificate.pem");
	g_autoptr(Outcome) made =
		RUN("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
		    "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=127.0.0.1", "-addext",
		    "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", signed_by_itself);
	g_autoptr(GError) error = NULL;

	g_assert_cmpint(made->status, ==, 0);
	GTlsCertificate *certificate =
		g_tls_certificate_new_from_files(signed_by_itself, key, &error);
	g_assert_no_error(error);
	return start(certificate);
}

void
service_free(Service *service)
{
	g_cancellable_cancel(service->ending);
	service_release(service);
	g_thread_join(service->acceptor);
	for (guint i = 0; i < service->threads->len; i++)
		g_thread_join(service->threads->pdata[i]);
	g_ptr_array_unref(service->threads);
	for (int route = 0; route < SERVICE_ROUTES; route++) {
		g_queue_clear_full(&service->answers[route], g_free);
		g_ptr_array_unref(service->requests[route]);
	}
	g_string_chunk_free(service->strings);
	g_object_unref(service->ending);
	g_clear_object(&service->certificate);
	g_clear_object(&service->deaf);
	g_object_unref(service->listener);
	g_free(service);
	/* The key goes first, so that no program ever has it without the address. */
	g_unsetenv("SAI_API_KEY");
	g_unsetenv("SAI_API_URL");
}

void
service_set_machines(Service *service, const char *rows)
{
	g_autofree char *body = g_strdup_printf("{\"machines\":%s}", rows);

	g_mutex_lock(&service->lock);
	service->machines = keep(service, body);
	g_mutex_unlock(&service->lock);
}

void
service_open_lease(Service *service)
{
	g_mutex_lock(&service->lock);
	service->open = TRUE;
	g_mutex_unlock(&service->lock);
}

void
service_end_lease(Service *service, const char *reason)
{
	g_mutex_lock(&service->lock);
	service->open = FALSE;
	service->why_ended = keep(service, reason);
	g_mutex_unlock(&service->lock);
}

gboolean
service_lease_is_open(Service *service)
{
	g_mutex_lock(&service->lock);
	const gboolean open = service->open;
	g_mutex_unlock(&service->lock);
	return open;
}

void
service_queue(Service *service, ServiceRoute route, const ServiceAnswer *answer)
{
	ServiceAnswer *copy = g_memdup2(answer, sizeof *answer);

	g_mutex_lock(&service->lock);
	copy->body = keep(service, answer->body);
	copy->header = keep(service, answer->header);
	g_queue_push_tail(&service->answers[route], copy);
	g_mutex_unlock(&service->lock);
}

void
service_release(Service *service)
{
	g_mutex_lock(&service->lock);
	service->releases++;
	g_cond_broadcast(&service->changed);
	g_mutex_unlock(&service->lock);
}

void
service_refuse_connections(Service *service)
{
	g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);

	service->deaf = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM,
				     G_SOCKET_PROTOCOL_TCP, NULL);
	g_assert_true(g_socket_bind(service->deaf, any_port, FALSE, NULL));
	g_autoptr(GSocketAddress) bound = g_socket_get_local_address(service->deaf, NULL);
	publish("http", g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
}

guint
service_count(Service *service, ServiceRoute route)
{
	g_mutex_lock(&service->lock);
	const guint count = service->requests[route]->len;
	g_mutex_unlock(&service->lock);
	return count;
}

const ServiceRequest *
service_await(Service *service, ServiceRoute route, guint index)
{
	g_mutex_lock(&service->lock);
	while (service->requests[route]->len <= index)
		g_cond_wait(&service->changed, &service->lock);
	const ServiceRequest *request = service->requests[route]->pdata[index];
	g_mutex_unlock(&service->lock);
	return request;
}
