/* The tools on Sai's computers, as the stand-in service plays them. */
#include <signal.h>

#include "tests/mcp/host.h"
#include "tests/support/service.h"

#define DESK "{'machine_id':'m_1'}"
#define TWO_COMPUTERS                                                                              \
	"[{\"machineId\":\"m_1\",\"name\":\"Desk\",\"online\":true,\"status\":\"active\","         \
	"\"canWake\":true},{\"machineId\":\"m_2\",\"status\":\"hibernated\"}]"

typedef struct {
	Sandbox *sandbox;
	Service *service;
	Host *host;
} Fixture;

static void
set_up(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	fixture->sandbox = sandbox_new();
	fixture->service = service_start();
	fixture->host = HOST("reins", "mcp");
}

static void
tear_down(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	g_clear_pointer(&fixture->host, host_free);
	service_free(fixture->service);
	sandbox_free(fixture->sandbox);
}

static const char *
output_of(Host *host, const char *tool, const char *arguments)
{
	return host_show(host, host_await(host, host_ask_tool(host, tool, arguments)),
			 "result.structuredContent");
}

static void
open_desk(Host *host)
{
	g_assert_cmpstr(output_of(host, "sai_control_open", DESK), ==,
			"{'machine_id':'m_1','expires_after_idle_s':600}");
}

/* Returns once the service has the block, which it holds. */
static int
start_long_block(const Fixture *fixture)
{
	const guint before = service_count(fixture->service, SERVICE_EXEC);

	SERVICE_ANSWER(fixture->service, SERVICE_EXEC, .held = TRUE);
	const int id = host_ask_exec(fixture->host, "m_1", "for (;;);");
	service_await(fixture->service, SERVICE_EXEC, before);
	return id;
}

static void
test_shapes(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	Host *host = fixture->host;

	assert_contains(output_of(host, "sai_machines", "{}"), "'default':'m_1'");
	g_assert_cmpstr(output_of(host, "sai_live_link", "{}"), ==,
			"{'machine_id':'m_1','live_url':'https://live.example/#token',"
			"'expires_at':1800000000000}");
	open_desk(host);
	g_assert_cmpstr(host_success(host, host_ask_exec(host, "m_1", "6 * 7")), ==,
			"{\n  'result': 42,\n  'logs': [],\n  'variables': [],\n"
			"  'duration_ms': 1\n}");
	assert_contains(service_await(fixture->service, SERVICE_EXEC, 0)->body, ":90000}");
	g_assert_cmpstr(output_of(host, "sai_control_interrupt", DESK), ==,
			"{'interrupted':false}");
	g_assert_cmpstr(output_of(host, "sai_control_close", DESK), ==, "{'ok':true}");
	g_assert_false(service_lease_is_open(fixture->service));

	service_set_machines(fixture->service, TWO_COMPUTERS);
	g_assert_cmpstr(output_of(host, "sai_machines", "{}"), ==,
			"{'machines':[{'machineId':'m_1','name':'Desk','online':true},"
			"{'machineId':'m_2','status':'hibernated'}]}");
	assert_contains(host_failure(host, host_ask_tool(host, "sai_live_link", "{}")),
			"sai_machines lists them");
}

static void
test_what_a_block_gives(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	Host *host = fixture->host;

	open_desk(host);
	SERVICE_ANSWER(fixture->service, SERVICE_EXEC, .status = 200,
		       .body = "{\"result\":[1.0,\"\\ud800\\u0000\"],"
			       "\"observations\":{\"screenshotOmitted\":true}}");
	const char *omitted = host_success(host, host_ask_exec(host, "m_1", "1"));
	assert_contains(omitted, "1.0,");
	assert_contains(omitted, "'\\ud800\\u0000'");
	assert_contains(omitted, "screenshot was omitted");

	SERVICE_ANSWER(fixture->service, SERVICE_EXEC, .status = 200,
		       .body = "{\"error\":{\"kind\":\"exception\",\"message\":\"no\"}}");
	assert_contains(host_success(host, host_ask_exec(host, "m_1", "1")), "'kind': 'exception'");

	SERVICE_ANSWER(fixture->service, SERVICE_EXEC, .cut = TRUE);
	assert_contains(host_failure(host, host_ask_exec(host, "m_1", "1")), "outcome is unknown");
	g_assert_cmpuint(service_count(fixture->service, SERVICE_EXEC), ==, 3);
}

static void
test_only_open_opens(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	Host *host = fixture->host;

	assert_contains(host_failure(host, host_ask_exec(host, "m_1", "1")),
			"404 control_not_open");
	open_desk(host);
	service_end_lease(fixture->service, "lock_lost");
	for (int i = 0; i < 2; i++) {
		const char *failure = host_failure(host, host_ask_exec(host, "m_1", "1"));
		assert_contains(failure, "410 control_closed; reason lock_lost");
		assert_contains(failure, "sai_control_open");
	}
	g_assert_cmpuint(service_count(fixture->service, SERVICE_OPEN), ==, 1);

	open_desk(host);
	service_end_lease(fixture->service, "idle_timeout");
	assert_contains(host_success(host, host_ask_tool(host, "sai_control_open", DESK)),
			"without its variables");
	g_assert_true(service_lease_is_open(fixture->service));
}

static void
test_a_slow_open_reports_progress(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	Host *host = fixture->host;

	SERVICE_ANSWER(fixture->service, SERVICE_OPEN, .held = TRUE);
	const int open = host_ask(host, "tools/call",
				  "{'name':'sai_control_open','arguments':" DESK
				  ",'_meta':{'progressToken':'p'}}");
	const int exec = host_ask_exec(host, "m_1", "1");
	service_await(fixture->service, SERVICE_OPEN, 0);

	assert_contains(host_show(host, host_next(host), "params"),
			"'progressToken':'p','progress':1,");
	assert_contains(host_show(host, host_next(host), "params"), "'progress':2,");
	service_release(fixture->service);
	host_success(host, open);
	assert_contains(host_success(host, exec), "42");
}

static void
test_a_cancelled_open_is_closed(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	SERVICE_ANSWER(fixture->service, SERVICE_OPEN, .held = TRUE);
	const int open = host_ask_tool(fixture->host, "sai_control_open", DESK);

	service_await(fixture->service, SERVICE_OPEN, 0);
	host_cancel(fixture->host, open);
	service_await(fixture->service, SERVICE_CLOSE, 0);
	open_desk(fixture->host);
}

static void
test_cancelling_stops_just_that_block(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	Host *host = fixture->host;

	open_desk(host);
	const int running = start_long_block(fixture);
	const int unwanted = host_ask_exec(host, "m_1", "unwanted()");
	const int wanted = host_ask_exec(host, "m_1", "wanted()");
	host_cancel(host, unwanted);
	host_cancel(host, running);

	assert_contains(host_success(host, wanted), "42");
	assert_contains(service_await(fixture->service, SERVICE_EXEC, 1)->body, "\"wanted()");
}

static void
test_interrupt_and_close_overtake(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	Host *host = fixture->host;

	open_desk(host);
	const int first = start_long_block(fixture);
	const int queued = host_ask_exec(host, "m_1", "1");
	g_assert_cmpstr(output_of(host, "sai_control_interrupt", DESK), ==, "{'interrupted':true}");
	assert_contains(host_success(host, first), "'kind': 'interrupted'");
	assert_contains(host_failure(host, queued), "before it was sent");

	const int second = start_long_block(fixture);
	g_assert_cmpstr(output_of(host, "sai_control_close", DESK), ==, "{'ok':true}");
	assert_contains(host_success(host, second), "'kind': 'interrupted'");
}

static void
test_several_computers_at_once(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	Host *host = fixture->host;

	service_set_machines(fixture->service, TWO_COMPUTERS);
	open_desk(host);
	host_success(host, host_ask_tool(host, "sai_control_open", "{'machine_id':'m_2'}"));
	const int slow = start_long_block(fixture);
	assert_contains(host_success(host, host_ask_exec(host, "m_2", "1")), "42");
	assert_contains(service_await(fixture->service, SERVICE_EXEC, 1)->head, "/m_2/");
	service_release(fixture->service);
	host_success(host, slow);

	g_autoptr(Outcome) recordings =
		RUN("sh", "-c", "find \"$XDG_STATE_HOME\" -name '*.reins' | wc -l");
	g_assert_cmpstr(recordings->out, ==, "2\n");
}

static void
test_one_computer_can_be_singled_out(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	g_autoptr(Host) host = HOST("reins", "mcp", "-m", "desk");

	service_set_machines(fixture->service, TWO_COMPUTERS);
	assert_lacks(output_of(host, "sai_machines", "{}"), "m_2");
	assert_contains(host_failure(host, host_ask_exec(host, "m_2", "1")), "machine_not_found");
	g_assert_cmpuint(service_count(fixture->service, SERVICE_BEAT), ==, 0);
}

static void
test_leaving_closes_its_own_lease(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	open_desk(fixture->host);
	start_long_block(fixture);
	host_signal(fixture->host, SIGTERM);
	g_assert_cmpuint(service_count(fixture->service, SERVICE_INTERRUPT), >=, 1);
	g_assert_false(service_lease_is_open(fixture->service));
}

static void
test_leaving_keeps_the_lease_of_another(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	service_open_lease(fixture->service);
	open_desk(fixture->host);
	start_long_block(fixture);
	g_clear_pointer(&fixture->host, host_free);
	g_assert_cmpuint(service_count(fixture->service, SERVICE_INTERRUPT), >=, 1);
	g_assert_true(service_lease_is_open(fixture->service));
}

static void
test_leaving_deletes_no_disk(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	service_set_machines(fixture->service, "[{\"machineId\":\"free-u_1\"}]");
	host_success(fixture->host,
		     host_ask_tool(fixture->host, "sai_control_open", "{'machine_id':'free-u_1'}"));
	g_clear_pointer(&fixture->host, host_free);
	g_assert_true(service_lease_is_open(fixture->service));
}

static void
test_no_tool_gets_past_the_stop(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	static const char *const tools[] = { "sai_control_open", "sai_control_exec",
					     "sai_control_interrupt", "sai_control_close",
					     "sai_live_link" };
	Host *host = fixture->host;

	open_desk(host);
	const int running = start_long_block(fixture);
	const int queued = host_ask_exec(host, "m_1", "1");
	g_autoptr(Outcome) stop = RUN("reins", "stop");
	g_assert_cmpint(stop->status, ==, 0);
	g_assert_cmpuint(service_count(fixture->service, SERVICE_INTERRUPT), >=, 1);
	assert_contains(host_success(host, running), "Your user has stopped you");
	assert_contains(host_failure(host, queued), "Your user has stopped you");

	g_clear_pointer(&fixture->host, host_free);
	host = fixture->host = HOST("reins", "mcp");
	for (gsize i = 0; i < G_N_ELEMENTS(tools); i++)
		assert_contains(
			host_failure(host, host_ask_tool(host, tools[i],
							 "{'machine_id':'m_1','code':'1'}")),
			"Ask them");
	g_assert_cmpuint(service_count(fixture->service, SERVICE_EXEC), ==, 1);
	g_assert_true(service_lease_is_open(fixture->service));

	outcome_free(RUN("reins", "resume"));
	assert_contains(host_success(host, host_ask_exec(host, "m_1", "1")), "42");
}

/* As when the agent's block is queued behind another client's. */
static void
test_the_stop_insists(Fixture *fixture, gconstpointer data G_GNUC_UNUSED)
{
	open_desk(fixture->host);
	const int running = start_long_block(fixture);

	SERVICE_ANSWER(fixture->service, SERVICE_INTERRUPT, .status = 202,
		       .body = "{\"interrupted\":true}");
	outcome_free(RUN("reins", "stop"));
	g_assert_cmpuint(service_count(fixture->service, SERVICE_INTERRUPT), >=, 2);
	assert_contains(host_success(fixture->host, running), "'kind': 'interrupted'");
}

static void
add(const char *name, void (*test)(Fixture *fixture, gconstpointer data))
{
	g_autofree char *path = g_strconcat("/mcp/cloud/", name, NULL);
	g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	add("shapes", test_shapes);
	add("what-a-block-gives", test_what_a_block_gives);
	add("only-open-opens", test_only_open_opens);
	add("a-slow-open-reports-progress", test_a_slow_open_reports_progress);
	add("a-cancelled-open-is-closed", test_a_cancelled_open_is_closed);
	add("cancelling-stops-just-that-block", test_cancelling_stops_just_that_block);
	add("interrupt-and-close-overtake", test_interrupt_and_close_overtake);
	add("several-computers-at-once", test_several_computers_at_once);
	add("one-computer-can-be-singled-out", test_one_computer_can_be_singled_out);
	add("leaving-closes-its-own-lease", test_leaving_closes_its_own_lease);
	add("leaving-keeps-the-lease-of-another", test_leaving_keeps_the_lease_of_another);
	add("leaving-deletes-no-disk", test_leaving_deletes_no_disk);
	add("no-tool-gets-past-the-stop", test_no_tool_gets_past_the_stop);
	add("the-stop-insists", test_the_stop_insists);
	return g_test_run();
}
