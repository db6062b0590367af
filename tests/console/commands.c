/* The prompt, the palette, the settings and the themes, through the real console. */
#include <string.h>

#include "tests/console/console.h"

static void
test_palette(Screen *screen)
{
	screen_press(screen, "F1");
	screen_wait_in(screen, "Commands", "F5 Ctrl-S Ctrl-Enter    Run the block");
	screen_press(screen, "End");
	screen_wait_in(screen, "Commands", ":pause");
	screen_press(screen, "Home");
	screen_wait_in(screen, "Commands", "Running: Run the block.");
	screen_type(screen, "block may");
	screen_wait_for_match(screen, "palette");
	screen_press(screen, "Enter");
	screen_wait_for(screen, "A block may run for 120 s");
}

static void
test_reference(Screen *screen)
{
	screen_command(screen, "reference writeToFile");
	screen_wait_in(screen, "Simulang", "overwrite: replace what it holds");
	screen_press(screen, "Enter");
	screen_wait_for_cursor(screen, "await machine.writeToFile({ ");
}

static void
test_prompt(void)
{
	WITH_CONSOLE;

	screen_type(screen, ":the\t\t");
	screen_wait_for(screen, "dark  default  high-contrast  light  mono");
	screen_press(screen, "Esc");
	screen_command(screen, "frobnicate");
	screen_wait_for(screen, "There is no command \"frobnicate\"");
	screen_command(screen, "zoom in");
	screen_wait_for(screen, ":zoom takes no argument");
	screen_command(screen, "!echo 日本");
	screen_wait_in(screen, "Result", "  日本");

	screen_press(screen, "Ctrl-X Up Left Backspace");
	screen_wait_for_cursor(screen, ":!echo ");
	screen_press(screen, "End Ctrl-W x Enter");
	screen_wait_in(screen, "Result", "  x ");
}

static void
test_vi_mode(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	sandbox_write(sandbox, "home/.editrc", "bind -v\n");
	g_autoptr(Screen) screen = console_start(80, 24);

	screen_type(screen, ":wrong timeout 19");
	screen_press(screen, "Esc x 0 d w Enter");
	screen_wait_for(screen, "A block may run for 1 s");
}

static void
test_transfers(void)
{
	WITH_CONSOLE;
	g_autoptr(GRand) random = g_rand_new_with_seed(5);
	g_autoptr(GByteArray) bytes = g_byte_array_new();
	g_autofree char *back = NULL;
	gsize length;

	while (bytes->len < 400000)
		g_byte_array_append(bytes, &(guint8){ g_rand_int(random) }, 1);
	g_assert_true(g_file_set_contents(sandbox_path(sandbox, "home/my data"),
					  (char *)bytes->data, bytes->len, NULL));
	screen_command(screen, "put '~/my data' \"it's there\"");
	screen_wait_for(screen, "Wrote 400.0");
	screen_command(screen, "put '~/my data' \"it's there\"");
	screen_wait_for(screen, "Not copied: it's there: it exists; add -f");
	screen_command(screen, "get \"it's there\" ~/back");
	screen_wait_for(screen, "Wrote 400.0");
	g_assert_true(
		g_file_get_contents(sandbox_path(sandbox, "home/back"), &back, &length, NULL));
	g_assert_cmpmem(back, length, bytes->data, bytes->len);
	screen_command(screen, "get nowhere ~/nothing");
	screen_wait_for(screen, "No such file");
	screen_command(screen, "put -f ~/my\t");
	screen_wait_for(screen, "to my data");
	assert_contains(screen_pane_text(screen, "Result"), "You hold the reins");
}

static void
test_script(void)
{
	WITH_CONSOLE;
	const char *path = sandbox_path(sandbox, "home/job.js");

	screen_run(screen, "var total = 40");
	screen_run(screen, "total.no.such");
	screen_run(screen, "[2].map(n => total + n)[0]");
	screen_wait_in(screen, "Result", "block 3");
	screen_type(screen, ":script\r");
	screen_wait_for(screen, ":save FILE keeps them");
	screen_type(screen, ":save ~/job.js\r");
	screen_wait_for(screen, "Saved as");

	g_autoptr(Outcome) outcome = RUN("reins", "exec", "-f", path);
	g_assert_cmpstr(outcome->out, ==, "42\n");

	screen_press(screen, "Ctrl-Q");
	screen_wait_for_exit(screen);
	g_autoptr(Screen) next = console_start(80, 24);
	assert_contains(screen_pane_text(next, "Code"), "JavaScript, !shell");

	screen_command(next, "open ~/job.js");
	screen_wait_in(next, "Code", "await main({});");
	screen_press(next, "Ctrl-C x");
	screen_command(next, "save");
	screen_wait_for(next, "Name the file");

	screen_command(next, "open ~/job.js");
	screen_wait_in(next, "Code", "await main(");
	screen_press(next, "F5 x");
	screen_command(next, "save");
	screen_wait_for(next, "Name the file");
}

static void
test_rebinding(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	sandbox_settings(sandbox, "\xEF\xBB\xBF[Keys]\r\n RUN = f2  ctrl+t\r\ndrive = none\r\n");
	g_autoptr(Screen) screen = console_start(80, 24);

	screen_wait_for(screen, " F2 run  Ctrl-C interrupt  Ctrl-G capture  F6 pane");
	screen_type(screen, "1");
	screen_press(screen, "F5 F4 2 Ctrl-T");
	screen_wait_in(screen, "Result", "│ 12 ");

	g_autoptr(Outcome) listed = RUN("reins", "keys");
	assert_contains(listed->out, "F2 Ctrl-T");
}

static void
test_mistakes(void)
{
	static const char *const cases[][2] = {
		{ "[keys]\n\nrum = F5\n", "settings.ini:3: there is no command \"rum\"" },
		{ "[keys]\nrun = F55\n", "settings.ini:2: \"F55\" is not a key" },
		{ "[keys]\nrun = Ctrl-M\n", "settings.ini:2: terminals cannot tell" },
		{ "[console]\n# fine\ntheme = neon\n", "settings.ini:3: " },
		{ "[console]\ngraphics = ascii\n", "settings.ini:2: " },
		{ "[console]\nrefresh = often\n", "settings.ini:2: refresh takes" },
		{ "[console]\ncolour\n", "settings.ini:2: \"colour\" is not" },
		{ "[console]\ntheme = broken\n", "broken.theme:2: " },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();

	sandbox_write(sandbox, "config/reins/themes/broken.theme", "[roles]\ntext = puce\n");
	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		sandbox_settings(sandbox, cases[i][0]);
		g_autoptr(Screen) screen = SCREEN(200, 24, "reins");

		g_assert_cmpint(screen_wait_for_exit(screen), ==, 2);
		assert_contains(screen_text(screen), cases[i][1]);
	}
}

static ScreenLook
look_of_key(Screen *screen)
{
	return screen_look_at(screen, screen_find(screen, "F5 run"));
}

static void
test_themes(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	sandbox_write(sandbox, "config/reins/themes/mine.theme",
		      "[roles]\r\nkey = 201 on blue\r\n");
	sandbox_settings(sandbox, "[console]\ntheme = mine\n");
	g_autoptr(Screen) screen = console_start(80, 24);

	g_assert_cmpint(look_of_key(screen).foreground, ==, 201);
	g_assert_cmpint(look_of_key(screen).background, ==, 4);
	for (const char *const *name =
		     (const char *const[]){ "dark", "light", "high-contrast", NULL };
	     *name != NULL; name++) {
		g_autofree char *command = g_strconcat("theme ", *name, NULL);

		screen_command(screen, command);
		screen_paste(screen, *name);
		screen_wait_for_cursor(screen, *name);
		g_assert_cmpint(look_of_key(screen).foreground, !=, 201);
		g_assert_cmpint(screen_look_at(screen, screen_find(screen, "see the")).background,
				>=, 0);
	}
}

static void
test_themes_in_eight_colours(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	for (const char *const *name = (const char *const[]){ "dark", "light", NULL };
	     *name != NULL; name++) {
		g_autofree char *settings = g_strconcat("[console]\ntheme = ", *name, NULL);
		sandbox_settings(sandbox, settings);
		g_autoptr(Screen) screen = SCREEN(80, 24, "env", "TERM=screen", "reins");
		const ScreenLook border = screen_look_at(screen, screen_find(screen, "╭ Result"));

		g_assert_cmpint(border.foreground, >=, 0);
		g_assert_cmpint(border.foreground, !=, border.background);
	}
}

static void
test_no_colour(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = SCREEN(80, 24, "env", "NO_COLOR=1", "reins");

	screen_wait_for(screen, "lease open");
	screen_run(screen, "throw 'coloured?'");
	screen_wait_in(screen, "Result", "✗");
	assert_lacks(screen_output(screen), "38;5");
	assert_lacks(screen_output(screen), "[31m");
	g_assert_true(look_of_key(screen).bold);
}

static void
test_plain_terminals(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = SCREEN(80, 24, "env", "LC_ALL=C", "TERM=unheard-of", "reins");

	screen_wait_for(screen, "lease open");
	screen_run(screen, "({ list: ['caf\\u00e9'] })");
	screen_wait_for(screen, "| > list: [\"caf\\u00e9\"]");
	screen_wait_for(screen, "+ Variables --");
	g_assert_true(g_str_is_ascii(screen_output(screen)));

	g_autoptr(Screen) viewer = SCREEN(80, 24, "env", "LC_ALL=C", "reins", "view",
					  SOURCE_TREE "/tests/recording/version-1.reins");
	screen_wait_for(viewer, "block 1 of");
	screen_press(viewer, "Right");
	screen_wait_for(viewer, "===#---");

	g_autoptr(Screen) xterm = SCREEN(80, 24, "env", "TERM=xterm", "reins");
	g_assert_cmpint(look_of_key(xterm).foreground, >, 15);

	g_autoptr(Screen) mlterm = SCREEN(80, 24, "env", "TERM=mlterm", "reins");
	g_assert_cmpint(look_of_key(mlterm).foreground, >, 15);

	g_autoptr(Screen) dumb = SCREEN(200, 24, "env", "TERM=dumb", "reins");
	g_assert_cmpint(screen_wait_for_exit(dumb), ==, 2);
	assert_contains(screen_text(dumb), "cannot move its cursor");

	g_autoptr(Outcome) piped = RUN("reins");
	g_assert_cmpint(piped->status, ==, 2);
	assert_contains(piped->err, "needs a terminal");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	console_add_test("/console/commands/palette", test_palette);
	console_add_test("/console/commands/reference", test_reference);
	g_test_add_func("/console/commands/prompt", test_prompt);
	g_test_add_func("/console/commands/vi-mode", test_vi_mode);
	g_test_add_func("/console/commands/transfers", test_transfers);
	g_test_add_func("/console/commands/script", test_script);
	g_test_add_func("/console/commands/rebinding", test_rebinding);
	g_test_add_func("/console/commands/mistakes", test_mistakes);
	g_test_add_func("/console/commands/themes", test_themes);
	g_test_add_func("/console/commands/eight-colours", test_themes_in_eight_colours);
	g_test_add_func("/console/commands/no-colour", test_no_colour);
	g_test_add_func("/console/commands/plain-terminals", test_plain_terminals);
	return g_test_run();
}
