#include "mcp/transport.h"

#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <glib-unix.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"

struct ReinsTransport {
	ReinsTransportListener listener;
	GOutputStream *output;
	guint watch;
	GString *line;
	gboolean too_long; /* so the rest of the line is skipped */
};

static void
extend_line(ReinsTransport *transport, const char *bytes, gsize length)
{
	if (transport->too_long)
		return;
	transport->too_long = transport->line->len + length > (gsize)REINS_MESSAGE_MAX_BYTES;
	if (!transport->too_long) {
		g_string_append_len(transport->line, bytes, (gssize)length);
		return;
	}

	g_autoptr(GError) error = g_error_new(REINS_ERROR, REINS_ERROR_INVALID,
					      "the message is over the limit of %d MB",
					      REINS_MESSAGE_MAX_BYTES >> 20);
	g_string_truncate(transport->line, 0);
	transport->listener.received(NULL, error, transport->listener.data);
}

static void
end_line(ReinsTransport *transport)
{
	GString *line = transport->line;

	if (strspn(line->str, " \t\r") < line->len) {
		g_autoptr(GError) error = NULL;
		cJSON *message = reins_json_parse(line->str, line->len, &error);
		transport->listener.received(message, error, transport->listener.data);
	}
	g_string_truncate(line, 0);
	transport->too_long = FALSE;
}

static gboolean
on_input(int fd, GIOCondition condition G_GNUC_UNUSED, gpointer data)
{
	ReinsTransport *transport = data;
	char bytes[65536];
	const gssize count = read(fd, bytes, sizeof bytes);

	if (count < 0 && (errno == EINTR || errno == EAGAIN))
		return G_SOURCE_CONTINUE;
	if (count <= 0) {
		transport->watch = 0;
		end_line(transport);
		transport->listener.ended(transport->listener.data);
		return G_SOURCE_REMOVE;
	}

	const char *at = bytes;
	for (const char *end; (end = memchr(at, '\n', bytes + count - at)) != NULL; at = end + 1) {
		extend_line(transport, at, end - at);
		end_line(transport);
	}
	extend_line(transport, at, bytes + count - at);
	return G_SOURCE_CONTINUE;
}

ReinsTransport *
reins_transport_new(const ReinsTransportListener *listener)
{
	ReinsTransport *transport = g_new(ReinsTransport, 1);
	const int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);

	dup2(STDERR_FILENO, STDOUT_FILENO);
	*transport = (ReinsTransport){
		.listener = *listener,
		.output = g_unix_output_stream_new(output, TRUE),
		.watch = g_unix_fd_add(STDIN_FILENO, G_IO_IN | G_IO_HUP, on_input, transport),
		.line = g_string_new(NULL),
	};
	return transport;
}

void
reins_transport_free(ReinsTransport *transport)
{
	reins_transport_stop_reading(transport);
	g_object_unref(transport->output);
	g_string_free(transport->line, TRUE);
	g_free(transport);
}

void
reins_transport_stop_reading(ReinsTransport *transport)
{
	g_clear_handle_id(&transport->watch, g_source_remove);
}

void
reins_transport_send(ReinsTransport *transport, cJSON *message)
{
	cJSON_AddStringToObject(message, "jsonrpc", "2.0");

	g_autofree char *json = reins_json_print(message);
	const gsize length = strlen(json);
	cJSON_Delete(message);
	json[length] = '\n';
	if (!g_output_stream_write_all(transport->output, json, length + 1, NULL, NULL, NULL))
		transport->listener.ended(transport->listener.data);
}
