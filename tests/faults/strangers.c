/* Neither another user nor a web page reaches the computer. Only root can play another user. */
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/paths.h"
#include "tests/browser/site.h"
#include "tests/console/console.h"
#include "tests/support/scripted.h"

#define NOBODY 65534
#define AS_NOBODY                                                                                  \
	"setpriv", "--reuid=" G_STRINGIFY(NOBODY), "--regid=" G_STRINGIFY(NOBODY), "--clear-groups"
#define TOKEN "made-up-token"

/* "NAME=value", as the computer's programs have it. The caller frees it. */
static char *
variable_there(const char *name)
{
	g_autofree char *code = g_strdup_printf(
		"'%s=' + (await machine.exec({ command: 'printenv %s' })).stdout", name, name);
	return block_value(code);
}

static void
open_to_all(Sandbox *sandbox)
{
	outcome_free(RUN("chmod", "-R", "a+rX", sandbox_path(sandbox, "")));
}

static void
assert_nobody_is_kept_out(Sandbox *sandbox, const char *display, const char *cookie)
{
	const char *path = sandbox_path(sandbox, "run/reins/" REINS_COMPUTER_SOCKET);
	g_autofree char *bus = variable_there("DBUS_SESSION_BUS_ADDRESS");
	g_autoptr(GSocketAddress) address = g_unix_socket_address_new(path);
	g_autoptr(GSocket) socket =
		g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, 0, NULL);
	g_autoptr(GError) error = NULL;

	g_assert_no_errno(seteuid(NOBODY));
	g_socket_connect(socket, address, NULL, &error);
	g_assert_no_errno(seteuid(0));
	g_assert_error(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED);

	g_autoptr(Outcome) desktop = RUN(AS_NOBODY, "env", display, cookie, "xdpyinfo");
	assert_contains(desktop->err, "unable to open display");

#define PING                                                                                       \
	"dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/",                          \
		"org.freedesktop.DBus.Peer.Ping"
	g_autoptr(Outcome) ours = RUN("env", bus, PING);
	g_autoptr(Outcome) theirs = RUN(AS_NOBODY, "env", bus, PING);
	g_assert_cmpint(ours->status, ==, 0);
	g_assert_cmpint(theirs->status, ==, 1);

	g_autoptr(Outcome) files = RUN(AS_NOBODY, "ls", sandbox_path(sandbox, "state/reins"));
	assert_contains(files->err, "Permission denied");
}

static void
test_another_user(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const mode_t usual = umask(0);

	g_assert_no_errno(g_mkdir(sandbox_path(sandbox, "run/reins"), 0777));
	open_to_all(sandbox);
	g_autoptr(Screen) screen = console_start(80, 24);
	umask(usual);
	screen_run(screen, "await machine.pageContent(); 6 * 7");
	screen_wait_in(screen, "Result", "│ 42 ");

	g_autoptr(Outcome) lax = RUN("find", sandbox_path(sandbox, "state/reins"),
				     sandbox_path(sandbox, "run/reins"), "-name", "computer",
				     "-prune", "-o", "!", "-type", "l", "-perm", "/077", "-print");
	g_assert_cmpint(lax->status, ==, 0);
	g_assert_cmpstr(lax->out, ==, "");

	g_autofree char *display = variable_there("DISPLAY");
	g_autofree char *cookie = variable_there("XAUTHORITY");
	g_autoptr(Outcome) with = RUN("env", display, cookie, "xdpyinfo");
	g_autoptr(Outcome) without = RUN("env", display, "xdpyinfo");
	g_assert_cmpint(with->status, ==, 0);
	assert_contains(without->err, "unable to open display");
	if (geteuid() == 0)
		assert_nobody_is_kept_out(sandbox, display, cookie);
}

/* Whoever made the folder could listen in the computer's place, and be sent blocks and secrets. */
static void
test_another_users_folder(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *folder = sandbox_path(sandbox, "run/reins");

	if (geteuid() == 0) {
		g_free(block_value("1"));
		g_assert_no_errno(chown(folder, NOBODY, NOBODY));
	} else {
		g_assert_no_errno(symlink("/usr", folder));
	}
	g_autoptr(Outcome) outcome = block_run("1");
	g_assert_cmpint(outcome->status, ==, 3);
	assert_contains(outcome->err, "belongs to another user");
	g_assert_no_errno(lchown(folder, geteuid(), getegid()));
}

static void
test_a_web_page(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(GSubprocess) server = START("env", "REINS_COMPUTER_TOKEN=" TOKEN,
					      "reins-computer", "--listen", "127.0.0.1:0");
	g_autoptr(GDataInputStream) output =
		g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
	g_autofree char *line = g_data_input_stream_read_line(output, NULL, NULL, NULL);
	const char *url = strstr(line, "http://");
	const char *mark = sandbox_path(sandbox, "mark");
	g_autofree char *attempts =
		g_strdup_printf("await tryFromPage('%s', '" TOKEN "', '%s')", url, mark);

	g_setenv("SAI_API_URL", url, TRUE);
	g_setenv("SAI_API_KEY", TOKEN, TRUE);
	outcome_free(RUN("reins", "exec", "var kept = 42"));
	site_start();
	scripted_load("tests/browser/site.js");
	scripted_load("tests/faults/page.js");

	g_autofree char *outcomes = block_value(attempts);
	g_assert_cmpstr(outcomes, ==, "opaque opaque blocked blocked blocked");
	g_assert_false(g_file_test(mark, G_FILE_TEST_EXISTS));

	g_autoptr(Outcome) owner = RUN("reins", "exec", "kept");
	g_assert_cmpstr(owner->out, ==, "42\n");
	g_subprocess_send_signal(server, SIGTERM);
	g_assert_true(g_subprocess_wait_check(server, NULL, NULL));
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/strangers/another-user", test_another_user);
	g_test_add_func("/strangers/another-users-folder", test_another_users_folder);
	g_test_add_func("/strangers/a-web-page", test_a_web_page);
	return g_test_run();
}
