#include "tests/browser/site.h"

#include <libsoup/soup.h>
#include <string.h>

#include "tests/support/scripted.h"

typedef struct {
	GAsyncQueue *port;
	char *received;
	GSList *held;
} Site;

static void
respond(SoupServerMessage *message, const char *type, const char *body)
{
	soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
	soup_server_message_set_response(message, type, SOUP_MEMORY_COPY, body, strlen(body));
}

static void
release(gpointer message)
{
	soup_server_message_unpause(message);
	g_object_unref(message);
}

static void
serve(SoupServer *server G_GNUC_UNUSED, SoupServerMessage *message, const char *path,
      GHashTable *query, gpointer data)
{
	Site *site = data;

	if (g_str_equal(path, "/page")) {
		respond(message, "text/html; charset=utf-8", g_hash_table_lookup(query, "html"));
		if (g_hash_table_contains(query, "held")) {
			soup_server_message_pause(message);
			site->held = g_slist_prepend(site->held, g_object_ref(message));
		}
	} else if (g_str_equal(path, "/release")) {
		g_slist_free_full(g_steal_pointer(&site->held), release);
		respond(message, "text/plain", "");
	} else if (g_str_equal(path, "/submit")) {
		const SoupMessageBody *body = soup_server_message_get_request_body(message);
		g_free(site->received);
		site->received = g_strndup(body->data, body->length);
		respond(message, "text/html", "<h1>Thank you</h1>");
	} else if (g_str_equal(path, "/received")) {
		respond(message, "text/plain", site->received);
	} else if (g_str_equal(path, "/file")) {
		respond(message, "application/zip", "PK");
	} else if (g_str_equal(path, "/broken")) {
		g_autoptr(GIOStream) connection = soup_server_message_steal_connection(message);
		g_io_stream_close(connection, NULL, NULL);
	} else {
		soup_server_message_set_status(message, SOUP_STATUS_NOT_FOUND, NULL);
	}
}

static gpointer
run(gpointer data)
{
	Site *site = data;
	GMainContext *context = g_main_context_new();

	g_main_context_push_thread_default(context);
	SoupServer *server = soup_server_new(NULL, NULL);
	soup_server_add_handler(server, NULL, serve, site, NULL);
	g_assert_true(soup_server_listen_local(server, 0, SOUP_SERVER_LISTEN_IPV4_ONLY, NULL));

	g_autoslist(GUri) addresses = soup_server_get_uris(server);
	g_async_queue_push(site->port, GINT_TO_POINTER(g_uri_get_port(addresses->data)));
	g_main_loop_run(g_main_loop_new(context, FALSE));
	return NULL;
}

guint16
site_listen(void)
{
	static Site site;

	site.port = g_async_queue_new();
	g_thread_unref(g_thread_new("site", run, &site));
	return GPOINTER_TO_INT(g_async_queue_pop(site.port));
}

void
site_start(void)
{
	g_autofree char *code = g_strdup_printf("var port = %u", site_listen());
	g_free(block_value(code));
}
