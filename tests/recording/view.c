#include "tests/recording/support.h"
#include "tests/support/screen.h"

static void
test_stepping_and_searching(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen =
		SCREEN(100, 30, "reins", "view", "--graphics", "blocks", FIXTURE);

	screen_wait_for(screen, "block 1 of 5");
	screen_wait_for(screen, "Add up the prices");
	screen_wait_for(screen, "pinned: the value at .total");
	screen_press(screen, "e");
	screen_wait_in(screen, "Result", "Can't find variable");
	screen_press(screen, "Right");
	screen_wait_for(screen, "16×10");
	screen_press(screen, "Right");
	screen_wait_in(screen, "Logs", "Recording paused.");
	screen_press(screen, "End Right");
	screen_wait_for(screen, "There is no later block.");

	screen_type(screen, "/PRICED\r");
	screen_wait_for(screen, "block 1 of 5");
	screen_type(screen, "/3 and\r");
	screen_wait_for(screen, "block 5 of 5");

	const ScreenPlace failure = screen_find(screen, "✗");
	screen_click(screen, 0, failure.row, failure.column);
	screen_wait_for(screen, "block 2 of 5");
	screen_press(screen, "q");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
}

/* Its idle time is a minute, which is longer than any wait here. */
static void
test_playing_caps_idle_time(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = SCREEN(80, 24, "reins", "view", "--idle", "0.2", FIXTURE);

	screen_wait_for(screen, "block 1 of 5");
	screen_press(screen, "+ Space");
	screen_wait_for(screen, "playing 2×");
	screen_wait_for(screen, "block 5 of 5");
	screen_wait_for(screen, "paused");
}

static void
test_editing_makes_a_new_file(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autofree char *original = contents_of(FIXTURE);
	const char *path = sandbox_write(sandbox, "a.reins", original);
	const char *copy = sandbox_path(sandbox, "b.reins");
	g_autoptr(Screen) screen = SCREEN(100, 30, "reins", "view", path);

	screen_wait_for(screen, "block 1 of 5");
	screen_press(screen, "Right d");
	screen_wait_for(screen, "dropped");
	screen_press(screen, "End p");
	screen_type(screen, "aBoth");
	screen_press(screen, "Enter q");
	screen_wait_for(screen, "not saved");
	screen_type(screen, "nw");
	screen_paste(screen, copy);
	screen_press(screen, "Enter");
	screen_wait_for(screen, "Saved 4 blocks");

	g_autofree char *after = contents_of(path);
	g_autoptr(ReinsIndex) saved = reins_recording_open(copy, NULL);
	g_autoptr(ReinsBlock) last = reins_recording_block(saved, 4, NULL);
	g_autoptr(GBytes) screenshot = reins_recording_screenshot(saved, 2);
	g_assert_cmpstr(after, ==, original);
	g_assert_cmpstr(last->note, ==, "Both");
	g_assert_cmpstr(reins_json_string(last->pins->child, "value", ""), ==, "3 and 4");
	g_assert_nonnull(screenshot);
	g_assert_cmpuint(saved->events->len, ==, 4);
}

static void
test_nothing_runs(void)
{
	static const char *const lines[] = { "run",     "!true", "recall", "rerun",
					     "capture", "edit",  "put a" };
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = SCREEN(80, 24, "reins", "view", FIXTURE);

	screen_wait_for(screen, "block 1 of 5");
	screen_press(screen, "F5 Enter F2 F4 F9 Alt-5 Enter Alt-2 Enter Alt-3 Enter Alt-1");
	for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
		g_auto(GStrv) words = g_strsplit(lines[i], " ", 2);
		g_autofree char *refusal = g_strdup_printf("There is no command \"%s\"", words[0]);

		screen_command(screen, lines[i]);
		screen_wait_for(screen, refusal);
	}
	g_assert_false(g_file_test(sandbox_path(sandbox, "run/reins"), G_FILE_TEST_EXISTS));
}

static void
test_odd_files(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) empty =
		SCREEN(80, 24, "reins", "view", sandbox_write(sandbox, "empty", ""));

	screen_wait_for(empty, "q quit");
	screen_press(empty, "Space Right End e n p d a");
	screen_type(empty, "\x03"
			   "q");
	g_assert_cmpint(screen_wait_for_exit(empty), ==, 0);

	const char *path = sandbox_write(
		sandbox, "odd",
		"{\"type\":\"recording\",\"version\":1}\n"
		"{\"type\":\"code\",\"block\":1,\"time\":1,\"code\":\"'\\u001b]0;title\\u0007'\"}\n"
		"{\"type\":\"note\",\"block\":1,\"time\":1,\"note\":\"\\u001b[2Jnote\"}\n"
		"{\"type\":\"code\",\"block\":2,\"time\":1,\"code\":oops}\n");
	g_autoptr(Screen) odd = SCREEN(100, 30, "reins", "view", path);
	screen_wait_for(odd, "\\x1b[2Jnote");
	screen_wait_in(odd, "Result", "no result");
	screen_press(odd, "Right");
	screen_wait_in(odd, "Result", "odd:4:");
	assert_lacks(screen_output(odd), "\x1b]0;title");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/view/stepping", test_stepping_and_searching);
	g_test_add_func("/view/playing", test_playing_caps_idle_time);
	g_test_add_func("/view/editing", test_editing_makes_a_new_file);
	g_test_add_func("/view/nothing-runs", test_nothing_runs);
	g_test_add_func("/view/odd-files", test_odd_files);
	return g_test_run();
}
