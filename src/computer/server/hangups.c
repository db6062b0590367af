#include "computer/server/hangups.h"

#include <poll.h>

#define WATCH "reins-hangup-watch"

static gboolean
on_hangup(GSocket *socket, GIOCondition condition G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
	g_object_steal_data(G_OBJECT(socket), WATCH);
	g_socket_close(socket, NULL);
	return G_SOURCE_REMOVE;
}

/* While a request is being answered, the connection is libsoup's alone. */
static void
stop_watching(SoupServer *soup G_GNUC_UNUSED, SoupServerMessage *request,
	      gpointer data G_GNUC_UNUSED)
{
	GSocket *socket = soup_server_message_get_socket(request);
	GSource *watch = socket != NULL ? g_object_steal_data(G_OBJECT(socket), WATCH) : NULL;

	if (watch != NULL)
		g_source_destroy(watch);
}

static void
start_watching(SoupServer *soup, SoupServerMessage *request, gpointer data)
{
	GSocket *socket = soup_server_message_get_socket(request);
	if (socket == NULL || g_socket_is_closed(socket))
		return;

	g_autoptr(GSource) watch = g_socket_create_source(socket, (GIOCondition)POLLRDHUP, NULL);
	stop_watching(soup, request, data);
	g_object_set_data(G_OBJECT(socket), WATCH, watch);
	/* After libsoup, which may yet find a request there. */
	g_source_set_priority(watch, G_PRIORITY_LOW);
	g_source_set_callback(watch, G_SOURCE_FUNC(on_hangup), NULL, NULL);
	g_source_attach(watch, NULL);
}

void
reins_hangups_watch(SoupServer *soup)
{
	g_signal_connect(soup, "request-read", G_CALLBACK(stop_watching), NULL);
	g_signal_connect(soup, "request-finished", G_CALLBACK(start_watching), NULL);
}
