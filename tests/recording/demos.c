#include <signal.h>
#include <string.h>

#include "tests/recording/support.h"
#include "tests/support/screen.h"
#include "tests/support/sshd.h"

#define VIEWERS 20
#define SCRIPT                                                                                     \
	"\xef\xbb\xbf// A heading that is no block.\r\n"                                           \
	"// %% First, a sum\r\nvar sum = 40 + 2; sum\r\n"                                          \
	"// %%\r\n`one\r\n// %% is text here`.length\r\n"                                          \
	"//%% Last\r\nsum * 2\r\n"

static void
show_next(Screen *screen, const char *result)
{
	screen_press(screen, "Space Enter");
	screen_wait_in(screen, "Result", result);
}

static void
test_presenting_a_script(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = SCREEN(100, 30, "reins", "present", "--keys",
					  sandbox_write(sandbox, "demo.js", SCRIPT));

	screen_wait_for(screen, "Space types the next block, and Enter runs it.");
	screen_press(screen, "Space");
	screen_wait_for(screen, "First, a sum");
	screen_wait_for_cursor(screen, "40 + 2; sum");
	assert_lacks(screen_pane_text(screen, "Result"), "42");
	screen_press(screen, "Enter");
	screen_wait_in(screen, "Result", "42");
	screen_wait_for(screen, " Enter ");

	screen_press(screen, "Space Ctrl-C");
	screen_type(screen, "sum = 50\r");
	screen_wait_in(screen, "Result", "50");
	show_next(screen, "22");
	show_next(screen, "100");
	screen_wait_for(screen, "3 of 3");
	screen_press(screen, "Space");
	screen_wait_for(screen, "That was the last block.");
	screen_press(screen, "Alt-J Enter x Enter");
	screen_wait_in(screen, "Result", "42");
}

static void
test_the_rehearsal_stands_in(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen =
		SCREEN(100, 30, "reins", "present", "--graphics", "blocks", FIXTURE);
	g_autoptr(Screen) viewer = SCREEN(100, 30, "reins", "watch");

	screen_wait_for(screen, "lease open");
	screen_wait_for(screen, "Space next  Alt-V rehearsed");
	show_next(screen, "total");
	g_autoptr(Outcome) closed = RUN("reins", "close");
	screen_press(screen, "Space Enter");
	screen_wait_for(screen, "lease lost");
	screen_press(screen, "Alt-V");
	screen_wait_for(screen, "16×10");
	screen_press(screen, "Space Alt-V");
	screen_wait_in(screen, "Result", "3 and 4");
	screen_wait_for(screen, "RECORDED, NOT LIVE");
	screen_wait_in(viewer, "Result", "3 and 4");
	screen_wait_for(viewer, "RECORDED, NOT LIVE");
}

static void
test_the_tour(void)
{
	static const char *const results[] = {
		"Linux",    "No value", "[Rider]", "No value", "Comet is saddled for Robin.",
		"No value", "xterm"
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "tour.reins");
	g_autoptr(Screen) screen = SCREEN(120, 36, "reins", "present", "--record", path,
					  SOURCE_TREE "/examples/tour.js");

	screen_wait_for(screen, "lease open");
	screen_wait_for(screen, "Space next  F5 run");
	for (gsize i = 0; i < G_N_ELEMENTS(results); i++) {
		g_autofree char *title = g_strdup_printf("Result block %zu ✓", i + 1);

		screen_press(screen, "Space Enter");
		screen_wait_for(screen, title);
		screen_wait_in(screen, "Result", results[i]);
	}

	g_autoptr(Screen) again = SCREEN(120, 36, "reins", "present", "--rehearsal", path);
	screen_wait_for(again, "lease open");
	screen_press(again, "Alt-J Down Down Down Down Enter Alt-V");
	screen_wait_in(again, "Result", results[4]);
}

static void
test_watching_the_running_session(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) viewer = SCREEN(80, 24, "reins", "watch");

	screen_wait_for(viewer, "Waiting for the session");
	g_autoptr(Screen) screen = SCREEN(100, 30, "reins");
	screen_wait_for(screen, "lease open");
	screen_type(screen, "'fir' + ");
	screen_wait_in(viewer, "Code", "'fir' +");
	screen_type(screen, "'st'\r");
	screen_wait_in(viewer, "Result", "first");

	screen_press(viewer, "Left");
	screen_wait_for(viewer, "looking back");
	screen_run(screen, "await wait({ waitTime: 100 })");
	screen_press(viewer, "Esc");
	screen_wait_for(viewer, "Code running");
	screen_press(screen, "Ctrl-C");
	screen_wait_for(viewer, "interrupted");

	screen_press(screen, "Alt-K");
	screen_wait_for(viewer, "paused by the presenter");
	screen_type(screen, "'private'");
	screen_wait_in(screen, "Code", "private");
	screen_press(screen, "Enter");
	screen_wait_in(screen, "Result", "private");
	screen_press(screen, "Ctrl-Q");
	screen_wait_for(viewer, "the session has ended");
	assert_lacks(screen_output(viewer), "private");
}

static Screen *
join_audience(int columns, int rows, const char *request)
{
	if (sshd_makes_ptys())
		return SCREEN(columns, rows, "ssh", "-t", SSHD_HOST, request);
	return SCREEN(80, 24, "sh", "-c", "stty raw -echo; exec ssh -T \"$@\"", "sh", SSHD_HOST,
		      request);
}

/* What docs/demos.md tells a presenter to write, for @path and the test's key. */
static char *
documented_line(const char *path, const char *key)
{
	g_autofree char *page = contents_of(SOURCE_TREE "/docs/demos.md");
	const char *start = strstr(page, "restrict,");
	GString *line = g_string_new_len(start, strstr(start, "ssh-ed25519") - start);

	g_assert_cmpuint(g_string_replace(line, "/home/ada/demo.reins", path, 0), ==, 1);
	return g_string_free(g_string_append(line, key), FALSE);
}

static void
assert_confined(Screen *viewer, Sandbox *sandbox)
{
	static const char *const names[] = { "run",  "!id",     "edit",         "open", "save-as",
					     "note", "suspend", "save-picture", "stop", "pause" };

	screen_press(viewer, "Ctrl-Z Ctrl-\\ F5");
	for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
		g_autofree char *refusal = g_strdup_printf("There is no command \"%s\"", names[i]);

		screen_command(viewer, names[i]);
		screen_wait_for(viewer, refusal);
	}
	screen_command(viewer, "theme /dev/null");
	screen_wait_for(viewer, "There is no such theme.");

	/* Neither libedit's own prompt nor the account's vi keys are in reach. */
	screen_press(viewer, "Ctrl-X Alt-X");
	screen_type(viewer, "plain\r");
	screen_wait_for(viewer, "There is no command \"plain\"");
	screen_press(viewer, "Ctrl-X");
	screen_wait_for(viewer, "Tab lists the commands");
	screen_press(viewer, "Esc");
	screen_wait_until_gone(viewer, "Tab lists the commands");

	g_autoptr(Outcome) written =
		RUN("find", sandbox_path(sandbox, "far"), "-type", "f", "!", "-name", ".editrc");
	g_assert_cmpstr(written->out, ==, "");
}

static void
test_an_audience_through_sshd(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);
	const char *path = sandbox_path(sandbox, "demo.reins");
	g_autofree char *line = documented_line(path, sshd_public_key(sshd));
	g_autoptr(GPtrArray) viewers = g_ptr_array_new_with_free_func((GDestroyNotify)screen_free);

	sshd_authorize_on_pty(sshd, line);
	sandbox_write(sandbox, "far/home/.editrc", "bind -v\n");
	for (int i = 0; i < VIEWERS - 1; i++)
		g_ptr_array_add(viewers, join_audience(70 + i, 24 + i, NULL));
	for (guint i = 0; i < viewers->len; i++)
		screen_wait_for(viewers->pdata[i], "Waiting for the session");
	kill(screen_pid(viewers->pdata[0]), SIGSTOP);

	g_autoptr(Screen) screen = SCREEN(100, 30, "reins", "present", "--record", path,
					  sandbox_write(sandbox, "demo.js", SCRIPT));
	screen_wait_for(screen, "lease open");
	show_next(screen, "42");
	show_next(screen, "22");
	screen_type(screen, "'a draft");
	g_ptr_array_add(viewers, join_audience(80, 24, "echo asked for a shell"));
	for (guint i = 1; i <= viewers->len; i++) {
		Screen *viewer = viewers->pdata[i % VIEWERS];

		kill(screen_pid(viewer), SIGCONT);
		screen_wait_in(viewer, "Result", "22");
		screen_wait_in(viewer, "Code", "'a draft");
	}

	Screen *late = viewers->pdata[VIEWERS - 1];
	screen_press(late, "Home");
	screen_wait_in(late, "Result", "42");
	screen_wait_for(late, "First, a sum");
	assert_confined(late, sandbox);
	screen_press(late, "q");
	g_assert_cmpint(screen_wait_for_exit(late), ==, 0);
	assert_lacks(screen_output(late), "asked for a shell");
}

static void
test_a_secret_in_a_command_being_typed(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = SCREEN(80, 24, "env", "REINS_SECRET_KEY=hunter22", "reins");
	g_autoptr(Screen) viewer = SCREEN(80, 24, "reins", "watch");

	screen_wait_for(screen, "lease open");
	screen_paste(screen, "!login hunter22 now");
	screen_wait_in(viewer, "Code", " now");
	assert_contains(screen_text(viewer), "!login <secret KEY> now");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/demos/script", test_presenting_a_script);
	g_test_add_func("/demos/rehearsal", test_the_rehearsal_stands_in);
	g_test_add_func("/demos/tour", test_the_tour);
	g_test_add_func("/demos/watching", test_watching_the_running_session);
	g_test_add_func("/demos/audience", test_an_audience_through_sshd);
	g_test_add_func("/demos/secret-in-a-command", test_a_secret_in_a_command_being_typed);
	return g_test_run();
}
