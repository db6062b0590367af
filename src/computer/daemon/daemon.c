#include "computer/daemon/daemon.h"

#include <fcntl.h>
#include <gio/gunixsocketaddress.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/error.h"
#include "base/paths.h"
#include "computer/backend.h"
#include "computer/daemon/guard.h"
#include "computer/server/server.h"
#include "computer/waiting.h"

#define HANDOVER_MOST_SECONDS 30
#define LOOK_AGAIN_MICROSECONDS 5000
#define BACKLOG 128
#define EXIT_LEASE_ENDED 75

static gboolean
fail(GError **error, const char *action, const char *name)
{
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "cannot %s %s: %s", action, name,
		    g_strerror(errno));
	return FALSE;
}

static int
serve_lease(gconstpointer options)
{
	return reins_server_run(options) ? EXIT_LEASE_ENDED : EXIT_SUCCESS;
}

/* On a socket that a dead server's guard still held, a client would wait rather than be refused. */
static int
guard(int (*work)(gconstpointer), const ReinsServerOptions *options)
{
	const gboolean is_daemon = options->socket_path != NULL;
	const int status =
		reins_guard(work, options, is_daemon ? g_socket_get_fd(options->listener) : -1);

	reins_remove_folder(options->folder);
	return status;
}

/* Each lease has a process of its own, so that whatever it leaves running can be found and ended.
 */
static int
serve_leases(gconstpointer data)
{
	const ReinsServerOptions *options = data;
	int status;

	do
		status = guard(serve_lease, options);
	while (status == EXIT_LEASE_ENDED && options->socket_path == NULL);
	return status == EXIT_LEASE_ENDED ? EXIT_SUCCESS : status;
}

/* There are two guards, so that one is left whichever process is killed. */
static int
serve(const ReinsServerOptions *options)
{
	if (chdir(g_get_home_dir()) != 0 && chdir("/") != 0)
		return EXIT_FAILURE;
	return guard(serve_leases, options);
}

static GSocket *
socket_for(GSocketAddress *address, GError **error)
{
	return g_socket_new(g_socket_address_get_family(address), G_SOCKET_TYPE_STREAM,
			    G_SOCKET_PROTOCOL_DEFAULT, error);
}

static GSocket *
listen_at(GSocketAddress *address, GError **error)
{
	g_autoptr(GSocket) socket = socket_for(address, error);
	if (socket == NULL)
		return NULL;

	g_socket_set_listen_backlog(socket, BACKLOG);
	return g_socket_bind(socket, address, TRUE, error) && g_socket_listen(socket, error)
		       ? g_steal_pointer(&socket)
		       : NULL;
}

static GSocket *
connect_to(GSocketAddress *address)
{
	g_autoptr(GSocket) socket = socket_for(address, NULL);

	return socket != NULL && g_socket_connect(socket, address, NULL, NULL)
		       ? g_steal_pointer(&socket)
		       : NULL;
}

static void
reopen(int fd, const char *path, int flags)
{
	const int opened = open(path, flags, 0600);

	if (opened >= 0 && opened != fd) {
		dup2(opened, fd);
		close(opened);
	}
}

/* The daemon's other files are named after its socket. */
static char *
beside(GSocketAddress *address, const char *extension)
{
	const char *path = g_unix_socket_address_get_path(G_UNIX_SOCKET_ADDRESS(address));
	return g_strdup_printf("%.*s%s", (int)(strrchr(path, '.') - path), path, extension);
}

/* @lock is held. The daemon keeps it, and its record of the lease in it. */
static gboolean
start_daemon(const ReinsComputerOptions *computer, GSocketAddress *address, int lock,
	     GError **error)
{
	const char *path = g_unix_socket_address_get_path(G_UNIX_SOCKET_ADDRESS(address));
	g_autofree char *folder = beside(address, "");
	g_autofree char *log = beside(address, ".log");

	unlink(path);
	reins_remove_folder(folder);
	const mode_t usual = umask(0177);
	g_autoptr(GSocket) listener = listen_at(address, error);
	umask(usual);
	if (listener == NULL)
		return FALSE;

	const pid_t daemon = fork();
	if (daemon != 0)
		return daemon > 0 || fail(error, "start", "the daemon");

	setsid();
	reopen(STDIN_FILENO, "/dev/null", O_RDONLY);
	reopen(STDOUT_FILENO, "/dev/null", O_WRONLY);
	reopen(STDERR_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC);
	const int status = serve(&(ReinsServerOptions){ .computer = *computer,
							.listener = listener,
							.socket_path = path,
							.folder = folder,
							.record = lock });
	unlink(path);
	_exit(status);
}

/* Does nothing while another daemon is starting or ending. */
static gboolean
start_unless_locked(const ReinsComputerOptions *options, GSocketAddress *address, gboolean *started,
		    GError **error)
{
	g_autofree char *path = beside(address, ".lock");
	const int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	if (lock < 0)
		return fail(error, "open", path);

	*started = flock(lock, LOCK_EX | LOCK_NB) == 0;
	const gboolean succeeded = !*started || start_daemon(options, address, lock, error);
	close(lock);
	return succeeded;
}

GSocket *
reins_daemon_reach(const ReinsComputerOptions *options, GError **error)
{
	g_autofree char *path = reins_path_runtime(options->backend->socket_name, error);
	if (path == NULL)
		return NULL;
	if (strlen(path) >= sizeof((struct sockaddr_un *)NULL)->sun_path) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "%s is too long a name for a socket: set XDG_RUNTIME_DIR", path);
		return NULL;
	}

	g_autoptr(GSocketAddress) address = g_unix_socket_address_new(path);
	const gint64 deadline = reins_deadline(HANDOVER_MOST_SECONDS);
	while (g_get_monotonic_time() < deadline) {
		GSocket *connection = connect_to(address);
		gboolean started = FALSE;
		if (connection != NULL || !start_unless_locked(options, address, &started, error))
			return connection;
		if (!started)
			g_usleep(LOOK_AGAIN_MICROSECONDS);
	}
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
		    "another reins-computer holds the lock, but does not serve %s", path);
	return NULL;
}

static GSocketAddress *
parse_loopback(const char *text, GError **error)
{
	g_autofree char *uri = g_strconcat("http://", text, NULL);
	g_autofree char *host = NULL;
	int port = -1;
	g_autoptr(GInetAddress) address = NULL;

	if (g_uri_split_network(uri, G_URI_FLAGS_NONE, NULL, &host, &port, NULL))
		address = g_inet_address_new_from_string(
			g_str_equal(host, "localhost") ? "127.0.0.1" : host);
	if (address == NULL || port < 0 || !g_inet_address_get_is_loopback(address)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "--listen takes a loopback address and a port, such as 127.0.0.1:8377, "
			    "not \"%s\"",
			    text);
		return NULL;
	}
	return g_inet_socket_address_new(address, port);
}

static void
announce(GSocket *listener)
{
	g_autoptr(GSocketAddress) bound = g_socket_get_local_address(listener, NULL);
	g_autofree char *name = g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(bound));

	g_print("Listening on http://%s\n", name);
}

gboolean
reins_daemon_listen(const ReinsComputerOptions *options, const char *address, const char *token,
		    GError **error)
{
	g_autoptr(GSocketAddress) loopback = parse_loopback(address, error);
	g_autoptr(GSocket) listener = loopback != NULL ? listen_at(loopback, error) : NULL;
	g_autofree char *name = g_strdup_printf("computer-%d", getpid());
	g_autofree char *folder = listener != NULL ? reins_path_runtime(name, error) : NULL;
	if (folder == NULL)
		return FALSE;

	const int record = memfd_create("lease", MFD_CLOEXEC);
	if (record < 0)
		return fail(error, "make", "the record of the lease");

	announce(listener);
	const int status = serve(&(ReinsServerOptions){ .computer = *options,
							.listener = listener,
							.token = token,
							.folder = folder,
							.record = record });
	close(record);
	if (status != EXIT_SUCCESS)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "the server died");
	return status == EXIT_SUCCESS;
}
