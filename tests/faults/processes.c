/* Whatever is killed or stopped, the console says so and goes on, and nothing is left behind. */
#include <signal.h>
#include <unistd.h>

#include "recording/reader.h"
#include "tests/console/console.h"
#include "tests/faults/family.h"
#include "tests/support/scripted.h"
#include "tests/support/sshd.h"

#define ANY "."
#define OPEN_PAGE                                                                                  \
	"var page = await machine.browser.newtab();"                                               \
	"await page.goto({ url: 'data:text/html,<title>Al%69ve</title>' });"
#define READ_PAGE "await page.evaluate({ fn: '() => document.title' })"
#define HANG_IN_PAGE "await page.evaluate({ fn: '() => new Promise(() => {})' })"
#define LIVE_LONG "await wait({ waitTime: 100 })"

/* Returns once @code is running. */
static void
start_block(Screen *screen, Sandbox *sandbox, const char *code)
{
	const char *mark = sandbox_path(sandbox, "begun");
	g_autofree char *marked =
		g_strdup_printf("await machine.exec({ command: 'touch %s' }); %s", mark, code);

	screen_run(screen, marked);
	wait_for_file(mark);
	unlink(mark);
}

static void
quit_and_outlive_all(Screen *screen)
{
	screen_press(screen, "Ctrl-Q");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
	family_outlive(family_find(ANY));
}

static void
test_the_computers_programs(void)
{
	static const struct {
		const char *name;
		const char *dependants;
		const char *message;
	} victims[] = {
		{ "^chromium", "^chrom", "the browser has stopped" },
		{ "^Xvfb", "^(?!reins)", "the browser has stopped" },
		{ "^reins-engine", "^reins-engine", "REPL was restarted" },
		{ "^reins-computer", "^(?!reins$)", "broke before its answer came" },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = console_start(200, 50);

	screen_run(screen, OPEN_PAGE READ_PAGE);
	screen_wait_in(screen, "Result", "Alive");
	for (gsize i = 0; i < G_N_ELEMENTS(victims); i++) {
		GArray *dependants = family_find(victims[i].dependants);

		start_block(screen, sandbox, HANG_IN_PAGE);
		family_signal(victims[i].name, SIGKILL);
		screen_wait_in(screen, "Result", victims[i].message);
		if (i == G_N_ELEMENTS(victims) - 1) {
			screen_wait_for(screen, "lease lost");
			screen_press(screen, "F9");
			screen_wait_for(screen, "lease open");
		}
		screen_run(screen, OPEN_PAGE READ_PAGE);
		screen_wait_in(screen, "Result", "Alive");
		family_outlive(dependants);
	}
	quit_and_outlive_all(screen);
}

static void
test_ssh(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);
	g_autoptr(Screen) screen = SCREEN(200, 50, "reins", "--ssh", SSHD_HOST);

	screen_wait_for(screen, "lease open");
	start_block(screen, sandbox, "var kept = 6; " LIVE_LONG);

	GArray *clients = family_find("^ssh$");
	for (guint i = 0; i < clients->len; i++)
		kill(g_array_index(clients, int, i), SIGKILL);
	family_outlive(clients);
	screen_wait_in(screen, "Result", "broke before its answer came");
	screen_run(screen, "kept * 7");
	screen_wait_in(screen, "Result", "│ 42 ");

	/* The shared login stays for a while on purpose. */
	screen_press(screen, "Ctrl-Q");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
	sshd_drop_links(sshd);
	family_outlive(family_find(ANY));
}

/* With setsid it is no controlling terminal, so that no SIGHUP tells of its end. */
static void
test_the_terminal_silently(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = SCREEN(80, 24, "setsid", "--wait", "reins");

	screen_wait_for(screen, "lease open");
	screen_hang_up(screen);
	family_outlive(family_find("^reins$"));
}

static void
test_the_terminal(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "cut.reins");
	g_autoptr(Screen) screen =
		SCREEN(80, 24, "env", "REINS_SECRET_PIN=271828", "reins", "--record", path);

	screen_wait_for(screen, "lease open");
	start_block(screen, sandbox, "var kept = secret('PIN'); " LIVE_LONG);
	screen_hang_up(screen);
	family_outlive(family_find("^reins$"));

	g_autoptr(ReinsIndex) recording = reins_recording_open(path, NULL);
	g_autoptr(ReinsBlock) block = reins_recording_block(recording, 1, NULL);
	g_assert_cmpint(block->state, ==, REINS_BLOCK_UNKNOWN);

	g_autoptr(Screen) again = SCREEN(120, 24, "reins", "--record", path);
	screen_wait_for(again, "still running");
	screen_run(again, "'unrun'");
	screen_wait_for(again, "1 queued");
	screen_press(again, "Ctrl-C");
	screen_wait_for(again, "were not run");
	screen_run(again, "kept");
	screen_wait_in(again, "Result", "<secret PIN>");
	assert_lacks(screen_output(again), "271828");
	quit_and_outlive_all(again);
}

static void
test_stopped_until_the_lease_has_ended(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	sandbox_settings(sandbox, "[computer]\nidle = 2\n");
	g_autoptr(Screen) screen = console_start(160, 50);

	start_block(screen, sandbox, "await wait({ waitTime: 0.2 }); 6 * 7");
	kill(screen_pid(screen), SIGSTOP);
	family_outlive(family_find("^reins-"));
	kill(screen_pid(screen), SIGCONT);

	screen_wait_in(screen, "Result", "│ 42 ");
	screen_wait_for(screen, "no block ran for too long");
	screen_press(screen, "F9");
	screen_wait_for(screen, "lease open");
	quit_and_outlive_all(screen);
}

static void
test_starting_together(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) one = SCREEN(80, 24, "reins");
	g_autoptr(Screen) other = SCREEN(80, 24, "reins");
	GSubprocess *commands[6];

	for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
		commands[i] = START("reins", "exec", "var count = (globalThis.count ?? 0) + 1");
	screen_wait_for(one, "lease open");
	screen_wait_for(other, "lease open");
	for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
		g_autoptr(GSubprocess) command = commands[i];
		g_autoptr(Outcome) outcome = program_finish(command, "");
		g_assert_cmpstr(outcome->err, ==, "");
	}

	screen_run(one, "++count");
	screen_wait_in(one, "Result", "│ 7 ");
	screen_run(other, "count * 6");
	screen_wait_in(other, "Result", "│ 42 ");
	g_assert_cmpuint(family_count("^reins-computer"), ==, 1);

	g_autoptr(Outcome) files = RUN("find", sandbox_path(sandbox, "state/reins/recordings"),
				       "-name", "*.reins", "-printf", ".");
	g_assert_cmpstr(files->out, ==, "..");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	family_adopt_orphans();
	g_test_add_func("/processes/killing/the-computers-programs", test_the_computers_programs);
	g_test_add_func("/processes/killing/ssh", test_ssh);
	g_test_add_func("/processes/killing/the-terminal", test_the_terminal);
	g_test_add_func("/processes/killing/the-terminal-silently", test_the_terminal_silently);
	g_test_add_func("/processes/stopped-until-the-lease-has-ended",
			test_stopped_until_the_lease_has_ended);
	g_test_add_func("/processes/starting-together", test_starting_together);
	return g_test_run();
}
