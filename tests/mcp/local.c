/* The tools on the real reins-computer, and under the official clients. */
#include <stdlib.h>

#include "base/paths.h"
#include "tests/browser/site.h"
#include "tests/mcp/host.h"
#include "tests/pragma/stand_in.h"
#include "tests/support/screen.h"
#include "tests/support/scripted.h"
#include "tests/support/sshd.h"

#define LOCAL "{'machine_id':'local'}"

static const char *
run(Host *host, const char *code)
{
	return host_success(host, host_ask_exec(host, "local", code));
}

static void
run_official_client(const char *script, const char *recording, const char *site)
{
	g_autofree char *folder = reins_path_beside_program("clients");
	g_autofree char *path = g_build_filename(folder, script, NULL);
	g_autoptr(Outcome) outcome = RUN("node", path, recording, site);

	if (outcome->status != 0)
		g_error("%s failed:\n%s", script, outcome->err);
}

static void
test_the_official_client(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *recording = sandbox_path(sandbox, "agent.reins");
	g_autofree char *site = g_strdup_printf("http://127.0.0.1:%u", site_listen());

	run_official_client("session.mjs", recording, site);

	g_autoptr(Outcome) kept = RUN("cat", recording);
	assert_contains(kept->out, "agent-stopped");
	assert_contains(kept->out, "agent-resumed");
	assert_lacks(kept->out, "refused()");

	g_autoptr(Outcome) check = RUN("reins", "check", "--local", "--format", "tap", recording);
	assert_contains(check->out, "\nok 3");
	g_assert_cmpint(check->status, ==, 0);
}

static void
test_the_official_client_without_a_handshake(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	run_official_client("stateless.mjs", NULL, NULL);
}

static void
test_secrets_stay_out(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Host) host = HOST("env", "REINS_SECRET_PIN=plum-4821-tart", "reins", "mcp");

	host_success(host, host_ask_tool(host, "sai_control_open", LOCAL));
	const char *answer =
		run(host, "var pin = secret('PIN'); console.log(pin); [pin, pin.length]");
	assert_contains(answer, "'<secret PIN>',\n    14");
	assert_lacks(answer, "plum");
	assert_lacks(answer, "__reins");
	assert_contains(host_failure(host, host_ask_exec(host, "local", "secret('OTHER')")),
			"REINS_SECRET_OTHER");

	g_autoptr(Outcome) named = RUN("grep", "-rl", "secret PIN", sandbox_path(sandbox, "state"));
	g_autoptr(Outcome) told = RUN("grep", "-rl", "plum", sandbox_path(sandbox, ""));
	assert_contains(named->out, ".reins");
	g_assert_cmpstr(told->out, ==, "");
}

static void
test_an_idle_lease_is_let_go(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	sandbox_settings(sandbox, "[computer]\nidle = 2\n");
	g_autoptr(Host) host = HOST("reins", "mcp");
	assert_contains(host_success(host, host_ask_tool(host, "sai_control_open", LOCAL)),
			"'expires_after_idle_s': 2");

	g_autofree char *server =
		block_value("(await machine.exec({ command: 'echo $PPID' })).stdout");
	wait_for_exit((int)strtol(server, NULL, 10));
	assert_contains(host_failure(host, host_ask_exec(host, "local", "1")), "idle_timeout");
}

static void
test_over_ssh_and_past_a_dropped_link(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);
	g_autoptr(Host) host = HOST("reins", "mcp", "--ssh", SSHD_HOST);

	host_success(host, host_ask_tool(host, "sai_control_open", LOCAL));
	assert_contains(host_failure(host, host_ask_tool(host, "sai_live_link", "{}")),
			"reins watch");
	const int cut =
		host_ask_exec(host, "local",
			      "var kept = 7; await machine.exec({ command: 'touch running' });"
			      "await wait({ waitTime: 100 })");
	wait_for_file(sandbox_path(sandbox, "far/home/running"));
	sshd_drop_links(sshd);

	assert_contains(host_failure(host, cut), "outcome is unknown");
	assert_contains(run(host, "kept * 6"), "'result': 42");
	g_assert_cmpuint(sshd_logins(sshd), ==, 2);

	sshd_authorize(sshd, "");
	sshd_drop_links(sshd);
	/* The first may go down the link that was cut. */
	host_failure(host, host_ask_exec(host, "local", "1"));
	assert_contains(host_failure(host, host_ask_exec(host, "local", "1")), "Use ssh-agent");
}

static void
test_pragma(void)
{
	g_autoptr(StandIn) stand_in = stand_in_start();
	g_autoptr(Host) host = HOST("reins", "mcp", "--pragma");

	host_success(host, host_ask_tool(host, "sai_control_open", LOCAL));
	assert_contains(run(host, "await computer.apps()"), "'name': 'Terminal'");
}

static void
test_the_person_takes_over_in_the_console(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Host) host = HOST("reins", "mcp");

	host_success(host, host_ask_tool(host, "sai_control_open", LOCAL));
	g_autoptr(Screen) screen = SCREEN(80, 24, "reins");
	screen_wait_for(screen, "lease open");
	const int loop = host_ask_exec(
		host, "local",
		"var plan = 'astray'; await machine.exec({ command: 'touch running' }); for (;;);");
	wait_for_file(sandbox_path(sandbox, "home/running"));

	screen_press(screen, "F12");
	screen_wait_for(screen, "AGENTS STOPPED");
	assert_contains(host_success(host, loop), "'kind': 'interrupted'");
	assert_contains(host_failure(host, host_ask_exec(host, "local", "1")), "stopped you");
	screen_run(screen, "plan = plan.toUpperCase()");
	screen_wait_in(screen, "Result", "ASTRAY");

	screen_command(screen, "resume");
	screen_wait_until_gone(screen, "AGENTS STOPPED");
	assert_contains(run(host, "plan"), "'result': 'ASTRAY'");

	outcome_free(RUN("reins", "stop"));
	screen_wait_for(screen, "AGENTS STOPPED");
}

static void
test_a_watcher_sees_it_and_cannot_stop_it(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Screen) screen = SCREEN(100, 30, "reins", "watch");
	g_autoptr(Host) host = HOST("reins", "mcp");

	host_success(host, host_ask_tool(host, "sai_control_open", LOCAL));
	run(host, "6 * 7");
	screen_wait_in(screen, "Result", "42");

	screen_press(screen, "F12 F1");
	screen_wait_for(screen, "Search");
	screen_press(screen, "Esc");
	const int loop = host_ask_exec(host, "local", "while (true) {}");
	screen_wait_in(screen, "Code", "while (true) {}");

	outcome_free(RUN("reins", "stop"));
	assert_contains(host_success(host, loop), "'kind': 'interrupted'");
	screen_wait_in(screen, "Result", "interrupted");
	screen_wait_in(screen, "Logs", "The agent was stopped");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/mcp/local/the-official-client", test_the_official_client);
	g_test_add_func("/mcp/local/the-official-client-without-a-handshake",
			test_the_official_client_without_a_handshake);
	g_test_add_func("/mcp/local/secrets-stay-out", test_secrets_stay_out);
	g_test_add_func("/mcp/local/an-idle-lease-is-let-go", test_an_idle_lease_is_let_go);
	g_test_add_func("/mcp/local/over-ssh-and-past-a-dropped-link",
			test_over_ssh_and_past_a_dropped_link);
	g_test_add_func("/mcp/local/pragma", test_pragma);
	g_test_add_func("/mcp/local/the-person-takes-over-in-the-console",
			test_the_person_takes_over_in_the_console);
	g_test_add_func("/mcp/local/a-watcher-sees-it-and-cannot-stop-it",
			test_a_watcher_sees_it_and_cannot_stop_it);
	return g_test_run();
}
