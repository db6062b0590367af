/* Finding the gateway, keeping its token, and letting go. */
#include <string.h>

#include "tests/pragma/stand_in.h"

#define USUAL_FILE "home/.local/share/com.pragma.app/pragma/gateway.json"

static void
forget_variables(void)
{
	g_unsetenv("PRAGMA_GATEWAY_URL");
	g_unsetenv("PRAGMA_LOCAL_GATEWAY_TOKEN");
}

static void
assert_reached(void)
{
	assert_ends(START("reins", "exec", "--pragma", "--close", "await computer.apps()"), 0, "");
}

#define assert_unreached(part) assert_ends(START_BLOCK("1"), 3, part)

static void
test_discovery_file(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autofree char *as_saved = g_strconcat("\xEF\xBB\xBF", gateway->discovery, "\r\n", NULL);

	forget_variables();
	assert_unreached("Pragma's gateway was not found");
	sandbox_write(gateway->sandbox, USUAL_FILE, "{ \"port\": ");
	assert_unreached("gateway.json is not a JSON object with a port");
	sandbox_write(gateway->sandbox, USUAL_FILE, "{ \"port\": 1, \"token\": \"pairing\" }");
	assert_unreached("has no localToken");

	sandbox_write(gateway->sandbox, "home/host/gateway.json", gateway->discovery);
	g_setenv("PRAGMA_SERVER_SOCKET", sandbox_path(gateway->sandbox, "home/host/daemon.sock"),
		 TRUE);
	assert_reached();
	g_unsetenv("PRAGMA_SERVER_SOCKET");
	sandbox_write(gateway->sandbox, USUAL_FILE, as_saved);
	assert_reached();
}

static void
test_token_goes_only_to_the_gateway(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autofree char *url = g_strdup(g_getenv("PRAGMA_GATEWAY_URL"));

	g_setenv("PRAGMA_GATEWAY_URL", "http://gateway.invalid:50731", TRUE);
	assert_unreached("only sent to loopback");

	g_setenv("PRAGMA_GATEWAY_URL", url, TRUE);
	stand_in_do(gateway, "'becomeAnotherProgram'");
	assert_unreached("is not Pragma's gateway");
	assert_reply(gateway, "'tokensSeen'", "0");
}

static void
test_pairing_token_is_refused(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autoptr(cJSON) file =
		reins_json_parse(gateway->discovery, strlen(gateway->discovery), NULL);

	g_setenv("PRAGMA_LOCAL_GATEWAY_TOKEN", reins_json_string(file, "token", ""), TRUE);
	assert_unreached(
		"refused Bearer [token] (unauthorized). Computer use takes Pragma's local");
	g_autoptr(Outcome) doctor = RUN("reins", "doctor", "--pragma");
	assert_contains(doctor->out, "(unauthorized)");
	g_assert_cmpint(doctor->status, ==, 3);

	g_setenv("PRAGMA_LOCAL_GATEWAY_TOKEN", gateway->token, TRUE);
	assert_reached();
}

static void
test_token_is_kept_nowhere(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autofree char *show = g_strdup_printf("'setValue', 'Shell', '%s'", gateway->token);

	stand_in_do(gateway, show);
	g_autoptr(Outcome) outcome =
		RUN("reins", "exec", "--pragma", "--json", "--record",
		    sandbox_path(gateway->sandbox, "home/kept.reins"),
		    "var view = await computer.inspect(); console.log(view.elements); view");
	assert_contains(outcome->out, "[token]");
	assert_lacks(outcome->out, gateway->token);

	g_autoptr(Outcome) search = RUN("grep", "-rlD", "skip", "-e", gateway->token,
					sandbox_path(gateway->sandbox, ""));
	g_assert_cmpstr(search->out, ==, "");
	g_assert_cmpint(search->status, ==, 1);
}

static void
test_caller_is_the_tab(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	g_setenv("PRAGMA_TAB_ID", "t9", TRUE);
	g_setenv("PRAGMA_WORKTREE_ID", "w2", TRUE);
	pragma_run("await computer.displays()");
	assert_reply(
		gateway, "'takeRequests'",
		"[{'op':'displays','caller':{'kind':'agentTab','tabId':'t9','worktreeId':'w2'}}]");
}

static void
test_closing_sends_end(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	pragma_run("var here = 1; await computer.open({ app: 'Notes' })");
	assert_ends(START("reins", "exec", "--local", "--close", "here"), 1, "here");
	pragma_run("void 0");
	assert_ends(START("reins", "close", "--pragma"), 0, "");
	assert_reply(gateway, "'takeOps'", "['open','end']");
}

static void
test_a_task_outlives_an_idle_lease(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	sandbox_settings(gateway->sandbox, "[computer]\nidle = 1\n");
	pragma_run("await computer.run({ requestId: 'r', instruction: 'Tidy up' })");
	stand_in_do(gateway, "'subscribers', 0");
	assert_reply(gateway, "'taskStatus'", "'running'");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/reaching/discovery-file", test_discovery_file);
	g_test_add_func("/reaching/token-goes-only-to-the-gateway",
			test_token_goes_only_to_the_gateway);
	g_test_add_func("/reaching/pairing-token-is-refused", test_pairing_token_is_refused);
	g_test_add_func("/reaching/token-is-kept-nowhere", test_token_is_kept_nowhere);
	g_test_add_func("/reaching/caller-is-the-tab", test_caller_is_the_tab);
	g_test_add_func("/reaching/closing-sends-end", test_closing_sends_end);
	g_test_add_func("/reaching/a-task-outlives-an-idle-lease",
			test_a_task_outlives_an_idle_lease);
	return g_test_run();
}
