#include "computer/desktop/program.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"

#define PARTING_SECONDS 1.5

static void
leave_session(gpointer unused G_GNUC_UNUSED)
{
	setsid();
}

GSubprocess *
reins_program_start(const char *const *argv, char **environment, const char *log_path, int *channel,
		    GError **error)
{
	g_autoptr(GSubprocessLauncher) launcher =
		g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
	int ends[2] = { -1, -1 };

	g_subprocess_launcher_set_environ(launcher, environment);
	g_subprocess_launcher_set_child_setup(launcher, leave_session, NULL, NULL);
	g_subprocess_launcher_set_stderr_file_path(launcher,
						   log_path != NULL ? log_path : "/dev/null");
	if (log_path != NULL)
		unlink(log_path);
	if (channel != NULL) {
		if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
			g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "cannot start %s: %s",
				    argv[0], g_strerror(errno));
			return NULL;
		}
		g_subprocess_launcher_take_fd(launcher, ends[1], 3);
		g_subprocess_launcher_take_fd(launcher, fcntl(ends[1], F_DUPFD_CLOEXEC, 0), 4);
	}

	GSubprocess *program = g_subprocess_launcher_spawnv(launcher, argv, error);
	if (channel != NULL && program != NULL)
		*channel = ends[0];
	else if (channel != NULL)
		close(ends[0]);
	return program;
}

gboolean
reins_program_is_running(GSubprocess *program)
{
	return program != NULL && g_subprocess_get_identifier(program) != NULL;
}

int
reins_program_pid(GSubprocess *program)
{
	const char *identifier = g_subprocess_get_identifier(program);
	return identifier != NULL ? (int)g_ascii_strtoll(identifier, NULL, 10) : 0;
}

static gboolean
force_exit(gpointer program)
{
	g_subprocess_force_exit(program);
	return G_SOURCE_REMOVE;
}

static void
note_exit(GObject *program G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED, gpointer ended)
{
	*(gboolean *)ended = TRUE;
}

void
reins_program_end(GSubprocess *program)
{
	if (program == NULL)
		return;

	g_autoptr(GMainContext) context = g_main_context_new();
	g_autoptr(GSource) patience = g_timeout_source_new(PARTING_SECONDS * 1000);
	gboolean ended = FALSE;

	g_main_context_push_thread_default(context);
	g_source_set_callback(patience, force_exit, program, NULL);
	g_source_attach(patience, context);
	g_subprocess_send_signal(program, SIGTERM);
	g_subprocess_wait_async(program, NULL, note_exit, &ended);
	while (!ended)
		g_main_context_iteration(context, TRUE);
	g_source_destroy(patience);
	g_main_context_pop_thread_default(context);
	g_object_unref(program);
}

char *
reins_program_last_words(const char *log_path)
{
	g_autofree char *log = NULL;
	if (!g_file_get_contents(log_path, &log, NULL, NULL) || *g_strchomp(log) == '\0')
		return g_strdup("it gave no reason");

	/* An X server ends its complaint with a line that holds only this mark. */
	if (g_str_has_suffix(log, "(EE)"))
		log[strlen(log) - strlen("(EE)")] = '\0';
	const char *newline = strrchr(g_strchomp(log), '\n');
	const char *line = newline != NULL ? newline + 1 : log;
	return reins_text_from_bytes(line, strlen(line));
}
