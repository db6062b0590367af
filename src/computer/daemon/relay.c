#include "computer/daemon/relay.h"

#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <unistd.h>

static void
copy(int from, int to)
{
	g_autoptr(GInputStream) input = g_unix_input_stream_new(from, FALSE);
	g_autoptr(GOutputStream) output = g_unix_output_stream_new(to, FALSE);
	char bytes[65536];
	gssize count;

	while ((count = g_input_stream_read(input, bytes, sizeof bytes, NULL, NULL)) > 0 &&
	       g_output_stream_write_all(output, bytes, count, NULL, NULL, NULL))
		continue;
}

static gpointer
copy_requests(gpointer data)
{
	g_autoptr(GSocket) connection = data;

	copy(STDIN_FILENO, g_socket_get_fd(connection));
	g_socket_shutdown(connection, FALSE, TRUE, NULL);
	return NULL;
}

void
reins_relay(GSocket *connection)
{
	g_thread_unref(g_thread_new("requests", copy_requests, g_object_ref(connection)));
	copy(g_socket_get_fd(connection), STDOUT_FILENO);
}
