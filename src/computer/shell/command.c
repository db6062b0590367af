#include "computer/shell/command.h"

#include <gio/gunixoutputstream.h>
#include <glib-unix.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/pidfd.h>
#include <sys/wait.h>

#include "base/error.h"
#include "base/text.h"
#include "computer/waiting.h"

#define ATTACHMENT_FD 3
#define PARTING_SECONDS 0.3
#define CHUNK_BYTES 65536

typedef struct {
	int fd; /* -1 after its end */
	GString *bytes;
} Stream;

typedef struct {
	GPid pid;
	int exit_fd;
	Stream streams[2];
	gboolean truncated;
} Run;

static void
lead_new_session(gpointer unused G_GNUC_UNUSED)
{
	setsid();
}

static int
open_attachment(GBytes *attachment, GError **error)
{
	const int fd = memfd_create("attachment", MFD_CLOEXEC);
	if (fd < 0) {
		g_set_error_literal(error, REINS_ERROR, REINS_ERROR_FAILED, g_strerror(errno));
		return -1;
	}

	g_autoptr(GOutputStream) stream = g_unix_output_stream_new(fd, FALSE);
	if (g_output_stream_write_all(stream, g_bytes_get_data(attachment, NULL),
				      g_bytes_get_size(attachment), NULL, NULL, error)) {
		lseek(fd, 0, SEEK_SET);
		return fd;
	}
	close(fd);
	return -1;
}

static gboolean
start(Run *run, const ReinsShellCommand *command, GError **error)
{
	const gboolean attached = command->attachment != NULL;
	const int attachment = attached ? open_attachment(command->attachment, error) : -1;
	if (attached && attachment < 0)
		return FALSE;

	const gboolean started = g_spawn_async_with_pipes_and_fds(
		command->folder, command->argv, (const char *const *)command->environment,
		G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES |
			G_SPAWN_STDIN_FROM_DEV_NULL,
		lead_new_session, NULL, -1, -1, -1, &attachment, &(const int){ ATTACHMENT_FD },
		attached, &run->pid, NULL, &run->streams[0].fd, &run->streams[1].fd, error);
	if (attached)
		close(attachment);
	if (!started)
		return FALSE;

	run->exit_fd = pidfd_open(run->pid, 0);
	if (run->exit_fd >= 0)
		return TRUE;
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "cannot watch the command: %s",
		    g_strerror(errno));
	kill(-run->pid, SIGKILL);
	waitpid(run->pid, NULL, 0);
	close(run->streams[0].fd);
	close(run->streams[1].fd);
	return FALSE;
}

static gssize
read_some(Run *run, Stream *stream)
{
	char chunk[CHUNK_BYTES];
	const gssize count = TEMP_FAILURE_RETRY(read(stream->fd, chunk, sizeof chunk));
	const gssize room = REINS_SHELL_OUTPUT_MAX_BYTES - (gssize)stream->bytes->len;

	if (count <= 0) {
		close(g_steal_fd(&stream->fd));
		return 0;
	}
	g_string_append_len(stream->bytes, chunk, MIN(count, room));
	run->truncated |= count > room;
	return count;
}

/* Gathers output. FALSE if @deadline or a cancellation comes before the command's exit. */
static gboolean
await_exit(Run *run, gint64 deadline, GCancellable *cancellable)
{
	GPollFD fds[4] = { { run->exit_fd, G_IO_IN, 0 }, [3] = { -1, 0, 0 } };
	const gboolean watched = g_cancellable_make_pollfd(cancellable, &fds[3]);
	gint64 left;

	while (fds[0].revents == 0 && (left = deadline - g_get_monotonic_time()) > 0 &&
	       !g_cancellable_is_cancelled(cancellable)) {
		for (int i = 0; i < 2; i++)
			fds[1 + i] = (GPollFD){ run->streams[i].fd, G_IO_IN, 0 };
		g_poll(fds, G_N_ELEMENTS(fds), (int)((left + 999) / 1000));
		for (int i = 0; i < 2; i++) {
			if (fds[1 + i].revents != 0)
				read_some(run, &run->streams[i]);
		}
	}
	if (watched)
		g_cancellable_release_fd(cancellable);
	return fds[0].revents != 0;
}

static gboolean
discard(int fd, GIOCondition condition G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
	char chunk[CHUNK_BYTES];

	if (TEMP_FAILURE_RETRY(read(fd, chunk, sizeof chunk)) > 0)
		return G_SOURCE_CONTINUE;
	close(fd);
	return G_SOURCE_REMOVE;
}

/* A background child may still hold the pipe, and would die of writing to a closed one. */
static char *
finish_stream(Run *run, Stream *stream)
{
	int waiting = 0;

	if (stream->fd >= 0)
		ioctl(stream->fd, FIONREAD, &waiting);
	while (waiting > 0 && stream->fd >= 0)
		waiting -= (int)read_some(run, stream);
	if (stream->fd >= 0)
		g_unix_fd_add(stream->fd, G_IO_IN, discard, NULL);
	return reins_text_from_bytes(stream->bytes->str, stream->bytes->len);
}

ReinsShellOutcome *
reins_shell_run(const ReinsShellCommand *command, GCancellable *cancellable, GError **error)
{
	g_autoptr(GString) out = g_string_new(NULL);
	g_autoptr(GString) err = g_string_new(NULL);
	Run run = { .streams = { { .bytes = out }, { .bytes = err } } };
	if (!start(&run, command, error))
		return NULL;

	g_autoptr(ReinsShellOutcome) outcome = g_new0(ReinsShellOutcome, 1);
	outcome->timed_out = !await_exit(&run, reins_deadline(command->seconds), cancellable);
	if (outcome->timed_out) {
		kill(-run.pid, SIGTERM);
		await_exit(&run, reins_deadline(PARTING_SECONDS), NULL);
		kill(-run.pid, SIGKILL);
	}

	int status = 0;
	TEMP_FAILURE_RETRY(waitpid(run.pid, &status, 0));
	close(run.exit_fd);
	outcome->status = WIFEXITED(status) && !outcome->timed_out ? WEXITSTATUS(status) : -1;
	outcome->out = finish_stream(&run, &run.streams[0]);
	outcome->err = finish_stream(&run, &run.streams[1]);
	outcome->truncated = run.truncated;
	return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL
									: g_steal_pointer(&outcome);
}

void
reins_shell_outcome_free(ReinsShellOutcome *outcome)
{
	g_free(outcome->out);
	g_free(outcome->err);
	g_free(outcome);
}
