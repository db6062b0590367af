#include "tests/support/sandbox.h"

#include <locale.h>
#include <poll.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/pidfd.h>
#include <unistd.h>

#include "base/paths.h"

#ifdef __SANITIZE_ADDRESS__
#define HANG_SECONDS 400
#else
#define HANG_SECONDS 120
#endif

struct Sandbox {
	char *root;
	GPtrArray *paths;
};

static void
ignore_message(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
	       const char *message G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

void
sandbox_init(int *argc, char ***argv)
{
	g_setenv("LC_ALL", "C.UTF-8", TRUE);
	setlocale(LC_ALL, "");
	g_test_init(argc, argv, NULL);
	/* GLib remarks on every change to the environment once it has a thread. */
	g_log_set_handler("GLib", G_LOG_LEVEL_DEBUG, ignore_message, NULL);

	/* Test programs are built as tests/FOLDER/NAME. */
	g_autofree char *build = reins_path_beside_program("../..");
	g_autofree char *path = g_strconcat(build, ":", g_getenv("PATH"), NULL);
	g_setenv("PATH", path, TRUE);
}

Sandbox *
sandbox_new(void)
{
	static const char *const folders[][2] = {
		{ "HOME", "home" },
		{ "XDG_CONFIG_HOME", "config" },
		{ "XDG_STATE_HOME", "state" },
		{ "XDG_CACHE_HOME", "cache" },
		{ "XDG_RUNTIME_DIR", "run" },
	};
	static const char *const hidden[] = {
		"SAI_API_KEY",
		"SAI_API_URL",
		"DISPLAY",
		"TMUX",
		"EDITRC",
		"NO_COLOR",
		"COLORTERM",
		"XAUTHORITY",
		"REINS_MODEL_KEY",
		"XDG_DATA_HOME",
		"PRAGMA_GATEWAY_URL",
		"PRAGMA_LOCAL_GATEWAY_TOKEN",
		"PRAGMA_SERVER_SOCKET",
		"PRAGMA_DAEMON_SOCKET",
		"PRAGMA_TAB_ID",
		"PRAGMA_WORKTREE_ID",
	};
	Sandbox *sandbox = g_new0(Sandbox, 1);

	sandbox->root = g_dir_make_tmp("reins-XXXXXX", NULL);
	g_assert_nonnull(sandbox->root);
	sandbox->paths = g_ptr_array_new_with_free_func(g_free);
	for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
		const char *folder = sandbox_path(sandbox, folders[i][1]);
		g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
		g_setenv(folders[i][0], folder, TRUE);
	}
	for (gsize i = 0; i < G_N_ELEMENTS(hidden); i++)
		g_unsetenv(hidden[i]);
	alarm(HANG_SECONDS);
	return sandbox;
}

void
sandbox_free(Sandbox *sandbox)
{
	if (g_file_test(sandbox_path(sandbox, "run/reins/" REINS_COMPUTER_SOCKET),
			G_FILE_TEST_EXISTS))
		outcome_free(RUN("reins", "close", "--local"));
	if (g_file_test(sandbox_path(sandbox, "run/reins/" REINS_PRAGMA_SOCKET),
			G_FILE_TEST_EXISTS))
		outcome_free(RUN("reins", "close", "--pragma"));
	outcome_free(RUN("rm", "-rf", sandbox->root));
	alarm(0);
	g_ptr_array_unref(sandbox->paths);
	g_free(sandbox->root);
	g_free(sandbox);
}

const char *
sandbox_path(Sandbox *sandbox, const char *name)
{
	char *path = g_build_filename(sandbox->root, name, NULL);
	g_ptr_array_add(sandbox->paths, path);
	return path;
}

const char *
sandbox_write(Sandbox *sandbox, const char *name, const char *contents)
{
	const char *path = sandbox_path(sandbox, name);
	g_autofree char *folder = g_path_get_dirname(path);

	g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
	g_assert_true(g_file_set_contents(path, contents, -1, NULL));
	return path;
}

void
sandbox_settings(Sandbox *sandbox, const char *contents)
{
	sandbox_write(sandbox, "config/reins/settings.ini", contents);
}

void
outcome_free(Outcome *outcome)
{
	g_free(outcome->out);
	g_free(outcome->err);
	g_free(outcome);
}

GSubprocess *
program_start(const char *const *argv)
{
	g_autoptr(GError) error = NULL;
	GSubprocess *process =
		g_subprocess_newv(argv,
				  G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
					  G_SUBPROCESS_FLAGS_STDERR_PIPE,
				  &error);
	g_assert_no_error(error);
	return process;
}

static char *
terminated(GBytes *bytes)
{
	gsize length;
	const char *data = g_bytes_get_data(bytes, &length);
	return g_string_free(g_string_new_len(data, (gssize)length), FALSE);
}

Outcome *
program_finish(GSubprocess *process, const char *input)
{
	g_autoptr(GBytes) in = g_bytes_new(input, strlen(input));
	g_autoptr(GBytes) out = NULL;
	g_autoptr(GBytes) err = NULL;
	g_autoptr(GError) error = NULL;

	g_subprocess_communicate(process, in, NULL, &out, &err, &error);
	g_assert_no_error(error);

	Outcome *outcome = g_new0(Outcome, 1);
	outcome->status = g_subprocess_get_if_exited(process)
				  ? g_subprocess_get_exit_status(process)
				  : 128 + g_subprocess_get_term_sig(process);
	outcome->out = terminated(out);
	outcome->out_length = g_bytes_get_size(out);
	outcome->err = terminated(err);
	return outcome;
}

Outcome *
program_run(const char *const *argv)
{
	g_autoptr(GSubprocess) process = program_start(argv);
	return program_finish(process, "");
}

void
wait_for_exit(int pid)
{
	struct pollfd process = { .fd = pidfd_open(pid, 0), .events = POLLIN };
	if (process.fd < 0) {
		g_assert_cmpint(errno, ==, ESRCH);
		return;
	}
	while (poll(&process, 1, -1) < 1)
		g_assert_cmpint(errno, ==, EINTR);
	close(process.fd);
}

void
wait_for_file(const char *path)
{
	g_autofree char *folder = g_path_get_dirname(path);
	const int changes = inotify_init1(IN_CLOEXEC);
	char events[4096];

	g_assert_no_errno(inotify_add_watch(changes, folder, IN_CREATE | IN_MOVED_TO));
	while (!g_file_test(path, G_FILE_TEST_EXISTS))
		g_assert_cmpint(read(changes, events, sizeof events), >, 0);
	close(changes);
}

guint16
listen_on_loopback(GSocketListener *listener)
{
	g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
	g_autoptr(GSocketAddress) bound = NULL;

	g_assert_true(g_socket_listener_add_address(listener, any_port, G_SOCKET_TYPE_STREAM,
						    G_SOCKET_PROTOCOL_TCP, NULL, &bound, NULL));
	return g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
}

void
assert_contains_at(const char *file, int line, const char *text, const char *part, gboolean wanted)
{
	if (text == NULL || (strstr(text, part) != NULL) != wanted)
		g_error("%s:%d: expected %s\"%s\" in:\n%s", file, line, wanted ? "" : "no ", part,
			text);
}
