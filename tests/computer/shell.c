/* machine.exec, readFile and writeToFile. */
#include <stdlib.h>

#include "tests/computer/client.h"

#define SH "var sh = (command, more) => machine.exec({ command, ...more })"

static Sandbox *
open_shell(void)
{
	Sandbox *sandbox = sandbox_new();
	computer_open(sandbox);
	assert_result(SH, "");
	return sandbox;
}

static void
test_commands(void)
{
	g_autoptr(Sandbox) sandbox = open_shell();

	assert_result(
		"await sh('echo out; echo err >&2; cat; exit 3')",
		"{\"stdout\":\"out\\n\",\"stderr\":\"err\\n\",\"exitCode\":3,\"timedOut\":false}");
	assert_result("void 0", "");
	assert_result("$lastExec.exitCode", "3");
	assert_result("(await sh('kill -9 $$')).exitCode", "null");
	assert_result("(await sh(String.raw`printf 'a\\0b\\377é\\r\\n'`)).stdout",
		      "\"a\\u0000b\xEF\xBF\xBDé\\r\\n\"");
	assert_result("(await sh('[ $PWD = $HOME ] && mkdir sub')).exitCode", "0");
	assert_result(
		"(await sh('echo -n ${PWD##*/} $A', { cwd: 'sub', env: { A: '$(x)' } })).stdout",
		"\"sub $(x)\"");
	assert_result("(await sh('yes | head -c1')).stderr", "\"\"");
	assert_result("(await sh(`echo -n ${'x'.repeat(300000)} | wc -c`)).stdout",
		      "\"300000\\n\"");
	assert_result("var flood = await sh('head -c 20000000 /dev/zero | tr -c x x');"
		      "[flood.stdout.length, flood.truncated, flood.exitCode]",
		      "[16777216,true,0]");
	assert_result("(await sh('sleep 0.01; grep -c hunter2 /proc/$$/cmdline; [ -e /dev/fd/3 ]; "
		      "echo $?', "
		      "{ timeout: 0 })).stdout",
		      "\"0\\n1\\n\"");
	assert_result("(await sh('xprop -root')).exitCode", "0");
	assert_throws("await sh('true', { cwd: 'missing' })", "missing");
	assert_throws("await sh('true\\0; false')", "cannot hold a NUL");
}

static void
test_time_out_ends_the_group(void)
{
	g_autoptr(Sandbox) sandbox = open_shell();
	const int child = run_for_number(
		"var ran = await sh('trap \"\" TERM; sleep 600 & echo $!; wait', { timeout: 1 });"
		"+ran.stdout");

	g_assert_cmpint(child, >, 1);
	wait_for_exit(child);
	assert_result("[ran.timedOut, ran.exitCode]", "[true,null]");
}

static void
test_interrupt_ends_the_group(void)
{
	g_autoptr(Sandbox) sandbox = open_shell();
	GSocketConnection *block = block_send(
		"await sh('sleep 600 & echo $! >new; mv new pid; wait', { timeout: 600 })", 60000);

	wait_for_file(sandbox_path(sandbox, "home/pid"));
	assert_status("POST", CONTROL "/interrupt", NULL, 202, NULL);
	g_autoptr(Reply) reply = request_finish(block);
	assert_member(reply, "\"interrupted\"", "error", "kind");
	wait_for_exit(run_for_number("+await machine.readFile({ path: 'pid' })"));
}

static void
test_background_child_runs_on(void)
{
	g_autoptr(Sandbox) sandbox = open_shell();

	assert_result("(await sh('mkfifo go; (read <go; seq 100000 && >done) & echo left')).stdout",
		      "\"left\\n\"");
	assert_result("(await sh('echo >go')).exitCode", "0");
	wait_for_file(sandbox_path(sandbox, "home/done"));
}

static void
test_secrets_are_not_inherited(void)
{
	static const char *const names[] = { "SAI_API_KEY", "REINS_MODEL_KEY", "REINS_SECRET_PIN",
					     "REINS_COMPUTER_TOKEN", "PRAGMA_GATEWAY_TOKEN" };
	g_autoptr(Sandbox) sandbox = sandbox_new();

	g_setenv("ORDINARY", "made-up-setting", TRUE);
	for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
		g_setenv(names[i], "made-up-secret", TRUE);
	computer_open(sandbox);
	for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
		g_unsetenv(names[i]);

	assert_result(SH "; var { stdout } = await sh('env');"
			 "[stdout.includes('made-up-setting'), stdout.includes('made-up-secret')]",
		      "[true,false]");
}

static void
test_files(void)
{
	g_autoptr(Sandbox) sandbox = open_shell();

	assert_result("var { writeToFile: write, readFile: read } = machine, path = 'a/b/c.txt';"
		      "await write({ path, text: 'é\\0' }); await write({ path, text: '\\r\\n' });"
		      "await read({ path: `~/${path}` })",
		      "\"é\\u0000\\r\\n\"");
	assert_result("await sh(`chmod 750 ${path}; ln -s ${path} link`);"
		      "await write({ path: 'link', text: 'new', overwrite: true });"
		      "(await sh(`stat -c %a ${path}; cat ${path}`)).stdout",
		      "\"750\\nnew\"");
	assert_result("await read({ path: await write({ path, text: '', overwrite: true }) })",
		      "\"\"");
	assert_result("(await write({ text: 'x' })).endsWith('/home/SimularActionResult.txt')",
		      "true");
	assert_throws("await read({ path: 'missing' })", "missing: No such file");
	assert_throws("await sh('mkfifo pipe'); await read({ path: 'pipe' })",
		      "not an ordinary file");
	assert_throws("await sh('truncate -s 65M big'); await read({ path: 'big' })",
		      "over the limit");
	assert_throws("await write({ path: `${path}/d`, text: '' })", "cannot make the folder");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/shell/commands", test_commands);
	g_test_add_func("/shell/time-out-ends-the-group", test_time_out_ends_the_group);
	g_test_add_func("/shell/interrupt-ends-the-group", test_interrupt_ends_the_group);
	g_test_add_func("/shell/background-child-runs-on", test_background_child_runs_on);
	g_test_add_func("/shell/secrets-are-not-inherited", test_secrets_are_not_inherited);
	g_test_add_func("/shell/files", test_files);
	return g_test_run();
}
