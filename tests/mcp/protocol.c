/* MCP itself, in both its eras, with no computer behind it. */
#include "mcp/request.h"
#include "tests/mcp/host.h"

#define STATELESS(version)                                                                         \
	"'_meta':{'" REINS_META("protocolVersion") "':'" version                                   \
						   "','" REINS_META("clientCapabilities") "':{}}"
#define CURRENT STATELESS("2026-07-28")

static const char *
ask_for(Host *host, const char *method, const char *params, const char *path)
{
	return host_show(host, host_await(host, host_ask(host, method, params)), path);
}

static void
test_handshake(void)
{
	static const char *const versions[][2] = {
		{ "{'protocolVersion':'2025-11-25'}", "'2025-11-25'" },
		{ "{'protocolVersion':'2024-11-05'}", "'2024-11-05'" },
		{ "{'protocolVersion':'2026-07-28'}", "'2025-11-25'" },
		{ "{'protocolVersion':'1.0'}", "'2025-11-25'" },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Host) host = HOST("reins", "mcp");

	for (gsize i = 0; i < G_N_ELEMENTS(versions); i++)
		g_assert_cmpstr(
			ask_for(host, "initialize", versions[i][0], "result.protocolVersion"), ==,
			versions[i][1]);
	assert_contains(ask_for(host, "initialize", versions[0][0], "result.instructions"),
			"First read the resource sai://simulang/reference");
	host_send(host, "{'jsonrpc':'2.0','method':'notifications/initialized'}");
	g_assert_cmpstr(ask_for(host, "ping", "{}", "result"), ==, "{}");
}

static void
test_without_a_handshake(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Host) host = HOST("reins", "mcp");
	const char *found = ask_for(host, "server/discover", "{" CURRENT "}", "result");

	assert_contains(found, "'supportedVersions':['2026-07-28',");
	assert_contains(found, "'resultType':'complete'");
	assert_contains(found, "serverInfo':{'name':'reins'");
	assert_contains(ask_for(host, "tools/list", "{" CURRENT "}", "result"), "'ttlMs':");
	g_assert_cmpstr(ask_for(host, "resources/read", "{'uri':'a'," CURRENT "}", "error.code"),
			==, "-32602");

	const char *refused = ask_for(host, "tools/list", "{" STATELESS("2099-01-01") "}", "error");
	assert_contains(refused, "'code':-32022");
	assert_contains(refused, "'requested':'2099-01-01'");
	g_assert_cmpstr(ask_for(host, "tools/list",
				"{'_meta':{'" REINS_META("protocolVersion") "':'2026-07-28'}}",
				"error.code"),
			==, "-32602");
}

static void
test_bad_messages(void)
{
	static const char *const cases[][3] = {
		{ "{'jsonrpc':", "-32700", NULL },
		{ "\xff\x1b[2J", "-32700", NULL },
		{ "[{'jsonrpc':'2.0','id':1,'method':'ping'}]", "-32600", NULL },
		{ "7", "-32600", NULL },
		{ "{'id':1,'method':'ping'}", "-32600", "1" },
		{ "{'jsonrpc':'2.0','id':null,'method':'ping'}", "-32600", NULL },
		{ "{'jsonrpc':'2.0','id':2,'method':5}", "-32600", "2" },
		{ "{'jsonrpc':'2.0','id':3,'method':'ping','params':[]}", "-32600", "3" },
		{ "{'jsonrpc':'2.0','id':'é','method':'prompts/list'}\r", "-32601", "'é'" },
		{ "{'jsonrpc':'2.0','id':9007199254740993,'method':'initialize'}", "-32602",
		  "9007199254740993" },
		{ "{'jsonrpc':'2.0','id':0,'method':'tools/call','params':{'name':'sai_resume'}}",
		  "-32602", "0" },
		{ "{'jsonrpc':'2.0','id':4,'method':'tools/call',"
		  "'params':{'name':'sai_machines','arguments':1}}",
		  "-32602", "4" },
		{ "{'jsonrpc':'2.0','id':5,'method':'resources/read','params':{'uri':'file:///a'}}",
		  "-32002", "5" },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Host) host = HOST("reins", "mcp");

	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		host_send(host, "%s", cases[i][0]);
		const cJSON *response = host_next(host);
		g_assert_cmpstr(host_show(host, response, "error.code"), ==, cases[i][1]);
		g_assert_cmpstr(host_show(host, response, "id"), ==, cases[i][2]);
	}
}

static void
test_what_needs_no_answer_gets_none(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Host) host = HOST("reins", "mcp");

	host_send(host, " \r");
	host_send(host, "{'jsonrpc':'2.0','method':'notifications/newfangled'}");
	host_send(host, "{'jsonrpc':'2.0','method':'notifications/cancelled'}");
	host_send(host, "{'jsonrpc':'2.0','id':1,'result':{}}");
	host_cancel(host, 99);
	g_assert_cmpstr(ask_for(host, "ping", "{}", "result"), ==, "{}");
}

static void
test_a_message_past_the_limit(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Host) host = HOST("reins", "mcp");
	g_autofree char *line = g_strnfill((gsize)REINS_MESSAGE_MAX_BYTES * 2, '[');

	host_send(host, "%s", line);
	assert_contains(host_show(host, host_next(host), "error.message"), "limit of 8 MB");
	g_assert_cmpstr(ask_for(host, "ping", "{}", "result"), ==, "{}");
}

static void
test_bad_arguments_are_told_to_the_model(void)
{
	static const char *const cases[][2] = {
		{ "{}", "machine_id must" },
		{ "{'machine_id':7,'code':'1'}", "machine_id must" },
		{ "{'machine_id':'local','code':''}", "code must" },
		{ "{'machine_id':'local','code':'1','timeout_s':111}", "from 1 to 110" },
		{ "{'machine_id':'local','code':'1','timeout_s':0}", "from 1 to 110" },
		{ "{'machine_id':'local','code':'1','timeout_s':1.5}", "from 1 to 110" },
		{ "{'machine_id':'local','code':'1','timeout_s':'5'}", "from 1 to 110" },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Host) host = HOST("reins", "mcp");

	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
		assert_contains(
			host_failure(host, host_ask_tool(host, "sai_control_exec", cases[i][0])),
			cases[i][1]);
}

static void
test_control_can_be_turned_off(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Host) host = HOST("env", "SAI_CONTROL=0", "reins", "mcp");
	const char *tools = ask_for(host, "tools/list", "{}", "result.tools");

	assert_contains(tools, "'sai_machines'");
	assert_contains(tools, "'sai_live_link'");
	assert_lacks(tools, "sai_control");
	assert_lacks(ask_for(host, "server/discover", "{" CURRENT "}", "result"), "sai_control");
	g_assert_cmpstr(ask_for(host, "resources/list", "{}", "result.resources"), ==, "[]");
	g_assert_cmpstr(
		ask_for(host, "resources/read", "{'uri':'sai://simulang/reference'}", "error.code"),
		==, "-32002");
	g_assert_cmpstr(
		host_show(host, host_await(host, host_ask_exec(host, "local", "1")), "error.code"),
		==, "-32602");
}

static void
test_input_from_a_file(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path =
		sandbox_write(sandbox, "in", "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}");
	g_autoptr(Outcome) outcome = RUN("sh", "-c", "reins mcp <\"$0\"", path);

	g_assert_cmpint(outcome->status, ==, 0);
	g_assert_cmpstr(outcome->out, ==, "{\"id\":1,\"result\":{},\"jsonrpc\":\"2.0\"}\n");
	g_assert_cmpstr(outcome->err, ==, "");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/mcp/handshake", test_handshake);
	g_test_add_func("/mcp/without-a-handshake", test_without_a_handshake);
	g_test_add_func("/mcp/bad-messages", test_bad_messages);
	g_test_add_func("/mcp/what-needs-no-answer-gets-none", test_what_needs_no_answer_gets_none);
	g_test_add_func("/mcp/a-message-past-the-limit", test_a_message_past_the_limit);
	g_test_add_func("/mcp/bad-arguments-are-told-to-the-model",
			test_bad_arguments_are_told_to_the_model);
	g_test_add_func("/mcp/control-can-be-turned-off", test_control_can_be_turned_off);
	g_test_add_func("/mcp/input-from-a-file", test_input_from_a_file);
	return g_test_run();
}
