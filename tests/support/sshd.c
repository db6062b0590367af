#include "tests/support/sshd.h"

#include <unistd.h>

#include "base/paths.h"

#define SYSTEM_PATH "/usr/bin:/bin"

/* The test listens, and runs sshd for each connection as inetd does, so no port can be taken. */
struct Sshd {
	Sandbox *sandbox;
	const char *config;
	char *path_before;
	char *public_key;
	GSocketListener *listener;
	GCancellable *ending;
	GThread *acceptor;
	GAsyncQueue *links; /* of GSocket */
	gint logins;
};

static char *
make_key(Sandbox *sandbox, const char *name)
{
	const char *path = sandbox_path(sandbox, name);
	g_autoptr(Outcome) made = RUN("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path);
	g_autofree char *public_path = g_strconcat(path, ".pub", NULL);
	char *public_key = NULL;

	g_assert_cmpint(made->status, ==, 0);
	g_assert_true(g_file_get_contents(public_path, &public_key, NULL, NULL));
	return g_strchomp(public_key);
}

static void
configure_server(Sshd *sshd, const char *path)
{
	const char *keys = sandbox_path(sshd->sandbox, "ssh");
	const char *far = sandbox_path(sshd->sandbox, "far");
	g_autofree char *config = g_strdup_printf(
		"HostKey %s/host\nAuthorizedKeysFile %s/authorized_keys\nStrictModes no\n"
		"AuthenticationMethods publickey\nPermitUserRC no\nLogLevel ERROR\n"
		"SetEnv \"PATH=%s\" HOME=%s/home XDG_CONFIG_HOME=%s/config XDG_STATE_HOME=%s/state "
		"XDG_RUNTIME_DIR=%s/run LC_ALL=C.UTF-8\n",
		keys, keys, path, far, far, far, far);

	sshd->config = sandbox_write(sshd->sandbox, "ssh/sshd_config", config);
}

/* ssh finds its files through the password database and not HOME, so a script names them. */
static void
configure_client(Sshd *sshd, guint16 port, const char *host_key)
{
	const char *keys = sandbox_path(sshd->sandbox, "ssh");
	g_autofree char *known = g_strdup_printf(SSHD_HOST " %s\n", host_key);
	g_autofree char *config = g_strdup_printf(
		"HostName 127.0.0.1\nPort %u\nHostKeyAlias " SSHD_HOST "\nIdentityFile %s/user\n"
		"IdentitiesOnly yes\nIdentityAgent none\nUserKnownHostsFile %s/known_hosts\n"
		"KexAlgorithms curve25519-sha256\nBatchMode yes\n",
		port, keys, keys);
	g_autofree char *script =
		g_strdup_printf("#!/bin/sh\nexec /usr/bin/ssh -F '%s/config' \"$@\"\n", keys);
	g_autofree char *path = g_strdup_printf("%s/bin:%s", keys, sshd->path_before);

	sandbox_write(sshd->sandbox, "ssh/known_hosts", known);
	sandbox_write(sshd->sandbox, "ssh/config", config);
	outcome_free(RUN("chmod", "+x", sandbox_write(sshd->sandbox, "ssh/bin/ssh", script)));
	g_setenv("PATH", path, TRUE);
}

static gpointer
accept_connections(gpointer data)
{
	Sshd *sshd = data;
	GSocket *link;

	while ((link = g_socket_listener_accept_socket(sshd->listener, NULL, sshd->ending, NULL)) !=
	       NULL) {
		g_autoptr(GSubprocessLauncher) launcher =
			g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_SILENCE);
		g_autoptr(GError) error = NULL;

		g_subprocess_launcher_take_stdin_fd(launcher, dup(g_socket_get_fd(link)));
		g_subprocess_launcher_take_stdout_fd(launcher, dup(g_socket_get_fd(link)));
		g_atomic_int_inc(&sshd->logins);
		g_async_queue_push(sshd->links, link);
		g_autoptr(GSubprocess) server = g_subprocess_launcher_spawn(
			launcher, &error, "/usr/sbin/sshd", "-i", "-e", "-f", sshd->config, NULL);
		g_assert_no_error(error);
	}
	return NULL;
}

Sshd *
sshd_start(Sandbox *sandbox)
{
	static const char *const folders[] = { "ssh", "far/home", "far/run" };
	g_autofree char *build = reins_path_beside_program("../..");
	g_autofree char *far_path = g_strconcat(build, ":" SYSTEM_PATH, NULL);
	Sshd *sshd = g_new0(Sshd, 1);

	for (gsize i = 0; i < G_N_ELEMENTS(folders); i++)
		g_assert_no_errno(g_mkdir_with_parents(sandbox_path(sandbox, folders[i]), 0700));
	/* As root, sshd insists on the empty folder that its service would have made. */
	if (geteuid() == 0)
		g_assert_no_errno(g_mkdir_with_parents("/run/sshd", 0755));

	sshd->sandbox = sandbox;
	sshd->path_before = g_strdup(g_getenv("PATH"));
	sshd->public_key = make_key(sandbox, "ssh/user");
	sshd->listener = g_socket_listener_new();
	sshd->ending = g_cancellable_new();
	sshd->links = g_async_queue_new();

	g_autofree char *host_key = make_key(sandbox, "ssh/host");
	sshd_authorize(sshd, sshd->public_key);
	configure_server(sshd, far_path);
	configure_client(sshd, listen_on_loopback(sshd->listener), host_key);
	sshd->acceptor = g_thread_new("sshd", accept_connections, sshd);
	return sshd;
}

void
sshd_free(Sshd *sshd)
{
	g_autofree char *far_runtime =
		g_strconcat("XDG_RUNTIME_DIR=", sandbox_path(sshd->sandbox, "far/run"), NULL);

	g_cancellable_cancel(sshd->ending);
	g_thread_join(sshd->acceptor);
	sshd_drop_links(sshd);
	if (g_file_test(sandbox_path(sshd->sandbox, "far/run/reins/" REINS_COMPUTER_SOCKET),
			G_FILE_TEST_EXISTS))
		outcome_free(RUN("env", far_runtime, "reins", "close", "--local"));

	g_setenv("PATH", sshd->path_before, TRUE);
	g_async_queue_unref(sshd->links);
	g_object_unref(sshd->ending);
	g_object_unref(sshd->listener);
	g_free(sshd->public_key);
	g_free(sshd->path_before);
	g_free(sshd);
}

const char *
sshd_public_key(const Sshd *sshd)
{
	return sshd->public_key;
}

void
sshd_authorize(Sshd *sshd, const char *line)
{
	g_autofree char *contents = g_strconcat(line, "\n", NULL);
	sandbox_write(sshd->sandbox, "ssh/authorized_keys", contents);
}

gboolean
sshd_makes_ptys(void)
{
	g_autoptr(Outcome) mount = RUN("grep", "-q", " /dev/pts .*gid=", "/proc/mounts");
	return geteuid() == 0 || mount->status == 0;
}

void
sshd_authorize_on_pty(Sshd *sshd, const char *line)
{
	g_autoptr(GString) wrapped = g_string_new(line);

	if (!sshd_makes_ptys()) {
		g_string_replace(wrapped, "\" ", "' /dev/null\" ", 1);
		g_string_replace(wrapped, "=\"",
				 "=\"TERM=xterm-256color setpriv --pdeathsig KILL "
				 "script -qec 'stty cols 80 rows 24; ",
				 1);
	}
	sshd_authorize(sshd, wrapped->str);
}

void
sshd_hide_reins(Sshd *sshd)
{
	configure_server(sshd, SYSTEM_PATH);
}

guint
sshd_logins(const Sshd *sshd)
{
	return g_atomic_int_get(&sshd->logins);
}

void
sshd_drop_links(Sshd *sshd)
{
	GSocket *link;

	while ((link = g_async_queue_try_pop(sshd->links)) != NULL) {
		g_socket_shutdown(link, TRUE, TRUE, NULL);
		g_object_unref(link);
	}
}
