/* However the console ends or pauses, the terminal is left as it was found. */
#include <signal.h>
#include <string.h>

#include "tests/console/console.h"

static void
assert_restored(Screen *screen)
{
	static const char *const modes[][2] = {
		{ "\033[?1049h", "\033[?1049l" }, { "\033[?2004h", "\033[?2004l" },
		{ "\033[?1002h", "\033[?1002l" }, { "\033[?1004h", "\033[?1004l" },
		{ "\033[>4;1m", "\033[>4;0m" },
	};
	const char *output = screen_output(screen);
	const char *hidden = g_strrstr(output, "\033[?25l");
	const tcflag_t cooked = ICANON | ECHO | ISIG;

	for (gsize i = 0; i < G_N_ELEMENTS(modes); i++) {
		g_assert_nonnull(strstr(output, modes[i][0]));
		g_assert_nonnull(strstr(g_strrstr(output, modes[i][0]), modes[i][1]));
	}
	g_assert_true(hidden == NULL || strstr(hidden, "\033[?25h") != NULL);
	g_assert_cmpuint(screen_tty_modes(screen).c_lflag & cooked, ==, cooked);
}

static void
test_quitting(void)
{
	WITH_CONSOLE;

	g_assert_cmpuint(screen_tty_modes(screen).c_lflag & ICANON, ==, 0);
	screen_press(screen, "F6 F1 Ctrl-C Ctrl-Q");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
	assert_restored(screen);
}

/* For these, curses goes by another terminfo entry than the one that libedit looks up. */
static void
test_after_a_prompt(gconstpointer setting)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = SCREEN(80, 24, "env", setting, "reins");

	screen_wait_for(screen, "lease open");
	screen_command(screen, "timeout 5");
	screen_run(screen, "var coloured = 1");
	screen_wait_in(screen, "Variables", "coloured");
	g_assert_cmpint(screen_look_at(screen, screen_find(screen, "var col")).foreground, >, 15);
	screen_press(screen, "Ctrl-Q");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
	assert_restored(screen);
}

static void
test_signal(gconstpointer data)
{
	WITH_CONSOLE;
	const int number = GPOINTER_TO_INT(data);

	screen_press(screen, "F6 Ctrl-X x");
	screen_wait_for_cursor(screen, ":x");
	kill(screen_pid(screen), number);
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 128 + number);
	assert_restored(screen);
}

static void
test_suspending(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen =
		SCREEN(80, 24, "sh", "-mc", "reins; echo stopped; read -r line; fg >/dev/null");

	screen_wait_for(screen, "lease open");
	screen_type(screen, "6 * ");
	screen_press(screen, "Ctrl-Z");
	screen_wait_for(screen, "stopped");
	assert_restored(screen);

	screen_type(screen, "\n");
	screen_wait_for_cursor(screen, "6 * ");
	screen_type(screen, "7\r");
	screen_wait_in(screen, "Result", "│ 42 ");
	screen_press(screen, "Ctrl-Q");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
	assert_restored(screen);
}

int
main(int argc, char **argv)
{
	static const int signals[] = { SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGABRT };

	sandbox_init(&argc, &argv);
	g_test_add_func("/console/leaving/quitting", test_quitting);
	g_test_add_func("/console/leaving/suspending", test_suspending);
	g_test_add_data_func("/console/leaving/after-a-prompt/xterm", "TERM=xterm",
			     test_after_a_prompt);
	g_test_add_data_func("/console/leaving/after-a-prompt/unknown", "TERM=unheard-of",
			     test_after_a_prompt);
	for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
		g_autofree char *path =
			g_strconcat("/console/leaving/signal/", sigabbrev_np(signals[i]), NULL);
		g_test_add_data_func(path, GINT_TO_POINTER(signals[i]), test_signal);
	}
	return g_test_run();
}
