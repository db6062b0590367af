/* What the panes show, and moving about in them, through the real console. */
#include <string.h>

#include "tests/console/console.h"

static void
run(Screen *screen, guint number, const char *code)
{
	g_autofree char *title = g_strdup_printf("block %u ", number);

	screen_run(screen, code);
	screen_wait_in(screen, "Result", title);
}

static void
wait_for_copy(Screen *screen, const char *text)
{
	g_autofree char *base64 = g_base64_encode((const guchar *)text, strlen(text));
	g_autofree char *sequence = g_strconcat("\033]52;c;", base64, "\a", NULL);

	screen_wait_for_output(screen, sequence);
}

static void
test_tree(Screen *screen)
{
	run(screen, 1,
	    "({ name: 'Ada', tags: ['a', { deep: [1e21, null] }], note: 'two\\nlines' })");
	screen_press(screen, "F6 Down Enter Down Down Enter");
	screen_wait_for_match(screen, "tree");
	screen_press(screen, "Up Up Enter");
	screen_wait_in(screen, "Result", "▸ tags: [\"a\", { deep:");
	screen_press(screen, "*");
	screen_wait_in(screen, "Result", "1: null");
}

static void
test_shell_result(Screen *screen)
{
	screen_type(screen, "!echo \"it's out\"; echo oops >&2; exit 3\r");
	screen_wait_in(screen, "Result", "exit status 3");
	screen_wait_for_match(screen, "shell");
	screen_press(screen, "F6 Y");
	wait_for_copy(screen, "it's out\n");
}

static void
test_error(Screen *screen)
{
	run(screen, 1, "var fine = 1\nfine.missing.member\nfine");
	screen_wait_in(screen, "Result", "line 2: fine.missing.member");
	screen_press(screen, "Up");
	screen_wait_in(screen, "Code", "2✗fine.missing.member");
	screen_wait_for_cursor(screen, "fine.missing.member");
	screen_wait_for_match(screen, "error");
}

static void
test_stepping(Screen *screen)
{
	run(screen, 1, "var n = 1; console.log('first'); 'one'");
	run(screen, 2, "n = 2; var extra; console.log('second'); 'two'");
	screen_type(screen, "'draft'");
	screen_press(screen, "F7 F7");
	screen_wait_for_match(screen, "stepping");
	screen_press(screen, "F8");
	screen_wait_in(screen, "Variables", "~ n");
	screen_wait_in(screen, "Logs", "second");
	screen_press(screen, "F8");
	screen_wait_in(screen, "Code", "1 'draft'");
	screen_press(screen, "F7 Left Enter");
	screen_wait_for_cursor(screen, "'one'");
	screen_wait_in(screen, "Result", "two");
}

static void
test_search_and_filter(Screen *screen)
{
	run(screen, 1, "Array.from({ length: 300 }, (_, i) => `row ${i}`).join('\\n')");
	screen_press(screen, "F6 / 2 5 Enter n");
	screen_wait_in(screen, "Result", "row 125");
	screen_press(screen, "y");
	wait_for_copy(screen, "row 125");
	screen_press(screen, "f 9 9 Enter F3");
	screen_wait_for_match(screen, "filter");
	screen_press(screen, "f Esc G");
	screen_wait_in(screen, "Result", "row 298");
}

static void
test_any_case(void)
{
	WITH_CONSOLE;

	run(screen, 1, "['first', 'Ⱥ ÉCOLE', 'οδός', 'last'].join('\\n')");
	screen_press(screen, "F6 /");
	screen_type(screen, "ⱥ école");
	screen_wait_for_cursor(screen, "école");
	screen_press(screen, "Enter y");
	wait_for_copy(screen, "Ⱥ ÉCOLE");
	screen_wait_for(screen, "Copied");
	const ScreenPlace word = screen_find(screen, "ÉCOLE");
	const ScreenPlace last = { word.row, word.column + 4 };
	const ScreenPlace after = { word.row, word.column + 5 };
	g_assert_cmpint(screen_look_at(screen, last).background, !=,
			screen_look_at(screen, after).background);

	screen_press(screen, "f");
	screen_type(screen, "ΟΔΌΣ");
	screen_wait_for_cursor(screen, "ΟΔΌΣ");
	screen_press(screen, "Enter y");
	wait_for_copy(screen, "οδός");
	screen_wait_until_gone_from(screen, "Result", "first");
}

static void
test_inspecting(void)
{
	WITH_CONSOLE;

	run(screen, 1, "var small = 1, user = { name: 'Ada', born: 1815 }; console.log('made')");
	screen_press(screen, "Alt-5 / u s e r Enter Enter");
	screen_wait_in(screen, "Result", "born: 1815");
	screen_press(screen, "Alt-4 g Enter");
	screen_wait_in(screen, "Code", "block 1 of 2");
}

static void
test_old_logs(void)
{
	WITH_CONSOLE;

	for (guint number = 1; number <= 26; number++)
		run(screen, number,
		    "var n = (n ?? 0) + 1; for (let i = 0; i < 199; i++) console.log(`${n}.${i}`)");
	screen_press(screen, "Alt-4 g");
	screen_wait_in(screen, "Logs", "7.0 ");
	for (guint number = 26; number >= 1; number--)
		screen_press(screen, "F7");
	screen_wait_in(screen, "Logs", " 1.0 ");
}

static void
test_mouse(void)
{
	WITH_CONSOLE;

	run(screen, 1, "Array.from({ length: 50 }, (_, i) => ({ i }))");
	const ScreenPlace row = screen_find(screen, "▸ 2:");
	screen_click(screen, 0, row.row, row.column);
	screen_click(screen, 0, row.row, row.column);
	screen_wait_in(screen, "Result", "▾ 2:");
	screen_click(screen, 65, row.row, row.column);
	screen_wait_until_gone(screen, "▾ 2:");

	screen_paste(screen, "abc def ghi");
	const ScreenPlace word = screen_find(screen, "def");
	screen_drag(screen, word.row, word.column, word.row, word.column + 4);
	screen_press(screen, "Delete");
	screen_wait_in(screen, "Code", "abc ghi");

	const ScreenPlace border = screen_find(screen, "╭ Screen");
	screen_drag(screen, 3, border.column, 3, border.column - 10);
	const ScreenPlace help = screen_find(screen, "F1 help");
	screen_click(screen, 0, help.row, help.column);
	screen_wait_for(screen, "╭ Commands");
	screen_press(screen, "Esc");
	g_assert_cmpint(screen_find(screen, "╭ Screen").column, ==, border.column - 10);
}

static void
test_cuts(void)
{
	WITH_CONSOLE;

	run(screen, 1, "for (var i = 0; i < 300; i++) console.log(i); 'x'.repeat(300000)");
	screen_wait_in(screen, "Result", "may have been cut");
	screen_wait_in(screen, "Logs", "may have been cut");
}

static void
test_control_characters(void)
{
	WITH_CONSOLE;

	run(screen, 1,
	    "var title = '\\x1b]0;owned\\x07'; console.log('\\x1b[2J\\0'); "
	    "({ ['k\\x9b']: 1, text: '\\u202eb\\n\\x1b]52;c;\\ud800' })");
	screen_wait_in(screen, "Logs", "\\x1b[2J\\x00");
	screen_wait_in(screen, "Result", "\\x1b]52;c;\\ud800");
	screen_wait_in(screen, "Result", "\\u202eb");
	assert_lacks(screen_output(screen), "\033]");
	assert_lacks(screen_output(screen), "\xC2\x9B");
}

static void
test_resizing(void)
{
	WITH_CONSOLE;

	screen_resize(screen, 30, 10);
	screen_wait_for(screen, "The window is too small");
	screen_type(screen, "6 * 7\r");
	screen_resize(screen, 200, 55);
	screen_wait_in(screen, "Result", "│ 42 ");
	screen_wait_for_match(screen, "resized");

	const int column = screen_find(screen, "╭ Screen").column;
	screen_press(screen, "Alt-Right x");
	screen_wait_for_cursor(screen, "x");
	g_assert_cmpint(screen_find(screen, "╭ Screen").column, >, column);
}

static void
test_variables_line_up(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = console_start(160, 50);

	screen_run(screen, "var été = 1, 日本 = 2, abcde = 3");
	screen_wait_in(screen, "Variables", "abcde number");
	screen_wait_in(screen, "Variables", "été   number");
	screen_wait_in(screen, "Variables", "日本  number");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	console_add_test("/console/panes/tree", test_tree);
	console_add_test("/console/panes/shell-result", test_shell_result);
	console_add_test("/console/panes/error", test_error);
	console_add_test("/console/panes/stepping", test_stepping);
	console_add_test("/console/panes/search-and-filter", test_search_and_filter);
	g_test_add_func("/console/panes/any-case", test_any_case);
	g_test_add_func("/console/panes/inspecting", test_inspecting);
	g_test_add_func("/console/panes/old-logs", test_old_logs);
	g_test_add_func("/console/panes/mouse", test_mouse);
	g_test_add_func("/console/panes/cuts", test_cuts);
	g_test_add_func("/console/panes/control-characters", test_control_characters);
	g_test_add_func("/console/panes/resizing", test_resizing);
	g_test_add_func("/console/panes/variables-line-up", test_variables_line_up);
	return g_test_run();
}
