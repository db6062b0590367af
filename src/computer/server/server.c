#include "computer/server/server.h"

#include <glib-unix.h>
#include <string.h>

#include "computer/server/hangups.h"
#include "computer/server/loop.h"
#include "computer/server/routes.h"

#define QUIET_MS 3000
#define PARTING_MS 1000
#define ENDING_MOST_SECONDS 15
/* Enough for the longest code, with every character escaped. */
#define BODY_MAX_BYTES (2 * 1024 * 1024)
#define RECORD_BYTES 512
#define SHUTDOWN "shutdown"

static cJSON *
read_record(int fd)
{
	char json[RECORD_BYTES];
	const gssize length = pread(fd, json, sizeof json, 0);

	return length > 0 ? reins_json_parse(json, length, NULL) : NULL;
}

/* Padded, so that one write replaces it whole. */
static void
record_ending(ReinsServer *server, const char *reason)
{
	cJSON_Delete(server->last_lease);
	server->last_lease = reins_lease_describe(server->lease, reason);

	g_autofree char *json = reins_json_print(server->last_lease);
	g_autofree char *padded = g_strdup_printf("%-*s", RECORD_BYTES, json);
	if (pwrite(server->options->record, padded, RECORD_BYTES, 0) < 0)
		g_printerr("reins-computer: cannot record the lease: %s\n", g_strerror(errno));
}

static void
on_idle(gpointer data)
{
	ReinsServer *server = data;
	if (server->ending == NULL)
		server->ending = "idle_timeout";
}

static gboolean
on_signal(gpointer data)
{
	ReinsServer *server = data;
	server->ending = SHUTDOWN;
	return G_SOURCE_CONTINUE;
}

static void
on_quiet(gpointer data)
{
	ReinsServer *server = data;
	server->quiet_timer = 0;
	server->ending = SHUTDOWN;
}

static void
restart_quiet_timer(ReinsServer *server)
{
	g_clear_handle_id(&server->quiet_timer, g_source_remove);
	if (server->options->socket_path != NULL && server->lease == NULL && server->ending == NULL)
		server->quiet_timer = g_timeout_add_once(QUIET_MS, on_quiet, server);
}

gboolean
reins_server_open_lease(ReinsServer *server, GError **error)
{
	const ReinsServerOptions *options = server->options;

	server->lease =
		reins_lease_open(&options->computer, options->folder, on_idle, server, error);
	if (server->lease == NULL)
		return FALSE;
	/* What the next server will find if this one is killed. */
	record_ending(server, SHUTDOWN);
	restart_quiet_timer(server);
	return TRUE;
}

/* Digests are compared, so that the time taken says nothing of the token. */
static gboolean
bears_token(SoupServerMessage *request, const char *token)
{
	const char *header = soup_message_headers_get_one(
		soup_server_message_get_request_headers(request), "Authorization");
	if (header == NULL || g_ascii_strncasecmp(header, "Bearer ", strlen("Bearer ")) != 0)
		return FALSE;

	g_autofree char *given =
		g_compute_checksum_for_string(G_CHECKSUM_SHA256, header + strlen("Bearer "), -1);
	g_autofree char *wanted = g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);
	return g_str_equal(given, wanted);
}

static void
refuse_unread(SoupServerMessage *request, guint status, cJSON *body)
{
	SoupMessageBody *received = soup_server_message_get_request_body(request);

	soup_message_body_set_accumulate(received, FALSE);
	soup_message_body_truncate(received);
	reins_reply(request, status, body);
}

static void
on_chunk(SoupServerMessage *request, GBytes *chunk G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
	if (soup_server_message_get_request_body(request)->length > BODY_MAX_BYTES &&
	    soup_server_message_get_status(request) == 0)
		refuse_unread(request, SOUP_STATUS_BAD_REQUEST,
			      reins_error_body("invalid_body", "The body is too long."));
}

static void
on_headers(SoupServer *soup G_GNUC_UNUSED, SoupServerMessage *request,
	   const char *path G_GNUC_UNUSED, GHashTable *query G_GNUC_UNUSED, gpointer data)
{
	const ReinsServer *server = data;

	if (server->options->token != NULL && !bears_token(request, server->options->token)) {
		cJSON *body = cJSON_CreateObject();
		cJSON_AddStringToObject(body, "error", "Invalid API key");
		refuse_unread(request, SOUP_STATUS_UNAUTHORIZED, body);
	} else {
		g_signal_connect(request, "got-chunk", G_CALLBACK(on_chunk), NULL);
	}
}

static void
on_finished(SoupServerMessage *request G_GNUC_UNUSED, gpointer data)
{
	ReinsServer *server = data;
	server->unanswered--;
}

static void
on_request(SoupServer *soup G_GNUC_UNUSED, SoupServerMessage *request,
	   const char *path G_GNUC_UNUSED, GHashTable *query, gpointer data)
{
	ReinsServer *server = data;

	server->unanswered++;
	g_signal_connect(request, "finished", G_CALLBACK(on_finished), server);
	reins_routes_answer(server, request, query);
	if (server->ending != NULL)
		soup_message_headers_replace(soup_server_message_get_response_headers(request),
					     "Connection", "close");
	restart_quiet_timer(server);
}

static gboolean
owes_answers(gconstpointer data)
{
	const ReinsServer *server = data;
	return server->unanswered > 0;
}

static void
end(ReinsServer *server)
{
	alarm(ENDING_MOST_SECONDS);
	if (server->options->socket_path != NULL)
		unlink(server->options->socket_path);
	if (server->lease != NULL) {
		record_ending(server, server->ending);
		reins_lease_close(g_steal_pointer(&server->lease), server->ending);
	}
	while (!g_queue_is_empty(&server->closers))
		reins_reply_text(g_queue_pop_head(&server->closers), SOUP_STATUS_NO_CONTENT, NULL);
	reins_loop_while(owes_answers, server, PARTING_MS);
}

gboolean
reins_server_run(const ReinsServerOptions *options)
{
	ReinsServer server = { .options = options, .last_lease = read_record(options->record) };
	/* Never freed: the process ends with it, and an open request may still point here. */
	SoupServer *soup =
		soup_server_new("server-header", "reins-computer/" PACKAGE_VERSION, NULL);
	g_autoptr(GError) error = NULL;

	reins_hangups_watch(soup);
	soup_server_add_early_handler(soup, NULL, on_headers, &server, NULL);
	soup_server_add_handler(soup, NULL, on_request, &server, NULL);
	if (!soup_server_listen_socket(soup, options->listener, 0, &error)) {
		g_printerr("reins-computer: %s\n", error->message);
		return FALSE;
	}
	g_unix_signal_add(SIGTERM, on_signal, &server);
	g_unix_signal_add(SIGINT, on_signal, &server);
	g_unix_signal_add(SIGHUP, on_signal, &server);

	restart_quiet_timer(&server);
	while (server.ending == NULL)
		g_main_context_iteration(NULL, TRUE);
	end(&server);
	return !g_str_equal(server.ending, SHUTDOWN);
}
