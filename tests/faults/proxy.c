#include "tests/faults/proxy.h"

#include <stdlib.h>
#include <string.h>

#include "base/paths.h"

#define SEED 9
#define HEAD_END "\r\n\r\n"
#define LENGTH "Content-Length: "

struct Proxy {
	GSocketAddress *computer;
	GSocketListener *listener;
	GCancellable *ending;
	GThread *acceptor;
	GThreadPool *connections;
	GAsyncQueue *stalls;
	GAsyncQueue *releases;

	GMutex lock; /* over all below */
	GRand *random;
	gboolean stormy;
	Fault planned;
};

static int
below(Proxy *proxy, gsize limit)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&proxy->lock);
	return g_rand_int_range(proxy->random, 0, (int)limit);
}

static Fault
choose_fault(Proxy *proxy, const GString *request)
{
	const Fault any = below(proxy, 2) ? below(proxy, FAULT_ENDLESS_BODY) : FAULT_NONE;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&proxy->lock);
	const Fault planned = proxy->planned;

	if (strstr(request->str, PROXY_MARK) == NULL)
		return proxy->stormy ? any : FAULT_NONE;
	/* So that a block that is sent again does run again. */
	proxy->planned = FAULT_NONE;
	return planned;
}

static gboolean
is_whole(const GString *message)
{
	const char *end = strstr(message->str, HEAD_END);
	const char *length =
		end != NULL ? g_strstr_len(message->str, end - message->str, LENGTH) : NULL;

	return end != NULL &&
	       strlen(end + strlen(HEAD_END)) >=
		       (length != NULL ? strtoul(length + strlen(LENGTH), NULL, 10) : 0);
}

/* NULL if the connection ends first. */
static GString *
receive(Proxy *proxy, GSocket *socket)
{
	g_autoptr(GString) message = g_string_new(NULL);
	char bytes[4096];

	while (!is_whole(message)) {
		const gssize count =
			g_socket_receive(socket, bytes, sizeof bytes, proxy->ending, NULL);
		if (count <= 0)
			return NULL;
		g_string_append_len(message, bytes, count);
	}
	return g_steal_pointer(&message);
}

static gboolean
transmit(GSocket *socket, const char *bytes, gsize length)
{
	for (gssize count; length > 0; bytes += count, length -= count) {
		if ((count = g_socket_send(socket, bytes, length, NULL, NULL)) < 0)
			return FALSE;
	}
	return TRUE;
}

static gboolean
send_failure(Proxy *proxy, GSocket *client)
{
	g_autofree char *answer = g_strdup_printf(
		"HTTP/1.1 %d Oops\r\n" LENGTH "13" HEAD_END "<h1>Oops</h1>", 500 + below(proxy, 5));
	return transmit(client, answer, strlen(answer));
}

static gboolean
send_garbled(Proxy *proxy, GSocket *client, GString *answer, gsize from)
{
	for (gsize i = from; i < answer->len; i++)
		answer->str[i] = (char)below(proxy, 256);
	return transmit(client, answer->str, answer->len);
}

void
proxy_send_endlessly(GSocket *client)
{
	static const char head[] = "HTTP/1.1 200 OK" HEAD_END "{\"result\":\"";
	g_autofree char *filler = g_strnfill(1 << 16, 'x');

	transmit(client, head, strlen(head));
	while (transmit(client, filler, 1 << 16))
		continue;
}

static gboolean
send_stalling(Proxy *proxy, GSocket *client, const GString *answer)
{
	const gsize first = below(proxy, answer->len);

	transmit(client, answer->str, first);
	g_async_queue_push(proxy->stalls, proxy);
	g_async_queue_pop(proxy->releases);
	return transmit(client, answer->str + first, answer->len - first);
}

/* These return whether the connection lives on. */
static gboolean
pass_answer(Proxy *proxy, GSocket *client, GString *answer, Fault fault)
{
	switch (fault) {
	case FAULT_CUT_ANSWER:
		transmit(client, answer->str, below(proxy, answer->len));
		return FALSE;
	case FAULT_FAIL:
		return send_failure(proxy, client);
	case FAULT_GARBAGE:
		send_garbled(proxy, client, answer, below(proxy, strlen("HTTP/1.1 ")));
		return FALSE;
	case FAULT_GARBLED_BODY:
		return send_garbled(proxy, client, answer,
				    strstr(answer->str, HEAD_END) + strlen(HEAD_END) - answer->str);
	case FAULT_ENDLESS_BODY:
		proxy_send_endlessly(client);
		return FALSE;
	case FAULT_STALL:
		return send_stalling(proxy, client, answer);
	default:
		return transmit(client, answer->str, answer->len);
	}
}

static gboolean
pass_request(Proxy *proxy, GSocket *client, GSocket *computer)
{
	g_autoptr(GString) request = receive(proxy, client);
	if (request == NULL)
		return FALSE;

	const Fault fault = choose_fault(proxy, request);
	if (fault == FAULT_REFUSE)
		return send_failure(proxy, client);
	if (fault == FAULT_CUT_REQUEST) {
		transmit(computer, request->str, below(proxy, request->len));
		return FALSE;
	}
	transmit(computer, request->str, request->len);

	g_autoptr(GString) answer = receive(proxy, computer);
	return answer != NULL && pass_answer(proxy, client, answer, fault);
}

static void
serve(gpointer accepted, gpointer data)
{
	Proxy *proxy = data;
	g_autoptr(GSocket) client = accepted;
	g_autoptr(GSocket) computer =
		g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, 0, NULL);

	g_assert_true(g_socket_connect(computer, proxy->computer, NULL, NULL));
	while (pass_request(proxy, client, computer))
		continue;
}

static gpointer
accept_connections(gpointer data)
{
	Proxy *proxy = data;
	GSocket *client;

	while ((client = g_socket_listener_accept_socket(proxy->listener, NULL, proxy->ending,
							 NULL)) != NULL)
		g_thread_pool_push(proxy->connections, client, NULL);
	return NULL;
}

Proxy *
proxy_start(Sandbox *sandbox)
{
	Proxy *proxy = g_new(Proxy, 1);

	*proxy = (Proxy){
		.computer = g_unix_socket_address_new(
			sandbox_path(sandbox, "run/reins/" REINS_COMPUTER_SOCKET)),
		.listener = g_socket_listener_new(),
		.ending = g_cancellable_new(),
		.connections = g_thread_pool_new(serve, proxy, -1, FALSE, NULL),
		.stalls = g_async_queue_new(),
		.releases = g_async_queue_new(),
		.random = g_rand_new_with_seed(SEED),
		.planned = FAULT_NONE,
	};
	g_autofree char *url =
		g_strdup_printf("http://127.0.0.1:%u", listen_on_loopback(proxy->listener));
	g_setenv("SAI_API_URL", url, TRUE);
	g_setenv("SAI_API_KEY", "sapi_made_up", TRUE);
	proxy->acceptor = g_thread_new("proxy", accept_connections, proxy);
	return proxy;
}

void
proxy_free(Proxy *proxy)
{
	g_cancellable_cancel(proxy->ending);
	g_thread_join(proxy->acceptor);
	g_thread_pool_free(proxy->connections, FALSE, TRUE);
	g_async_queue_unref(proxy->stalls);
	g_async_queue_unref(proxy->releases);
	g_rand_free(proxy->random);
	g_object_unref(proxy->ending);
	g_object_unref(proxy->listener);
	g_object_unref(proxy->computer);
	g_free(proxy);
}

void
proxy_plan(Proxy *proxy, Fault fault)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&proxy->lock);

	proxy->planned = fault;
}

void
proxy_storm(Proxy *proxy)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&proxy->lock);

	proxy->stormy = TRUE;
}

void
proxy_await_stall(Proxy *proxy)
{
	g_async_queue_pop(proxy->stalls);
}

void
proxy_release(Proxy *proxy)
{
	g_async_queue_push(proxy->releases, proxy);
}
