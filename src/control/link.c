#include "control/link.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.h"
#include "base/paths.h"

/* The far shell says this once the computer is up. Before it, a login script may say anything. */
#define GREETING "reins-computer is listening\n"
#define COMMAND_NOT_FOUND 127
#define CANNOT_ASK " ssh cannot ask for a password now. Use ssh-agent, or restart the console."

/*
 * libcurl 7.88 dials even a socket that it is told is connected. So it dials a socket of the
 * link's own, and each connection to that is joined to one that ssh has made.
 */
struct ReinsLink {
	const ReinsEndpoint *endpoint;
	gboolean prompts_forbidden;
	char *path;
	GSocketService *junction; /* NULL until ssh is first needed */
	GQueue greeted;           /* each GIOStream that ssh has connected and nothing has joined */
	guint promised;           /* how many of those are about to be dialled */
};

/* One attempt at raising the link. It ends when ssh greets, or else when the process does. */
typedef struct {
	ReinsLink *link;
	GSubprocess *process;
	int socket;
	guint watch;
	GString *heard;
	gboolean settled;
} Attempt;

ReinsLink *
reins_link_new(const ReinsEndpoint *endpoint)
{
	const char *here = endpoint->kind == REINS_ENDPOINT_PRAGMA ? REINS_PRAGMA_SOCKET
								   : REINS_COMPUTER_SOCKET;
	g_autofree char *name = endpoint->kind == REINS_ENDPOINT_SSH
					? g_strdup_printf("link-%08x.sock", g_random_int())
					: g_strdup(here);
	ReinsLink *link = g_new0(ReinsLink, 1);

	link->endpoint = endpoint;
	link->path = g_build_filename(g_get_user_runtime_dir(), "reins", name, NULL);
	return link;
}

void
reins_link_free(ReinsLink *link)
{
	if (link->junction != NULL) {
		g_socket_service_stop(link->junction);
		g_signal_handlers_disconnect_by_data(link->junction, link);
		g_object_unref(link->junction);
		unlink(link->path);
	}
	g_queue_clear_full(&link->greeted, g_object_unref);
	g_free(link->path);
	g_free(link);
}

void
reins_link_forbid_prompts(ReinsLink *link)
{
	link->prompts_forbidden = TRUE;
}

const char *
reins_link_path(const ReinsLink *link)
{
	return link->path;
}

gboolean
reins_link_reserve(ReinsLink *link)
{
	/* If the folder is not the user's alone, raising the link will say so. */
	g_autofree char *trusted = reins_path_runtime(REINS_COMPUTER_SOCKET, NULL);

	if (trusted == NULL || link->endpoint->kind != REINS_ENDPOINT_SSH)
		return trusted != NULL;
	if (link->promised == link->greeted.length)
		return FALSE;
	link->promised++;
	return TRUE;
}

static gboolean
on_dialled(GSocketService *junction G_GNUC_UNUSED, GSocketConnection *near,
	   GObject *source G_GNUC_UNUSED, gpointer data)
{
	ReinsLink *link = data;
	if (link->promised == 0)
		return TRUE;

	g_autoptr(GIOStream) far = g_queue_pop_head(&link->greeted);
	link->promised--;
	g_io_stream_splice_async(G_IO_STREAM(near), far,
				 G_IO_STREAM_SPLICE_CLOSE_STREAM1 |
					 G_IO_STREAM_SPLICE_CLOSE_STREAM2,
				 G_PRIORITY_DEFAULT, NULL, NULL, NULL);
	return TRUE;
}

static gboolean
open_junction(ReinsLink *link, GError **error)
{
	g_autoptr(GSocketAddress) address = g_unix_socket_address_new(link->path);
	g_autoptr(GSocketService) junction = g_socket_service_new();

	if (!g_socket_listener_add_address(G_SOCKET_LISTENER(junction), address,
					   G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, NULL,
					   NULL, error))
		return FALSE;
	g_signal_connect(junction, "incoming", G_CALLBACK(on_dialled), link);
	link->junction = g_steal_pointer(&junction);
	return TRUE;
}

static GStrv
local_command(const ReinsEndpoint *endpoint)
{
	g_autoptr(GStrvBuilder) command = g_strv_builder_new();
	g_autofree char *program = reins_path_beside_program("reins-computer");

	g_strv_builder_add_many(command, program, "--background", NULL);
	g_strv_builder_addv(command, (const char **)endpoint->options);
	return g_strv_builder_end(command);
}

/* For the user's login shell there, whichever it is, to hand to sh. */
static char *
remote_command(const ReinsEndpoint *endpoint)
{
	g_autoptr(GString) options = g_string_new(NULL);
	for (char **option = endpoint->options; *option != NULL; option++) {
		g_autofree char *quoted = g_shell_quote(*option);
		g_string_append_printf(options, " %s", quoted);
	}

	g_autofree char *greeting = g_strchomp(g_strdup(GREETING));
	g_autofree char *script = g_strdup_printf("PATH=\"$PATH:$HOME/.local/bin:/usr/local/bin\"; "
						  "reins-computer --background%s && echo %s && "
						  "exec reins-computer --stdio%s",
						  options->str, greeting, options->str);
	g_autofree char *quoted = g_shell_quote(script);
	return g_strconcat("sh -c ", quoted, NULL);
}

/* Connections share one login, so that an interrupt is quick and a password is asked once. */
static GStrv
ssh_command(const ReinsLink *link, GError **error)
{
	g_autofree char *digest =
		g_compute_checksum_for_string(G_CHECKSUM_SHA256, link->endpoint->host, -1);
	g_autofree char *name = g_strdup_printf("ssh-%.12s", digest);
	g_autofree char *master = reins_path_runtime(name, error);
	if (master == NULL)
		return NULL;

	/* ssh expands what follows a % there. */
	g_autoptr(GString) pattern = g_string_new(master);
	g_string_replace(pattern, "%", "%%", 0);

	g_autoptr(GStrvBuilder) command = g_strv_builder_new();
	g_autofree char *remote = remote_command(link->endpoint);
	g_strv_builder_add_many(command, "ssh", "-T", "-x", "-S", pattern->str,
				"-oControlMaster=auto", "-oControlPersist=30",
				"-oServerAliveInterval=10", "-oConnectTimeout=20",
				"-oClearAllForwardings=yes", "-oRemoteCommand=none", NULL);
	if (link->prompts_forbidden)
		g_strv_builder_add(command, "-oBatchMode=yes");
	g_strv_builder_add_many(command, "--", link->endpoint->host, remote, NULL);
	return g_strv_builder_end(command);
}

static void
attempt_free(gpointer data)
{
	Attempt *attempt = data;

	g_clear_handle_id(&attempt->watch, g_source_remove);
	if (attempt->socket >= 0)
		close(attempt->socket);
	g_clear_object(&attempt->process);
	g_string_free(attempt->heard, TRUE);
	g_free(attempt);
}

static gboolean
on_heard(int fd, GIOCondition condition G_GNUC_UNUSED, gpointer data)
{
	GTask *task = data;
	Attempt *attempt = g_task_get_task_data(task);
	char bytes[512];
	const gssize count = read(fd, bytes, sizeof bytes);

	if (count > 0 && !g_cancellable_is_cancelled(g_task_get_cancellable(task))) {
		g_string_erase(attempt->heard, 0, MAX(0, (gssize)attempt->heard->len - 64));
		g_string_append_len(attempt->heard, bytes, count);
		if (!g_str_has_suffix(attempt->heard->str, GREETING))
			return G_SOURCE_CONTINUE;

		g_autoptr(GSocket) far = g_socket_new_from_fd(g_steal_fd(&attempt->socket), NULL);
		g_queue_push_tail(&attempt->link->greeted,
				  g_socket_connection_factory_create_connection(far));
		attempt->settled = TRUE;
		g_task_return_boolean(task, TRUE);
	}
	attempt->watch = 0;
	return G_SOURCE_REMOVE;
}

static GError *
explain_exit(const Attempt *attempt, GBytes *complaint)
{
	const ReinsEndpoint *endpoint = attempt->link->endpoint;

	if (endpoint->kind == REINS_ENDPOINT_SSH && g_subprocess_get_if_exited(attempt->process) &&
	    g_subprocess_get_exit_status(attempt->process) == COMMAND_NOT_FOUND)
		return g_error_new(
			REINS_ERROR, REINS_ERROR_UNREACHABLE,
			"reins-computer is not installed on %s. Copy the source of reins "
			"there and run \"./quickstart install\" in it.",
			endpoint->host);

	gsize length;
	const char *bytes = g_bytes_get_data(complaint, &length);
	g_autofree char *said =
		g_strstrip(g_utf8_make_valid(length > 0 ? bytes : "", (gssize)length));
	const gboolean unasked =
		attempt->link->prompts_forbidden && strstr(said, "Permission denied (") != NULL;
	return g_error_new(REINS_ERROR, REINS_ERROR_UNREACHABLE, "Cannot reach %s: %s%s",
			   reins_endpoint_name(endpoint),
			   *said != '\0' ? said : "it ended without a word",
			   unasked ? CANNOT_ASK : "");
}

static void
on_exited(GObject *process, GAsyncResult *result, gpointer data)
{
	g_autoptr(GTask) task = data;
	const Attempt *attempt = g_task_get_task_data(task);
	g_autoptr(GBytes) complaint = NULL;
	g_autoptr(GError) error = NULL;

	g_subprocess_communicate_finish(G_SUBPROCESS(process), result, NULL, &complaint, &error);
	if (attempt->settled || g_task_return_error_if_cancelled(task))
		return;
	if (error != NULL)
		g_task_return_error(task, g_steal_pointer(&error));
	else if (attempt->socket < 0 && g_subprocess_get_successful(attempt->process))
		g_task_return_boolean(task, TRUE);
	else
		g_task_return_error(task, explain_exit(attempt, complaint));
}

static void
on_cancelled(GCancellable *cancellable G_GNUC_UNUSED, gpointer process)
{
	g_subprocess_send_signal(process, SIGTERM);
}

/* Ctrl-C is for the block. It must not end the ssh that carries the interrupt. */
static void
block_keyboard_interrupts(gpointer data G_GNUC_UNUSED)
{
	sigset_t signals;
	sigemptyset(&signals);
	sigaddset(&signals, SIGINT);
	sigprocmask(SIG_BLOCK, &signals, NULL);
}

static GSubprocess *
spawn_ssh(Attempt *attempt, GError **error)
{
	g_auto(GStrv) command = ssh_command(attempt->link, error);
	int ends[2];
	if (command == NULL ||
	    (attempt->link->junction == NULL && !open_junction(attempt->link, error)))
		return NULL;
	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
		g_set_error_literal(error, REINS_ERROR, REINS_ERROR_UNREACHABLE, g_strerror(errno));
		return NULL;
	}
	attempt->socket = ends[0];

	g_autoptr(GSubprocessLauncher) launcher =
		g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_PIPE);
	g_subprocess_launcher_take_stdin_fd(launcher, fcntl(ends[1], F_DUPFD_CLOEXEC, 0));
	g_subprocess_launcher_take_stdout_fd(launcher, ends[1]);
	g_subprocess_launcher_set_child_setup(launcher, block_keyboard_interrupts, NULL, NULL);
	return g_subprocess_launcher_spawnv(launcher, (const char *const *)command, error);
}

static GSubprocess *
spawn_here(const ReinsEndpoint *endpoint, GError **error)
{
	g_auto(GStrv) command = local_command(endpoint);

	if (!g_file_test(command[0], G_FILE_TEST_IS_EXECUTABLE)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_UNREACHABLE,
			    "%s is not installed. Install it, or use --ssh HOST or SAI_API_KEY.",
			    command[0]);
		return NULL;
	}
	return g_subprocess_newv((const char *const *)command,
				 G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_PIPE,
				 error);
}

void
reins_link_raise(ReinsLink *link, GCancellable *cancellable, GAsyncReadyCallback callback,
		 gpointer data)
{
	g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
	g_autoptr(GError) error = NULL;
	Attempt *attempt = g_new(Attempt, 1);

	*attempt = (Attempt){ .link = link, .socket = -1, .heard = g_string_new(NULL) };
	g_task_set_task_data(task, attempt, attempt_free);
	attempt->process = link->endpoint->kind == REINS_ENDPOINT_SSH
				   ? spawn_ssh(attempt, &error)
				   : spawn_here(link->endpoint, &error);
	if (attempt->process == NULL) {
		g_task_return_new_error(task, REINS_ERROR, REINS_ERROR_UNREACHABLE,
					"Cannot reach %s: %s", reins_endpoint_name(link->endpoint),
					error->message);
		return;
	}
	if (attempt->socket >= 0) {
		attempt->watch = g_unix_fd_add(attempt->socket, G_IO_IN | G_IO_HUP, on_heard, task);
		g_signal_connect_object(cancellable, "cancelled", G_CALLBACK(on_cancelled),
					attempt->process, 0);
	}
	g_subprocess_communicate_async(attempt->process, NULL, NULL, on_exited, g_object_ref(task));
}

gboolean
reins_link_raise_finish(GAsyncResult *result, GError **error)
{
	return g_task_propagate_boolean(G_TASK(result), error);
}
