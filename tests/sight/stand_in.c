#include "tests/sight/stand_in.h"

#include <libsoup/soup.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"

static void
keep_request(const char *folder, SoupServerMessage *message, const char *path)
{
	const SoupMessageBody *body = soup_server_message_get_request_body(message);
	const char *authorization = soup_message_headers_get_one(
		soup_server_message_get_request_headers(message), "Authorization");
	g_autoptr(cJSON) request = cJSON_CreateObject();

	cJSON_AddStringToObject(request, "path", path);
	cJSON_AddStringToObject(request, "authorization",
				authorization != NULL ? authorization : "");
	cJSON_AddItemToObject(request, "body", reins_json_parse(body->data, body->length, NULL));

	g_autofree char *json = reins_json_print(request);
	g_autofree char *name = g_build_filename(folder, "requests", NULL);
	FILE *file = fopen(name, "ae");
	g_assert_nonnull(file);
	fprintf(file, "%s\n", json);
	fclose(file);
}

static void
answer(SoupServer *server G_GNUC_UNUSED, SoupServerMessage *message, const char *path,
       GHashTable *query G_GNUC_UNUSED, gpointer folder)
{
	g_autofree char *name = g_build_filename(folder, "reply", NULL);
	g_autofree char *reply = NULL;
	char *body;

	keep_request(folder, message, path);
	g_assert_true(g_file_get_contents(name, &reply, NULL, NULL));
	char *rest = strchrnul(reply, '\f');
	if (*rest != '\0')
		g_assert_true(g_file_set_contents(name, rest + 1, -1, NULL));
	*rest = '\0';
	soup_server_message_set_status(message, strtol(reply, &body, 10), NULL);
	soup_message_headers_replace(soup_server_message_get_response_headers(message), "Location",
				     "/elsewhere");
	soup_server_message_set_response(message, "application/json", SOUP_MEMORY_COPY, body,
					 strlen(body));
}

static gpointer
serve(gpointer loop)
{
	g_main_context_push_thread_default(g_main_loop_get_context(loop));
	g_main_loop_run(loop);
	return NULL;
}

guint16
stand_in_start(const char *folder)
{
	GMainContext *context = g_main_context_new();
	SoupServer *server = soup_server_new(NULL, NULL);

	g_main_context_push_thread_default(context);
	soup_server_add_handler(server, NULL, answer, g_strdup(folder), g_free);
	g_assert_true(soup_server_listen_local(server, 0, SOUP_SERVER_LISTEN_IPV4_ONLY, NULL));
	g_main_context_pop_thread_default(context);
	g_thread_unref(g_thread_new("stand-in", serve, g_main_loop_new(context, FALSE)));

	GSList *addresses = soup_server_get_uris(server);
	const int port = g_uri_get_port(addresses->data);
	g_slist_free_full(addresses, (GDestroyNotify)g_uri_unref);
	return port;
}
