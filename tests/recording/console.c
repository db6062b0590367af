/* The live console's side of a recording. */
#include "tests/console/console.h"

#include <string.h>

#include "recording/pins.h"
#include "tests/recording/support.h"

static Screen *
start_recording_to(const char *path)
{
	Screen *screen = SCREEN(100, 30, "reins", "--record", path);

	screen_wait_for(screen, "lease open");
	return screen;
}

static void
run(Screen *screen, const char *code, const char *result)
{
	screen_run(screen, code);
	screen_wait_in(screen, "Result", result);
}

static void
leave(Screen *screen)
{
	screen_press(screen, "Ctrl-Q");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
}

static void
assert_query(const char *path, const char *query, const char *expected)
{
	g_autoptr(Outcome) outcome = RUN("jq", "-cs", query, path);
	g_assert_cmpstr(g_strchomp(outcome->out), ==, expected);
}

static void
test_it_records_unless_told_not_to(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) idle = console_start(80, 24);
	leave(idle);

	g_autoptr(Screen) unrecorded = SCREEN(80, 24, "reins", "--no-record");
	run(unrecorded, "6 * 7", "42");
	run(unrecorded, "6 * 8", "48");
	screen_press(unrecorded, "F7 F7");
	screen_wait_in(unrecorded, "Result", "42");
	leave(unrecorded);

	g_autoptr(Screen) screen = console_start(80, 24);
	run(screen, "6 * 9", "54");
	leave(screen);
	assert_contains(screen_output(screen), "Recorded in ");

	g_autoptr(Outcome) listed = RUN("reins", "recordings", "--json");
	g_autoptr(cJSON) only = reins_json_parse(listed->out, listed->out_length, NULL);
	assert_query(reins_json_string(only, "path", ""),
		     "map(.code // .response.result // .event)",
		     "[null,\"opened\",\"6 * 9\",54,\"closed\"]");
}

static void
test_pause_notes_and_pins(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "a.reins");
	g_autoptr(Screen) screen = start_recording_to(path);

	screen_press(screen, "Alt-K");
	screen_wait_for(screen, "PAUSED");
	run(screen, "'un' + 'seen'", "unseen");
	screen_command(screen, "note not for the file");
	screen_press(screen, "Alt-K");
	screen_wait_until_gone(screen, "PAUSED");

	run(screen, "({ total: 7, lines: 'first\\nsecond' })", "second");
	screen_command(screen, "note The bill");
	screen_press(screen, "Alt-2 p Down Down Down p");
	screen_wait_for(screen, "Pinned the line \"second\".");
	screen_press(screen, "Alt-3 p");
	screen_wait_for(screen, "This block took no screenshot.");
	screen_press(screen, "Esc");
	screen_wait_until_gone(screen, "no screenshot");
	run(screen, "await machine.pageContent(); 'sh' + 'ot'", "shot");
	screen_command(screen, "pin 5");
	screen_wait_for(screen, "Pinned the picture, within 5%.");
	screen_command(screen, "block 1");
	screen_wait_in(screen, "Result", "unseen");
	leave(screen);

	assert_query(path, "map(.note // empty)", "[\"The bill\"]");
	assert_query(path, "map(.pins // empty | map(.path // .line // .tolerance))",
		     "[[[\"total\"]],[[\"total\"],\"second\"],[0.05]]");
	assert_nowhere(path, "seen");
}

static void
test_a_full_disk_is_told_and_the_console_goes_on(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Outcome) opened = RUN("reins", "exec", "0");
	g_autoptr(Screen) screen = SCREEN(100, 30, "prlimit", "--fsize=3000", "reins");

	run(screen, "'x'.repeat(5000)", "xxxxxxxxxx");
	screen_wait_for(screen, "NOT RECORDED");
	screen_wait_for(screen, "File too large");
	run(screen, "6 * 7", "42");
	screen_wait_until_gone(screen, "NOT RECORDED");
	screen_press(screen, "F7 F7");
	screen_wait_in(screen, "Result", "xxxxxxxxxx");
}

static void
test_a_disk_that_is_full_from_the_start(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Outcome) opened = RUN("reins", "exec", "0");
	g_autoptr(Screen) screen = SCREEN(100, 30, "prlimit", "--fsize=0", "reins");

	screen_wait_for(screen, "NOT RECORDED");
	run(screen, "6 * 7", "42");
}

static void
test_exec_asks_unseen(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen =
		SCREEN(80, 24, "reins", "exec", "secret('KEY').length + ' long'");

	screen_wait_for(screen, "Value of the secret KEY:");
	screen_type(screen, "Zq7xK\r");
	screen_wait_for(screen, "5 long");
	assert_lacks(screen_output(screen), "Zq7xK");

	g_autoptr(Screen) given_up = SCREEN(80, 24, "reins", "exec", "secret('KEY')");
	screen_wait_for(given_up, "Value of the secret KEY:");
	screen_press(given_up, "Z q Ctrl-C");
	g_assert_cmpint(screen_wait_for_exit(given_up), ==, 128 + SIGINT);
	g_assert_true(screen_tty_modes(given_up).c_lflag & ECHO);
}

static void
test_secrets_stay_out_of_every_file(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *state = sandbox_path(sandbox, "state");
	g_autoptr(Screen) screen = console_start(120, 36);

	screen_run(screen, "var key = secret('KEY'); key + key.length");
	screen_wait_for(screen, "Value of the secret KEY:");
	screen_type(screen, "Zq7xK-1\r");
	screen_wait_in(screen, "Result", "<secret KEY>7");
	screen_command(screen, "secret LOCK");
	screen_wait_for(screen, "No secret of that name");
	screen_command(screen, "secret KEY");
	screen_wait_for(screen, "Value of the secret KEY:");
	screen_type(screen, "Zq7xK-345\r");
	run(screen, "key + secret('KEY').length", "<secret KEY>9");
	assert_lacks(screen_output(screen), "Zq7xK");

	run(screen,
	    "var tab = await machine.browser.newtab('data:text/html,<input type=password "
	    "title=Code>');"
	    "(await tab.snapshot()).snapshot",
	    "[password]");
	screen_press(screen, "Alt-2 Enter");
	screen_wait_for_cursor(screen, "Password: ");
	screen_press(screen, "Enter");
	screen_wait_in(screen, "Code", "secret(\"CODE\") })");
	screen_press(screen, "Ctrl-C");

	g_autofree char *ref = ref_after(screen_pane_text(screen, "Result"), "textbox");
	g_autofree char *typing =
		g_strdup_printf("await tab.type({ ref: '%s', text: 'Zq7xK-2", ref);
	screen_paste(screen, typing);
	screen_wait_for(screen, "Zq7xK-2");
	screen_type(screen, "2");
	screen_wait_for(screen, "Zq7xK-22");
	assert_nowhere(state, "Zq7xK");

	screen_type(screen, "' }); 'ty' + 'ped'\r");
	screen_wait_in(screen, "Result", "typed");
	run(screen, "await tab.evaluate({ fn: () => document.body.firstChild.value })",
	    "<secret CODE>");
	screen_press(screen, "Up Up Up");
	screen_wait_in(screen, "Code", "secret(\"CODE\")");
	assert_nowhere(state, "Zq7xK");
}

#define LOGIN_PAGE                                                                                 \
	"<input aria-label=User autofocus><input aria-label=PIN type=password "                    \
	"onkeydown=\"if (event.key == 'Enter') document.title = value.length + value\">"

static void
drive(Screen *screen, const char *keys, const char *expected)
{
	screen_press(screen, keys);
	screen_wait_for(screen, expected);
}

static void
test_a_password_typed_while_driving(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = console_start(160, 40);
	g_autofree char *opening = g_strdup_printf(
		"var tab = await machine.browser.newtab('file://%s'); 'op' + 'ened'",
		sandbox_write(sandbox, "login.html", LOGIN_PAGE));

	run(screen, opening, "opened");
	drive(screen, "F4", "Keys are recorded, except in");
	drive(screen, "a d a Tab Z q 7 x K", "The password is sent");
	drive(screen, "Ctrl-L w w w", "2 await machine.press");
	screen_wait_in(screen, "Code", "3 await machine.type({ text: secret(\"PIN\") })");
	screen_wait_in(screen, "Code", "5 await machine.type({ text: \"www\" })");
	drive(screen, "F4", "as a script");
	screen_press(screen, "Ctrl-C");

	/* With pauses, a slip, and no wait for the last blocks. */
	run(screen,
	    "await tab.reload(); await machine.click({ x: 600, y: 600 });"
	    "await tab.click({ ref: (await tab.find('PIN')).ref }); 'ag' + 'ain'",
	    "again");
	drive(screen, "F4 Y", "The password is sent");
	drive(screen, "p 8 ! Backspace w J Enter F4", "2 await machine.press");
	screen_wait_in(screen, "Code", "1 await machine.type({ text: secret(\"PIN_2\") })");
	assert_nowhere(sandbox_path(sandbox, "state"), "Zq7xK");
	assert_nowhere(sandbox_path(sandbox, "state"), "p8wJ");
	screen_press(screen, "Ctrl-C");
	run(screen,
	    "while (!(await tab.evaluate({ fn: () => document.title }))) ;"
	    "await tab.evaluate({ fn: () => document.title })",
	    "5<secret PIN_2>");
}

static void
test_rerun_after_a_lost_lease(void)
{
	WITH_CONSOLE;

	run(screen, "var a = 20; 'one'", "one");
	run(screen, "var skipped = 0; 'two'", "two");
	run(screen, "var b = a + 22; b", "42");
	g_autoptr(Outcome) closed = RUN("reins", "close");
	screen_run(screen, "b");
	screen_wait_for(screen, "lease lost");
	screen_press(screen, "F9");
	screen_wait_for(screen, "Alt-G runs earlier blocks again");

	screen_press(screen, "Alt-G Enter Down Enter Down");
	screen_wait_for(screen, "[x]   3");
	screen_press(screen, "Enter");
	screen_wait_in(screen, "Result", "42");
	run(screen, "typeof skipped + b", "undefined42");
}

static void
test_driving_keeps_its_pace(void)
{
	WITH_CONSOLE;

	run(screen, "var began = Date.now(); 'o' + 'ne'", "one");
	drive(screen, "F4 Tab", "1 await machine.press");
	outcome_free(RUN("reins", "exec", "await wait({ waitTime: 0.4 })"));
	drive(screen, "Tab", "2 await machine.press");
	screen_wait_in(screen, "Code", "}); await wait({ waitTime: ");
	drive(screen, "F4", "as a script");
	screen_press(screen, "Ctrl-C");
	run(screen, "Date.now() - began > 300 && 'pa' + 'ced'", "paced");

	screen_press(screen, "Alt-G Enter Enter Enter Enter Down Enter");
	screen_wait_in(screen, "Result", "block 8 ");
	screen_wait_in(screen, "Result", "│ paced");
}

static void
test_mending_a_check(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "a.reins");
	const char *page = sandbox_write(sandbox, "page.html",
					 "<button onclick=document.title=1>Old</button>");
	g_autofree char *outline = record(path,
					  "var tab = await machine.browser.newtab('file://%s'); "
					  "(await tab.snapshot()).snapshot",
					  page);
	g_autofree char *ref = ref_after(outline, "Old");
	g_autoptr(cJSON) one = cJSON_CreateString("1");

	RECORD(path, "await tab.click({ ref: '%s' })", ref);
	RECORD(path, "await tab.evaluate({ fn: () => document.title })");
	pin_last(path, reins_pin_value(one, one));
	sandbox_write(sandbox, "page.html", "<button onclick=document.title=2>New</button>");

	g_autoptr(Screen) screen = SCREEN(100, 30, "reins", "check", "--interactive", path);
	screen_wait_for(screen, "Mend it and run it. Then F10 goes on.");
	screen_wait_in(screen, "Code", "findRef(tab, { role: \"button\", label: \"Old\"");
	screen_wait_for(screen, "lease open");
	screen_press(screen, "Alt-O");
	screen_wait_in(screen, "Result", "[New]");
	screen_press(screen, "Enter");
	screen_wait_for_cursor(screen, "// New");
	screen_press(screen, "Enter");
	screen_wait_in(screen, "Result", "block 4 ✓");
	screen_press(screen, "F10");
	screen_wait_for(screen, "If that is right now, F10 goes on.");
	screen_press(screen, "F10");
	screen_wait_for(screen, "Make these 4 blocks the new baseline");
	screen_type(screen, "y");
	screen_wait_for(screen, "has the new baseline");
	leave(screen);
	assert_contains(screen_output(screen), "reins: The recording has its new baseline.");

	g_autoptr(Outcome) checked = RUN("reins", "check", path);
	g_assert_cmpint(checked->status, ==, 0);
	assert_query(path, "map(.pins // empty)[-1][0].value", "\"2\"");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/console/records", test_it_records_unless_told_not_to);
	g_test_add_func("/console/pause-notes-pins", test_pause_notes_and_pins);
	g_test_add_func("/console/full-disk", test_a_full_disk_is_told_and_the_console_goes_on);
	g_test_add_func("/console/full-at-start", test_a_disk_that_is_full_from_the_start);
	g_test_add_func("/console/exec-asks", test_exec_asks_unseen);
	g_test_add_func("/console/secrets", test_secrets_stay_out_of_every_file);
	g_test_add_func("/console/driving", test_a_password_typed_while_driving);
	g_test_add_func("/console/rerun", test_rerun_after_a_lost_lease);
	g_test_add_func("/console/mend", test_mending_a_check);
	g_test_add_func("/console/driving-keeps-its-pace", test_driving_keeps_its_pace);
	return g_test_run();
}
