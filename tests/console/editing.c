/* The editor, through the real console. */
#include <signal.h>
#include <string.h>

#include "tests/console/console.h"

static void
type_lines(Screen *screen, const char *text)
{
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

	for (char **line = lines; *line != NULL; line++) {
		screen_type(screen, *line);
		if (line[1] != NULL)
			screen_press(screen, "Enter");
	}
}

/* By way of a file, which shows tabs and line ends as the screen cannot. */
static void
assert_editor_has(Screen *screen, Sandbox *sandbox, const char *expected)
{
	const char *path = sandbox_path(sandbox, "editor.js");
	g_autofree char *command = g_strconcat("save ", path, NULL);
	g_autofree char *saved = NULL;

	unlink(path);
	screen_command(screen, command);
	screen_wait_for(screen, "Saved as");
	g_assert_true(g_file_get_contents(path, &saved, NULL, NULL));
	saved[strlen(saved) - 1] = '\0';
	g_assert_cmpstr(saved, ==, expected);
	screen_press(screen, "Esc");
	screen_wait_until_gone(screen, "Saved as");
}

static void
test_continuing(Screen *screen)
{
	type_lines(screen, "function twice(n) {\nreturn [n,\nn]\n}");
	screen_wait_for_match(screen, "continuing");
	type_lines(screen, "\ntwice(4)\n");
	screen_wait_in(screen, "Result", "1: 4");
}

static void
test_completing(Screen *screen)
{
	screen_type(screen, "await machine.s");
	screen_wait_for_match(screen, "completing");
	screen_type(screen, "cr\t");
	screen_wait_for(screen, "distance");
	screen_type(screen, "di\t\t");
	screen_wait_for_cursor(screen, "await machine.scroll({ direction: 'up'");
	screen_wait_in(screen, "Code", "machine.scroll({ direction?, distance? })");
	assert_contains(screen_pane_text(screen, "Result"), "You hold the reins");
}

static void
test_completing_variables(void)
{
	WITH_CONSOLE;

	screen_run(screen, "var settings = { colour: 'red', count: 2 }");
	screen_wait_in(screen, "Variables", "settings");
	screen_type(screen, "sett\t.col\t");
	screen_press(screen, "Enter");
	screen_wait_in(screen, "Result", "│ red ");
	assert_contains(screen_pane_text(screen, "Result"), "block 2");
}

static void
test_colours(void)
{
	WITH_CONSOLE;

	screen_paste(screen, "if (x) f('text', [12])");
	const ScreenLook keyword = screen_look_at(screen, screen_find(screen, "if (x)"));
	const ScreenLook string = screen_look_at(screen, screen_find(screen, "'text'"));
	const ScreenLook number = screen_look_at(screen, screen_find(screen, "12])"));

	g_assert_cmpint(keyword.foreground, !=, string.foreground);
	g_assert_cmpint(string.foreground, !=, number.foreground);
	g_assert_cmpint(screen_look_at(screen, screen_find(screen, "('text'")).background, >=, 0);
	g_assert_cmpint(screen_look_at(screen, screen_find(screen, "(x)")).background, ==, -1);
}

static void
test_hints(void)
{
	WITH_CONSOLE;

	screen_paste(screen, "await machine.press({ key: 'ctrl+l' })");
	screen_wait_in(screen, "Code", "{ key: 'l', ctrl: true }");
	screen_press(screen, "Ctrl-C");
	screen_paste(screen, "var tab = machine.browser.newtab()");
	screen_wait_in(screen, "Code", "Put await before machine.browser.newtab");
	screen_press(screen, "Ctrl-C");
	screen_paste(screen, "await machine.stateSatisfies({ ");
	screen_wait_in(screen, "Code", "$ bills a model");
}

static void
test_emacs_keys(void)
{
	WITH_CONSOLE;

	screen_paste(screen, "one two three");
	screen_press(screen, "Alt-B Ctrl-K Ctrl-A Ctrl-Y Space Ctrl-E Backspace");
	assert_editor_has(screen, sandbox, "three one two");
	screen_press(screen, "Ctrl-Space Alt-B Alt-B Ctrl-W Ctrl-Shift-Left x");
	assert_editor_has(screen, sandbox, "x");
	screen_press(screen, "Ctrl-_ Ctrl-_ Alt-R");
	assert_editor_has(screen, sandbox, "three ");
	screen_press(screen, "Ctrl-J y Alt-A Tab");
	assert_editor_has(screen, sandbox, "  three \n  y");
	screen_press(screen, "Alt-S H r Enter Delete");
	assert_editor_has(screen, sandbox, "  tee \n  y");
	screen_press(screen, "Alt-S q Enter");
	screen_wait_for(screen, "\"q\" is not in this block.");
}

static void
test_wide_text(void)
{
	WITH_CONSOLE;

	screen_type(screen, "'a日本e\u0301👩‍💻z");
	screen_press(screen, "Left Backspace");
	screen_wait_for_cursor(screen, "'a日本e\u0301");
	screen_press(screen, "Backspace Left");
	screen_wait_for_cursor(screen, "'a日");
	screen_press(screen, "Delete");
	assert_editor_has(screen, sandbox, "'a日z");

	/* The pane has room for 74 cells, so the wide character would straddle its edge. */
	g_autofree char *margin = g_strnfill(73, 'x');
	screen_press(screen, "Ctrl-C");
	screen_paste(screen, margin);
	screen_type(screen, "語!");
	screen_wait_for_cursor(screen, "│   語!");
	screen_press(screen, "Left Left Backspace");
	screen_wait_for_cursor(screen, "xx");
}

static void
test_paste(void)
{
	WITH_CONSOLE;
	const char *code = "if (1) {\n\tvar a = 1\n    b\n}\n:close\n";

	screen_paste(screen, code);
	assert_editor_has(screen, sandbox, code);
	screen_press(screen, "Ctrl-_");
	screen_wait_in(screen, "Code", "JavaScript, !shell");

	screen_type(screen, "1 + 1\r2 + 2\r");
	screen_wait_in(screen, "Code", "2 2 + 2");
	assert_editor_has(screen, sandbox, "1 + 1\n2 + 2\n");
	assert_contains(screen_pane_text(screen, "Result"), "You hold the reins");
}

static void
test_large_paste(void)
{
	WITH_CONSOLE;
	g_autoptr(GString) code = g_string_new(NULL);

	for (int line = 1; code->len < 1024 * 1024; line++)
		g_string_append_printf(code, "var line%d = 'of a long paste'\n", line);
	g_string_append(code, "theEnd");
	screen_paste(screen, code->str);
	screen_wait_for_cursor(screen, "theEnd");
	screen_press(screen, "F5");
	screen_wait_for(screen, "the limit is 200000");
	assert_editor_has(screen, sandbox, code->str);
}

static void
test_ways_to_run(void)
{
	static const char *const keys[] = { "\023", "\033[27;5;13~", "\033[13;5u", "\033\r" };
	WITH_CONSOLE;

	for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
		g_autofree char *number = g_strdup_printf("block %zu", i + 1);

		screen_type(screen, "1\033[27;2;13~2");
		screen_wait_in(screen, "Code", "2 2");
		screen_press(screen, "Home");
		screen_type(screen, keys[i]);
		screen_wait_in(screen, "Result", number);
	}
}

static void
test_lone_escape(void)
{
	WITH_CONSOLE;

	screen_press(screen, "F1");
	screen_wait_for(screen, "╭ Commands");
	screen_type(screen, "\033");
	screen_wait_until_gone(screen, "╭ Commands");
}

static void
test_history(void)
{
	WITH_CONSOLE;
	g_autoptr(Screen) other = console_start(80, 24);

	screen_run(screen, "var first = [\n\t'a\\\\b 👩‍💻',\n]");
	screen_wait_in(screen, "Result", "block 1");
	screen_run(other, "'from the other'");
	screen_wait_in(other, "Result", "block 1");
	screen_run(screen, "'last'");
	screen_wait_in(screen, "Result", "block 2");

	g_autoptr(Screen) later = console_start(80, 24);
	screen_type(later, "draft");
	screen_press(later, "Up Up");
	screen_wait_in(later, "Code", "from the other");
	screen_press(later, "Down Down");
	screen_wait_in(later, "Code", "1 draft");
	screen_press(later, "Ctrl-R F i r s t");
	screen_wait_until_gone_from(later, "History", "'last'");
	screen_press(later, "Enter");
	assert_editor_has(later, sandbox, "var first = [\n\t'a\\\\b 👩‍💻',\n]");
}

static void
test_draft(void)
{
	WITH_CONSOLE;

	screen_type(screen, "var unfinished = ");
	screen_wait_for_cursor(screen, "unfinished = ");
	/* The draft is written after the frame that shows it, and before the next. */
	screen_press(screen, "Left");
	screen_wait_for_cursor(screen, "unfinished =");
	kill(screen_pid(screen), SIGKILL);
	screen_wait_for_exit(screen);

	g_autoptr(Screen) again = console_start(80, 24);
	screen_wait_in(again, "Code", "var unfinished =");
}

static void
test_outside_editor(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *script = sandbox_write(sandbox, "my editor",
					   "echo editing; read -r line; echo \"$line\" >>\"$2\"");
	g_autofree char *visual = g_strdup_printf("sh '%s' --wait", script);

	g_setenv("VISUAL", visual, TRUE);
	g_autoptr(Screen) screen = console_start(80, 24);
	g_unsetenv("VISUAL");

	screen_type(screen, "40");
	screen_press(screen, "Alt-E");
	screen_wait_for(screen, "editing");
	screen_type(screen, "+ 2\n");
	screen_wait_in(screen, "Code", "2 + 2");
	screen_press(screen, "Enter");
	screen_wait_in(screen, "Result", "│ 42 ");
}

static void
test_files(void)
{
	WITH_CONSOLE;

	sandbox_write(sandbox, "home/my café.js", "\xEF\xBB\xBFvar a = 1\r\na + 1\r\n");
	sandbox_write(sandbox, "home/taken.js", "precious");
	screen_command(screen, "open ~/missing.js");
	screen_wait_for(screen, "No such file");
	screen_command(screen, "open ~/my\t");
	screen_wait_in(screen, "Code", "2 a + 1");
	assert_editor_has(screen, sandbox, "var a = 1\na + 1");

	g_autofree char *kept = NULL;
	screen_command(screen, "save ~/taken.js");
	screen_wait_for(screen, "Replace it?");
	screen_press(screen, "n");
	screen_wait_until_gone(screen, "Replace it?");
	g_assert_true(
		g_file_get_contents(sandbox_path(sandbox, "home/taken.js"), &kept, NULL, NULL));
	g_assert_cmpstr(kept, ==, "precious");
}

static void
test_wheel_under_completions(void)
{
	WITH_CONSOLE;
	const ScreenPlace code = screen_find(screen, "JavaScript, !shell");

	screen_paste(screen, "\nvar kept");
	screen_press(screen, "Ctrl-Home m a c");
	screen_wait_for(screen, "Tab complete");
	screen_click(screen, 65, code.row, code.column);
	screen_wait_for_cursor(screen, "2 var");
	screen_wait_until_gone(screen, "Tab complete");
	assert_editor_has(screen, sandbox, "mac\nvar kept");
}

static void
test_history_unsaved(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	sandbox_write(sandbox, "state/reins/history/in-the-way", "");
	g_autoptr(Screen) screen = console_start(160, 50);

	screen_run(screen, "1");
	screen_wait_for(screen, "history: Is a directory");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	console_add_test("/console/editing/continuing", test_continuing);
	console_add_test("/console/editing/completing", test_completing);
	g_test_add_func("/console/editing/completing-variables", test_completing_variables);
	g_test_add_func("/console/editing/colours", test_colours);
	g_test_add_func("/console/editing/hints", test_hints);
	g_test_add_func("/console/editing/emacs-keys", test_emacs_keys);
	g_test_add_func("/console/editing/wide-text", test_wide_text);
	g_test_add_func("/console/editing/paste", test_paste);
	g_test_add_func("/console/editing/large-paste", test_large_paste);
	g_test_add_func("/console/editing/ways-to-run", test_ways_to_run);
	g_test_add_func("/console/editing/lone-escape", test_lone_escape);
	g_test_add_func("/console/editing/history", test_history);
	g_test_add_func("/console/editing/draft", test_draft);
	g_test_add_func("/console/editing/outside-editor", test_outside_editor);
	g_test_add_func("/console/editing/files", test_files);
	g_test_add_func("/console/editing/wheel-under-completions", test_wheel_under_completions);
	g_test_add_func("/console/editing/history-unsaved", test_history_unsaved);
	return g_test_run();
}
