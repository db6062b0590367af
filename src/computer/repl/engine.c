#include "computer/repl/engine.h"

#include <gio/gio.h>
#include <glib-unix.h>
#include <sys/socket.h>

#include "base/error.h"
#include "base/paths.h"

struct ReinsEngine {
	GSubprocess *process;
	int fd;
	ReinsChannel *channel;
	guint reading;
	guint writing;
	ReinsMessageFunc on_message;
	gpointer data;
};

static gboolean
on_readable(int fd G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED, gpointer data)
{
	const ReinsEngine *engine = data;
	GQueue inbox = G_QUEUE_INIT;
	const gboolean connected = reins_channel_receive(engine->channel, &inbox);

	for (GList *link = inbox.head; link != NULL; link = link->next)
		engine->on_message(link->data, engine->data);
	g_queue_clear_full(&inbox, g_free);
	if (!connected)
		engine->on_message(NULL, engine->data);
	return G_SOURCE_CONTINUE;
}

static gboolean
on_writable(int fd G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED, gpointer data)
{
	ReinsEngine *engine = data;

	if (!reins_channel_flush(engine->channel))
		return G_SOURCE_CONTINUE;
	engine->writing = 0;
	return G_SOURCE_REMOVE;
}

ReinsEngine *
reins_engine_start(ReinsMessageFunc on_message, gpointer data, GError **error)
{
	g_autofree char *program = reins_path_beside_program("reins-engine");
	g_autoptr(GSubprocessLauncher) launcher =
		g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "cannot start %s: %s", program,
			    g_strerror(errno));
		return NULL;
	}
	g_subprocess_launcher_take_fd(launcher, ends[1], REINS_CHANNEL_FD);
	GSubprocess *process = g_subprocess_launcher_spawn(launcher, error, program, NULL);
	if (process == NULL) {
		close(ends[0]);
		return NULL;
	}

	ReinsEngine *engine = g_new(ReinsEngine, 1);
	g_unix_set_fd_nonblocking(ends[0], TRUE, NULL);
	*engine = (ReinsEngine){
		.process = process,
		.fd = ends[0],
		.channel = reins_channel_new(ends[0]),
		.reading = g_unix_fd_add(ends[0], G_IO_IN, on_readable, engine),
		.on_message = on_message,
		.data = data,
	};
	return engine;
}

void
reins_engine_send(ReinsEngine *engine, ReinsMessageKind kind, guint32 id, const char *text)
{
	if (!reins_channel_send(engine->channel, kind, id, text) && engine->writing == 0)
		engine->writing = g_unix_fd_add(engine->fd, G_IO_OUT, on_writable, engine);
}

char *
reins_engine_end(ReinsEngine *engine)
{
	g_autoptr(GSubprocess) process = engine->process;

	g_subprocess_force_exit(process);
	g_subprocess_wait(process, NULL, NULL);
	g_source_remove(engine->reading);
	g_clear_handle_id(&engine->writing, g_source_remove);
	reins_channel_free(engine->channel);
	g_free(engine);

	if (g_subprocess_get_if_signaled(process))
		return g_strdup_printf("died (%s)",
				       g_strsignal(g_subprocess_get_term_sig(process)));
	if (g_subprocess_get_exit_status(process) == REINS_ENGINE_OUT_OF_MEMORY)
		return g_strdup_printf("outgrew its %d MB of memory", REINS_ENGINE_MAX_MEGABYTES);
	return g_strdup_printf("exited with status %d", g_subprocess_get_exit_status(process));
}
