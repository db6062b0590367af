/* Files as people save and name them give what clean ones do. */
#include "tests/support/screen.h"
#include "tests/support/sshd.h"

#define BOM "\xEF\xBB\xBF"
#define ODD "Zoë's 100%"

static void
test_settings_and_themes(void)
{
	static const char *const themes[] = {
		BOM "# Mine\r\n[ROLES]\r\n\tText\t=  RED on 234 \r\n",
		"# Mine\r[roles]\rtext = red on 234\r",
		"[roles]\ntext =\u00a0red\u00a0on\u00a0234",
		"[roles]\ntext = red on #1c1c1c  # nearly black\n",
		"[roles]\ntext = \"red on 234\" ; quoted\n",
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();

	sandbox_settings(sandbox, "# Mine\r[Console]\rTheme = \"" ODD "\"  # see themes/\r");
	for (gsize i = 0; i < G_N_ELEMENTS(themes); i++) {
		sandbox_write(sandbox, "config/reins/themes/" ODD ".theme", themes[i]);
		g_autoptr(Screen) screen = SCREEN(80, 24, "reins");
		screen_wait_for(screen, "lease open");
		screen_type(screen, "zebra");

		const ScreenLook look = screen_look_at(screen, screen_find(screen, "zebra"));
		g_assert_cmpint(look.foreground, ==, 1);
		g_assert_cmpint(look.background, ==, 234);
		screen_press(screen, "Ctrl-C");
		screen_wait_until_gone(screen, "zebra");
	}
}

static void
test_a_demo(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path =
		sandbox_write(sandbox, ODD ".JS", BOM "// %% Première\r1\r// %% Second\r2\r");
	g_autoptr(Screen) screen = SCREEN(80, 24, "reins", "present", path);

	screen_wait_for(screen, "0 of 2");
	screen_type(screen, " ");
	screen_wait_for(screen, "Première");
}

static void
assert_prints(const char *expected, Outcome *taken)
{
	g_autoptr(Outcome) outcome = taken;

	g_assert_cmpstr(outcome->err, ==, "");
	assert_contains(outcome->out, expected);
}

static void
test_odd_folders_in_the_c_locale(void)
{
	static const char *const variables[] = { "HOME", "XDG_RUNTIME_DIR", "XDG_STATE_HOME" };
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);
	const char *recording = sandbox_path(sandbox, ODD "/é è.reins");
	const char *report = sandbox_path(sandbox, ODD "/é è.md");
	const char *script = sandbox_write(sandbox, ODD "/é è.js",
					   BOM "await machine.browser.newtab();\r\n`à\r\nb`\r\n");

#define REINS(...) RUN("env", "LC_ALL=C", "reins", __VA_ARGS__)
	for (gsize i = 0; i < G_N_ELEMENTS(variables); i++)
		g_setenv(variables[i], sandbox_path(sandbox, ODD), TRUE);
	assert_prints("à\nb\n", REINS("exec", "-f", script, "--record", recording));
	assert_prints("1 passed", REINS("check", "--strict", "--close", recording));
	assert_prints("", REINS("export", "--markdown", "-o", report, recording));
	assert_prints("é è.reins", RUN("cat", report));
	assert_prints("É\n", REINS("exec", "--ssh", SSHD_HOST, "'é'.toUpperCase()"));
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/saved/settings-and-themes", test_settings_and_themes);
	g_test_add_func("/saved/a-demo", test_a_demo);
	g_test_add_func("/saved/odd-folders-in-the-c-locale", test_odd_folders_in_the_c_locale);
	return g_test_run();
}
