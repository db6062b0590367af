/* With nowhere to write, blocks still run, and the user is told what is not being kept. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "tests/support/screen.h"
#include "tests/support/scripted.h"

/* Root, less its power to overrule permissions, is bound by them like anyone. */
#define BOUND(...) "setpriv", geteuid() == 0 ? "--bounding-set=-dac_override" : "--nnp", __VA_ARGS__

static void
assert_usable(Screen *screen)
{
	screen_wait_for(screen, "lease open");
	screen_run(screen, "6 * 7");
	screen_wait_in(screen, "Result", "│ 42 ");
	screen_run(screen, "'again'.toUpperCase()");
	screen_wait_in(screen, "Result", "AGAIN");
	screen_press(screen, "Ctrl-Q");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
}

static void
test_full_disk(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	g_free(block_value("1"));
	g_autoptr(Screen) recording = SCREEN(200, 50, "prlimit", "--fsize=0", "reins");
	assert_usable(recording);
	assert_contains(screen_output(recording), "Nothing will be recorded: ");

	g_free(block_value("1"));
	g_autoptr(Screen) unrecorded =
		SCREEN(200, 50, "prlimit", "--fsize=0", "reins", "--no-record");
	screen_type(unrecorded, " ");
	screen_wait_for(unrecorded, "would not survive a crash");
	assert_usable(unrecorded);
}

static void
test_a_file_outlasts_a_failed_write(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *source = SOURCE_TREE "/tests/recording/version-1.reins";
	const char *path = sandbox_write(sandbox, "out/kept", "earlier");
	static const char *const forms[] = { "--js", "--html", "--markdown" };

	for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
		g_autoptr(Outcome) failed = RUN("prlimit", "--fsize=100", "reins", "export",
						forms[i], "--no-screenshots", "-o", path, source);
		g_autoptr(Outcome) left = RUN("grep", "-rh", "", sandbox_path(sandbox, "out"));

		g_assert_cmpint(failed->status, ==, 2);
		assert_contains(failed->err, "File too large");
		g_assert_cmpstr(left->out, ==, "earlier\n");
	}
}

static void
make_home_read_only(Sandbox *sandbox)
{
	g_unsetenv("XDG_CONFIG_HOME");
	g_unsetenv("XDG_STATE_HOME");
	g_unsetenv("XDG_CACHE_HOME");
	g_assert_no_errno(g_chmod(sandbox_path(sandbox, "home"), 0500));
}

static void
test_read_only_home(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	make_home_read_only(sandbox);
	g_autoptr(Screen) screen = SCREEN(200, 50, BOUND("reins"));
	screen_wait_for(screen, "lease open");
	screen_run(screen, "var page = await machine.browser.newtab();"
			   "await page.evaluate({ fn: '() => location.href.toUpperCase()' })");
	screen_wait_in(screen, "Result", "ABOUT:BLANK");
	assert_usable(screen);
	assert_contains(screen_output(screen), "Nothing will be recorded: ");
}

static void
test_no_place_for_a_socket(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	make_home_read_only(sandbox);
	g_autoptr(Outcome) outcome =
		RUN(BOUND("env", "-u", "XDG_RUNTIME_DIR", "reins", "exec", "1"));
	g_assert_cmpint(outcome->status, ==, 3);
	assert_contains(outcome->err, "Permission denied");
	assert_contains(outcome->err, "XDG_RUNTIME_DIR");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/disks/full", test_full_disk);
	g_test_add_func("/disks/a-file-outlasts-a-failed-write",
			test_a_file_outlasts_a_failed_write);
	g_test_add_func("/disks/read-only-home", test_read_only_home);
	g_test_add_func("/disks/no-place-for-a-socket", test_no_place_for_a_socket);
	return g_test_run();
}
