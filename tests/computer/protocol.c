/* The routes, their shapes, limits and errors. */
#include <string.h>

#include "tests/computer/client.h"

/* A block that says that it has started, and then waits for the file "go". */
#define HELD_BLOCK                                                                                 \
	"await machine.writeToFile({ path: 'started', text: '' });"                                \
	"while (await machine.readFile({ path: 'go' }).catch(() => null) === null)"                \
	"  await wait({ waitTime: 5, unit: 'ms' });"                                               \
	"var order = ['held']"

static GSocketConnection *
hold_block(Sandbox *sandbox)
{
	GSocketConnection *held = block_send(HELD_BLOCK, 60000);
	wait_for_file(sandbox_path(sandbox, "home/started"));
	return held;
}

static void
test_account_routes(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_start(sandbox);

	g_autoptr(Reply) auth = request("GET", "/v1/agents/auth", NULL);
	assert_member(auth, "true", "ok");
	g_autoptr(Reply) account = request("GET", "/v1/agents/account", NULL);
	assert_member(account, "false", "plan", "free");
	assert_member(account, "null", "credits", "usd");
	g_autoptr(Reply) machines = request("GET", "/v1/agents/machines", NULL);
	assert_contains(reply_json(machines, "machines", NULL), "[{\"machineId\":\"local\",");
	assert_contains(reply_json(machines, "machines", NULL), "\"os\":\"linux\"");

	assert_status("POST", "/v1/agents/machines/local/live", NULL, 502, "live_unavailable");
	assert_status("GET", "/v1/agents/learn/learn_1", NULL, 404, "learn_not_found");
	assert_status("POST", "/v1/machines/m_41d0/control", NULL, 404, "machine_not_found");
	assert_status("POST", "/v1/machines/a%20b/control", NULL, 400, "invalid_machine");
	assert_status("PUT", CONTROL, NULL, 404, "not_found");
	assert_status("GET", "/", NULL, 404, "not_found");
}

static void
test_lease_from_open_to_close(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_start(sandbox);

	assert_status("GET", CONTROL, NULL, 404, "control_not_open");
	assert_status("POST", CONTROL "/exec", "{\"code\":\"1\"}", 404, "control_not_open");
	assert_status("POST", CONTROL "/interrupt", NULL, 404, "control_not_open");

	g_autoptr(Reply) opened = request("POST", CONTROL, NULL);
	g_assert_cmpint(opened->status, ==, 201);
	assert_member(opened, "\"local\"", "machineId");
	assert_member(opened, "600", "expiresAfterIdleSec");
	g_autoptr(Reply) fresh = request("GET", CONTROL, NULL);
	assert_member(fresh, "\"open\"", "status");
	assert_member(fresh, "null", "lastExecAt");

	g_autoptr(Reply) ran = run("var n = 6 * 7; console.log('ready'); n");
	assert_member(ran, "42", "result");
	assert_member(ran, "[\"ready\"]", "logs");
	assert_member(ran, "{}", "observations");
	assert_member(ran, "[{\"name\":\"n\",\"type\":\"number\",\"preview\":\"42\"}]",
		      "variables");
	g_assert_cmpfloat(reins_json_number(ran->body, "durationMs", -1), >=, 0);
	assert_status("POST", CONTROL, NULL, 200, NULL);
	assert_result("n", "42");

	g_autoptr(Reply) idle = request("POST", CONTROL "/interrupt", NULL);
	g_assert_cmpint(idle->status, ==, 202);
	assert_member(idle, "false", "interrupted");

	assert_status("DELETE", CONTROL, NULL, 204, NULL);
	g_assert_false(
		g_file_test(sandbox_path(sandbox, "run/reins/computer.sock"), G_FILE_TEST_EXISTS));

	computer_start(sandbox);
	g_autoptr(Reply) gone = request("POST", CONTROL "/exec", "{\"code\":\"1\"}");
	g_assert_cmpint(gone->status, ==, 410);
	assert_member(gone, "\"control_closed\"", "error");
	assert_member(gone, "\"closed\"", "reason");
	g_autoptr(Reply) past = request("GET", CONTROL, NULL);
	assert_member(past, "\"closed\"", "closedReason");
	g_assert_cmpfloat(reins_json_number(past->body, "lastExecAt", 0), >=,
			  reins_json_number(fresh->body, "createdAt", G_MAXDOUBLE));

	assert_status("POST", CONTROL, NULL, 201, NULL);
	assert_result("typeof n", "\"undefined\"");
}

static char *
body_of_length(const char *character, guint count)
{
	GString *body = g_string_new("{\"code\":\"//");
	for (guint i = 0; i < count; i++)
		g_string_append(body, character);
	return g_string_free(g_string_append(body, "\"}"), FALSE);
}

static void
test_bad_bodies(void)
{
	static const char *const bodies[] = {
		"",
		"{",
		"[]",
		"{}",
		"{\"code\":1}",
		"{\"code\":\"1\",\"extra\":1}",
		"{\"code\":\"1\",\"timeoutMs\":999}",
		"{\"code\":\"1\",\"timeoutMs\":300001}",
		"{\"code\":\"1\",\"timeoutMs\":1000.5}",
		"{\"code\":\"1\",\"timeoutMs\":\"5000\"}",
	};
	static const struct {
		const char *character;
		guint count;
		int status;
	} lengths[] = {
		{ "x", 199998, 200 }, { "x", 199999, 400 }, { "\\u00e9", 199998, 200 },
		{ "🐎", 99999, 200 },  { "🐎", 100000, 400 }, { "x", 5000000, 400 },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	for (gsize i = 0; i < G_N_ELEMENTS(bodies); i++)
		assert_status("POST", CONTROL "/exec", bodies[i], 400, "invalid_body");
	for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
		g_autofree char *body = body_of_length(lengths[i].character, lengths[i].count);
		assert_status("POST", CONTROL "/exec", body, lengths[i].status,
			      lengths[i].status == 400 ? "invalid_body" : NULL);
	}
}

static void
test_blocks_queue(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);
	GSocketConnection *held = hold_block(sandbox);
	GSocketConnection *second = block_send("order.push('second')", 60000);

	g_autoptr(Reply) starved = request_finish(block_send("order.push('starved')", 1000));
	assert_member(starved, "\"timeout\"", "error", "kind");
	assert_contains(reply_json(starved, "error", NULL), "never started");

	GSocketConnection *third = block_send("order", 60000);
	sandbox_write(sandbox, "home/go", "");
	g_autoptr(Reply) last = request_finish(third);
	assert_member(last, "[\"held\",\"second\"]", "result");
	reply_free(request_finish(held));
	reply_free(request_finish(second));
}

static void
test_hanging_up_stops_nothing(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	g_object_unref(hold_block(sandbox));
	sandbox_write(sandbox, "home/go", "");
	assert_result("order", "[\"held\"]");
}

static void
test_close_answers_a_running_block(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);
	GSocketConnection *held = hold_block(sandbox);

	assert_status("DELETE", CONTROL, NULL, 204, NULL);
	g_autoptr(Reply) reply = request_finish(held);
	g_assert_cmpint(reply->status, ==, 410);
	assert_member(reply, "\"closed\"", "reason");
}

static void
test_screen_beside_a_block(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);
	GSocketConnection *held = hold_block(sandbox);

	g_autoptr(Reply) first = request("GET", CONTROL "/screen", NULL);
	assert_member(first, "\"image/jpeg\"", "screenshot", "mimeType");
	g_assert_true(g_str_has_prefix(reply_json(first, "screenshot", "base64", NULL), "\"/9j/"));

	g_autofree char *path = g_strconcat(
		CONTROL "/screen?since=", reins_json_string(first->body, "hash", ""), NULL);
	g_autoptr(Reply) same = request("GET", path, NULL);
	g_assert_cmpstr(reply_json(same, NULL), ==, "{}");

	sandbox_write(sandbox, "home/go", "");
	g_autoptr(Reply) block = request_finish(held);
	assert_member(block, "{}", "observations");
	assert_result("$lastVisualObservation", "");
}

static void
test_screenshot_belongs_to_its_block(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	g_autoptr(Reply) captured = run("var seen = await machine.pageContent(); seen.imageBase64");
	assert_member(captured, reply_json(captured, "result", NULL), "observations", "screenshot",
		      "base64");
	assert_contains(reply_json(captured, "result", NULL), "/9j/");

	g_autoptr(Reply) heartbeat = run("void 0");
	assert_member(heartbeat, "{}", "observations");
	assert_result("[$lastVisualObservation === seen.imageBase64,"
		      " $lastAccessibilityObservation === seen.text]",
		      "[true,true]");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/protocol/account-routes", test_account_routes);
	g_test_add_func("/protocol/lease-from-open-to-close", test_lease_from_open_to_close);
	g_test_add_func("/protocol/bad-bodies", test_bad_bodies);
	g_test_add_func("/protocol/blocks-queue", test_blocks_queue);
	g_test_add_func("/protocol/hanging-up-stops-nothing", test_hanging_up_stops_nothing);
	g_test_add_func("/protocol/close-answers-a-running-block",
			test_close_answers_a_running_block);
	g_test_add_func("/protocol/screen-beside-a-block", test_screen_beside_a_block);
	g_test_add_func("/protocol/screenshot-belongs-to-its-block",
			test_screenshot_belongs_to_its_block);
	return g_test_run();
}
