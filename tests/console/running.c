/* Blocks and the lease, through the console, on the real local computer. */
#include <signal.h>

#include "tests/console/console.h"

static void
test_first_screen(Screen *screen)
{
	screen_wait_for_match(screen, "welcome");
	screen_press(screen, "Tab");
	screen_wait_in(screen, "Code", "machine.browser.newtab(");
	screen_press(screen, "Tab Tab Tab Enter");
	screen_wait_in(screen, "Result", "Linux");
}

static void
test_four_panes(Screen *screen)
{
	screen_type(screen, "var answer = 6 * 7; console.log('sum', 1 + 1); ({ answer })\r");
	screen_wait_in(screen, "Result", "answer: 42");
	screen_wait_in(screen, "Logs", "sum 2");
	screen_wait_in(screen, "Variables", "+ answer number 42");

	screen_type(screen, "answer += 1");
	screen_wait_in(screen, "Code", "answer += 1");
	screen_press(screen, "F5");
	screen_wait_in(screen, "Result", "│ 43 ");
	screen_wait_in(screen, "Variables", "~ answer number 43");
	screen_wait_for_match(screen, "blocks");
}

static void
test_interrupt(void)
{
	WITH_CONSOLE;

	screen_run(screen, "var kept = 'still here'");
	screen_wait_in(screen, "Result", "block 1");
	screen_run(screen, "while (true) {}");
	screen_run(screen, "kept = 'queued'");
	screen_wait_for(screen, "running");
	screen_wait_for(screen, "1 queued");
	screen_press(screen, "Ctrl-C");
	screen_wait_in(screen, "Result", "✗ interrupted");

	screen_run(screen, "kept");
	screen_wait_in(screen, "Result", "still here");
	screen_press(screen, "Up Up");
	screen_wait_in(screen, "Code", "kept = 'queued'");
}

static void
test_interrupt_when_idle(void)
{
	WITH_CONSOLE;

	screen_type(screen, "1 + 2");
	screen_press(screen, "Ctrl-C");
	screen_wait_for(screen, "Cleared");
	screen_press(screen, "Ctrl-C");
	screen_wait_for(screen, "No block is running");
	screen_press(screen, "Ctrl-_ Enter");
	screen_wait_in(screen, "Result", "│ 3 ");
}

static char *
next_heartbeat(Screen *screen, const char *last)
{
	if (last != NULL)
		screen_wait_until_gone(screen, last);
	screen_wait_for(screen, "heartbeat ");
	return g_strndup(strstr(screen_text(screen), "heartbeat "), strlen("heartbeat 12:00:00"));
}

static void
test_heartbeats(void)
{
	const gint64 idle_us = 2 * G_USEC_PER_SEC;
	g_autoptr(Sandbox) sandbox = sandbox_new();
	sandbox_settings(sandbox, "[computer]\nidle = 2\n");
	g_autoptr(Screen) screen = console_start(80, 24);
	g_autofree char *beat = NULL;

	screen_run(screen, "var kept = 'alive'; 0");
	screen_wait_in(screen, "Result", "block 1");
	for (const gint64 start = g_get_monotonic_time();
	     g_get_monotonic_time() - start < 3 * idle_us;) {
		g_autofree char *last = beat;
		beat = next_heartbeat(screen, last);
	}
	screen_run(screen, "kept");
	screen_wait_in(screen, "Result", "alive");
	assert_contains(screen_pane_text(screen, "Result"), "block 2");
}

static char *
type_of_kept(void)
{
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "typeof kept");
	return g_strchomp(g_steal_pointer(&outcome->out));
}

static void
test_close(void)
{
	WITH_CONSOLE;

	screen_run(screen, "var kept = 1; await wait({ waitTime: 100 })");
	screen_wait_for(screen, "running");
	screen_press(screen, "Ctrl-Q");
	screen_wait_for(screen, "Stop it and close? [y/N]");
	screen_press(screen, "Enter");
	screen_wait_for(screen, "F1 help");
	assert_contains(screen_text(screen), "running");

	screen_press(screen, "Ctrl-Q y");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
	g_autofree char *type = type_of_kept();
	g_assert_cmpstr(type, ==, "undefined");
}

static void
test_detach(void)
{
	WITH_CONSOLE;

	screen_run(screen, "var kept = 1");
	screen_wait_in(screen, "Result", "block 1");
	screen_type(screen, ":detach\r");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
	assert_contains(screen_text(screen), "The lease stays open");

	g_autoptr(Screen) again = console_start(80, 24);
	screen_wait_in(again, "Variables", "kept number 1");
	screen_wait_for(again, "as you left them");
}

static void
test_dropped_terminal(void)
{
	WITH_CONSOLE;

	screen_run(screen, "var kept = 1");
	screen_wait_in(screen, "Result", "block 1");
	screen_hang_up(screen);
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 128 + SIGHUP);
	g_autofree char *type = type_of_kept();
	g_assert_cmpstr(type, ==, "number");
}

static void
test_lost_lease(void)
{
	WITH_CONSOLE;

	outcome_free(RUN("reins", "close"));
	screen_run(screen, "1 + 1");
	screen_wait_for(screen, "lease lost");
	screen_run(screen, "2 + 2");
	screen_wait_for(screen, "F9 opens a lease");
	screen_wait_in(screen, "Code", "2 + 2");

	screen_press(screen, "F9");
	screen_wait_for(screen, "lease open");
	screen_press(screen, "F5");
	screen_wait_in(screen, "Result", "│ 4 ");
}

static void
test_forgotten_terminal(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	sandbox_settings(sandbox, "[console]\nrelease-after = 2\n");
	g_autoptr(Screen) screen = console_start(80, 24);

	screen_wait_for(screen, "Releasing the computer in");
	screen_wait_for_output(screen, "\a");
	screen_wait_for(screen, "lease closed");
}

static void
test_timeout(void)
{
	WITH_CONSOLE;

	screen_command(screen, "timeout 900");
	screen_wait_for(screen, "from 1 to 300");
	screen_command(screen, "timeout 1");
	screen_wait_for(screen, "may run for 1 s");
	screen_run(screen, "for (;;) {}");
	screen_wait_in(screen, "Result", "✗ timeout");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	console_add_test("/console/running/first-screen", test_first_screen);
	console_add_test("/console/running/four-panes", test_four_panes);
	g_test_add_func("/console/running/interrupt", test_interrupt);
	g_test_add_func("/console/running/interrupt-when-idle", test_interrupt_when_idle);
	g_test_add_func("/console/running/heartbeats", test_heartbeats);
	g_test_add_func("/console/running/close", test_close);
	g_test_add_func("/console/running/detach", test_detach);
	g_test_add_func("/console/running/dropped-terminal", test_dropped_terminal);
	g_test_add_func("/console/running/lost-lease", test_lost_lease);
	g_test_add_func("/console/running/forgotten-terminal", test_forgotten_terminal);
	g_test_add_func("/console/running/timeout", test_timeout);
	return g_test_run();
}
