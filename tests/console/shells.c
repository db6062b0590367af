/* Completion in real shells. */
#include "tests/support/screen.h"

static void
try_completion(Screen *screen, Sandbox *sandbox)
{
	static const char *const cases[][2] = {
		{ "reins doc\t", "reins doctor " },
		{ "reins --local exec --timeo\t", "exec --timeout " },
		{ "reins --graphics ki\t", "--graphics kitty " },
		{ "reins check --format=ju\t", "--format=junit " },
		{ "reins exec -f ~/sam\t", "sample.js " },
	};

	sandbox_write(sandbox, "home/sample.js", "1");
	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		screen_wait_for_cursor(screen, "ready> ");
		screen_type(screen, cases[i][0]);
		screen_wait_for_cursor(screen, cases[i][1]);
		screen_press(screen, "Ctrl-U");
	}
}

static void
test_bash(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *start = sandbox_write(sandbox, "bashrc",
					  ". '" SOURCE_TREE "/completion/reins'; PS1='ready> '");
	g_autoptr(Screen) screen = SCREEN(120, 24, "bash", "--rcfile", start);

	try_completion(screen, sandbox);
}

static void
test_zsh(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	sandbox_write(sandbox, "home/.zshrc",
		      "fpath+=('" SOURCE_TREE "/completion'); autoload compinit; compinit -u\n"
		      "bindkey -e; PS1='ready> '");
	g_autoptr(Screen) screen = SCREEN(120, 24, "zsh");

	try_completion(screen, sandbox);
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/console/shells/bash", test_bash);
	g_test_add_func("/console/shells/zsh", test_zsh);
	return g_test_run();
}
