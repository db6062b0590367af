/* Pointing instead of typing, at a real browser and a real desktop. */
#include <stdio.h>
#include <string.h>

#include "tests/console/console.h"

#define OPEN_FORM                                                                                  \
	"var tab = await machine.browser.newtab('data:text/html,<input aria-label=Name>"           \
	"<button "                                                                                 \
	"onclick=\"document.title=document.querySelector(`input`).value\">Greet</button>')\n"      \
	"await tab.snapshot()"

static void
test_outline(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = console_start(160, 50);

	screen_run(screen, OPEN_FORM);
	screen_wait_in(screen, "Result", "[Greet](ref=");
	screen_press(screen, "F6 f [ N a m e Enter Enter");
	screen_wait_for_cursor(screen, "await tab.type({ ref: 'e1', text: '");
	screen_press(screen, "A d a F6 f Esc / [ G r Enter Enter");
	screen_wait_for_cursor(screen, "await tab.click({ ref: 'e2' }) // Greet");
	screen_paste(screen, "\nawait tab.evaluate({ fn: () => document.title })");
	screen_press(screen, "F5");
	screen_wait_in(screen, "Result", "│ Ada ");

	screen_type(screen, "await tab.hover({ ref: 'gr");
	screen_wait_for(screen, "e2   button Greet");
	screen_press(screen, "Tab");
	screen_wait_for_cursor(screen, "ref: 'e2'");

	screen_press(screen, "Ctrl-C Alt-3 Enter Enter");
	screen_wait_for(screen, "whose corner is not the screen's");
	assert_contains(screen_pane_text(screen, "Code"), "JavaScript, !shell");

	screen_press(screen, "Alt-O");
	screen_wait_in(screen, "Result", "[Name](ref=e1): \"Ada\"");
	screen_press(screen, "Esc F7 Home Alt-2 / [ G r Enter Enter");
	screen_wait_for(screen, "these refs are stale");
}

/* As the README has it: open, list, choose, fill in and run, and see each step on the screen. */
static void
test_exploring(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = console_start(160, 50);

	screen_run(screen, "var tab = await machine.browser.newtab('data:text/html,<input>')");
	screen_wait_for(screen, "Screen captured");
	screen_press(screen, "Alt-O");
	screen_wait_in(screen, "Result", "(ref=e1)");
	screen_press(screen, "/ e 1 Enter Enter A d a Enter");
	screen_wait_for(screen, "Result block 3 ✓");
	screen_wait_for(screen, "Screen captured");
}

static void
test_logging_in(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = console_start(160, 50);

	screen_run(screen, "var tab = await machine.browser.newtab('data:text/html,<h1>Log in</h1>"
			   "<input title=User><input title=PIN type=password>')");
	screen_wait_for(screen, "Result block 1 ✓");
	screen_press(screen, "Alt-O");
	screen_wait_in(screen, "Result", "[PIN]");
	screen_press(screen, "Down Enter A d a Enter");
	screen_wait_for(screen, "Result block 3 ✓");

	/* The list starts at the field that has the keyboard. */
	screen_press(screen, "Alt-O");
	screen_wait_in(screen, "Result", "[focused]");
	screen_press(screen, "Down Enter Z q 7 x K Enter");
	screen_wait_for_cursor(screen, "secret(\"PIN\") })");
	screen_paste(screen, "\nawait tab.evaluate({ fn: () => document.activeElement.value })");
	screen_press(screen, "F5");
	screen_wait_in(screen, "Result", "<secret PIN>");
	assert_lacks(screen_output(screen), "Zq7xK");
}

static void
test_crosshair(Screen *screen)
{
	screen_press(screen, "F2");
	screen_wait_in(screen, "Screen", "1280×800");
	screen_press(screen, "Alt-3 Enter Shift-Right Shift-Right Shift-Up");
	screen_wait_in(screen, "Screen", "x 642, y 399");
	screen_press(screen, "1");
	screen_wait_in(screen, "Screen", "at 100%");
	screen_press(screen, "r");
	screen_wait_for(screen, "await machine.click({ x: 642, y: 399, clickType: 'right'");
}

static void
test_dragging(void)
{
	WITH_CONSOLE;
	int from_x, from_y, to_x, to_y;

	screen_press(screen, "F2 Alt-Z");
	screen_wait_in(screen, "Screen", "1280×800");
	screen_drag(screen, 6, 24, 15, 55);
	screen_wait_in(screen, "Code", "toY");
	g_assert_cmpint(sscanf(strstr(screen_text(screen), "fromX"),
			       "fromX: %d, fromY: %d, toX: %d, toY: %d", &from_x, &from_y, &to_x,
			       &to_y),
			==, 4);
	/* The picture is 64 by 20 cells from column 8 and row 1, so a cell is 20 by 40 pixels. */
	g_assert_cmpint(from_x / 20, ==, 24 - 8);
	g_assert_cmpint(to_x / 20, ==, 55 - 8);
	g_assert_cmpint(from_y / 40, ==, 6 - 1);
	g_assert_cmpint(to_y / 40, ==, 15 - 1);
}

static void
test_driving(Screen *screen)
{
	const char *path = sandbox_path(console_sandbox(), "home/typed");
	g_autofree char *typed = NULL;

	screen_run(screen, "await machine.launch('xterm'); 'launched'");
	screen_wait_in(screen, "Result", "launched");
	screen_press(screen, "F4");
	screen_wait_for(screen, "DRIVING");
	screen_wait_in(screen, "Screen", "live");
	screen_type(screen, "nonsense\025echo \"é'\" >t; mv t typed\r");
	screen_wait_in(screen, "Logs", "await machine.press(");
	wait_for_file(path);
	g_assert_true(g_file_get_contents(path, &typed, NULL, NULL));
	g_assert_cmpstr(typed, ==, "é'\n");

	screen_press(screen, "F4");
	screen_wait_for(screen, "is in the editor, as a script");
	screen_press(screen, "F3");
	screen_wait_in(screen, "Code", "2 await machine.shortCut({ key: \"u\", ctrl: true })");
	screen_wait_in(screen, "Code", "1 await machine.type({ text: \"nonsense\" })");
	assert_lacks(screen_text(screen), "DRIVING");
}

static void
test_refs_outlast_live_mode(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = console_start(160, 50);

	screen_run(screen, OPEN_FORM);
	screen_wait_in(screen, "Result", "[Greet](ref=");
	screen_wait_for(screen, "Screen block 1");
	screen_command(screen, "refresh live");
	screen_wait_for(screen, "Screen live");

	screen_press(screen, "F6 / [ N a Enter Enter A d a Enter");
	screen_wait_for(screen, "Result block 2 ✓");
	screen_wait_for(screen, "Screen live");
	screen_run(screen, "await tab.click({ ref: 'e2' })\n"
			   "await tab.evaluate({ fn: () => document.title })");
	screen_wait_in(screen, "Result", "│ Ada ");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/console/pointing/outline", test_outline);
	g_test_add_func("/console/pointing/exploring", test_exploring);
	g_test_add_func("/console/pointing/logging-in", test_logging_in);
	console_add_test("/console/pointing/crosshair", test_crosshair);
	g_test_add_func("/console/pointing/dragging", test_dragging);
	console_add_test("/console/pointing/driving", test_driving);
	g_test_add_func("/console/pointing/refs-outlast-live-mode", test_refs_outlast_live_mode);
	return g_test_run();
}
