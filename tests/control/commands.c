/* What exec, machines, interrupt and close print, and how they exit, on the stand-in service. */
#include <signal.h>
#include <string.h>

#include "session/file_commands.h"
#include "tests/support/service.h"

#define TWO_COMPUTERS                                                                              \
	"[{\"machineId\":\"m_1\",\"name\":\"Desk\",\"os\":\"linux\",\"state\":\"asleep\"},"        \
	"{\"machineId\":\"m_2\",\"name\":\"Büro\\u001b[2J\",\"online\":true},{\"name\":\"no "     \
	"id\"}]"

static void
answer_block(Service *service, const char *body)
{
	SERVICE_ANSWER(service, SERVICE_EXEC, .status = 200, .body = body);
}

static void
test_values_survive_whole(void)
{
	static const char exact[] = "[\"a\\u0000b\",\"\\ud800\",1.0,1E400,-0,9007199254740993]";
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();
	g_autofree char *body = g_strdup_printf("{\"result\":%s,\"error\":null}", exact);

	answer_block(service, body);
	g_autoptr(Outcome) value = RUN("reins", "exec", "1");
	g_assert_cmpint(value->status, ==, 0);
	g_assert_cmpstr(g_strchomp(value->out), ==, exact);

	answer_block(service, body);
	g_autoptr(Outcome) whole = RUN("reins", "exec", "--json", "1");
	g_assert_cmpstr(g_strchomp(whole->out), ==, body);

	answer_block(service, "{\"result\":\"a\\u0000b\",\"logs\":[\"c\\u0000\\u001b[2Jd\"]}");
	g_autoptr(Outcome) bare = RUN("reins", "exec", "1");
	g_assert_cmpmem(bare->out, bare->out_length, "a\0b\n", 4);
	g_assert_cmpstr(bare->err, ==, "c\\x00\\x1b[2Jd\n");
}

static void
test_a_failed_block_exits_with_1(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	answer_block(service, "{\"logs\":[\"before\"],"
			      "\"error\":{\"kind\":\"newfangled\",\"message\":\"no\"}}");
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "1");
	g_assert_cmpint(outcome->status, ==, 1);
	g_assert_cmpstr(outcome->out, ==, "");
	g_assert_cmpstr(outcome->err, ==, "before\nnewfangled: no\n");
}

static void
test_wrong_usage_exits_with_2(void)
{
	static const char *const cases[][2] = {
		{ "reins exec", "takes one block" },
		{ "reins exec 1 2", "takes one block" },
		{ "reins exec ' '", "empty" },
		{ "reins exec -f /nonexistent/a.js", "/nonexistent/a.js" },
		{ "reins exec --timeout 301 1", "from 1 to 300" },
		{ "reins exec --nonsense 1", "--nonsense" },
		{ "head -c 200001 /dev/zero | tr '\\0' 1 | reins exec -", "limit is 200000" },
		{ "reins exec --local -m Desk 1", "only one of" },
		{ "reins exec --screen 10 1", "\"10\"" },
		{ "reins exec --ssh=-oProxyCommand=true 1", "[USER@]HOST" },
		{ "SAI_API_KEY= reins exec -m Desk 1", "SAI_API_KEY is not set" },
		{ "reins close now", "takes no arguments" },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(Outcome) outcome = RUN("sh", "-c", cases[i][0]);
		assert_contains(outcome->err, cases[i][1]);
		g_assert_cmpint(outcome->status, ==, 2);
	}
	g_assert_cmpuint(service_count(service, SERVICE_MACHINES), ==, 0);
}

static void
test_an_omitted_screenshot_comes_in_slices(void)
{
	static const char omitted[] = "{\"observations\":{\"screenshotOmitted\":true}}";
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();
	const char *path = sandbox_path(sandbox, "shot");

	answer_block(service, omitted);
	g_autoptr(Outcome) told = RUN("reins", "exec", "1");
	assert_contains(told->err, "screenshot was omitted");

	g_autofree char *image = g_strnfill(REINS_SLICE_BYTES + 3, 'a');
	g_autofree char *slice = g_base64_encode((const guchar *)image, REINS_SLICE_BYTES);
	g_autofree char *length = g_strdup_printf("{\"result\":\"%zu\"}", strlen(slice) + 4);
	g_autofree char *first = g_strdup_printf("{\"result\":\"%s\"}", slice);
	answer_block(service, omitted);
	answer_block(service, length);
	answer_block(service, first);
	answer_block(service, "{\"result\":\"YWFh\"}");
	answer_block(service, "{}");

	g_autoptr(Outcome) fetched = RUN("reins", "exec", "--screenshot", path, "1");
	g_autoptr(Outcome) saved = RUN("cat", path);
	g_assert_cmpint(fetched->status, ==, 0);
	g_assert_true(g_str_equal(saved->out, image));
}

static void
test_ctrl_c_interrupts_the_block(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	SERVICE_ANSWER(service, SERVICE_EXEC, .held = TRUE);
	/* As when the interrupt overtakes its block. */
	SERVICE_ANSWER(service, SERVICE_INTERRUPT, .status = 202,
		       .body = "{\"interrupted\":false}");
	g_autoptr(GSubprocess) exec = START("reins", "exec", "for (;;);");
	service_await(service, SERVICE_EXEC, 0);
	g_subprocess_send_signal(exec, SIGINT);

	g_autoptr(Outcome) outcome = program_finish(exec, "");
	g_assert_cmpint(outcome->status, ==, 1);
	assert_contains(outcome->err, "interrupted:");
	g_assert_true(service_lease_is_open(service));
}

static void
test_a_second_ctrl_c_leaves(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	SERVICE_ANSWER(service, SERVICE_EXEC, .held = TRUE);
	SERVICE_ANSWER(service, SERVICE_INTERRUPT, .held = TRUE);
	g_autoptr(GSubprocess) exec = START("reins", "exec", "for (;;);");
	service_await(service, SERVICE_EXEC, 0);
	g_subprocess_send_signal(exec, SIGINT);
	service_await(service, SERVICE_INTERRUPT, 0);
	g_subprocess_send_signal(exec, SIGINT);

	g_autoptr(Outcome) outcome = program_finish(exec, "");
	g_assert_cmpint(outcome->status, ==, 3);
	assert_contains(outcome->err, "may still be running");
}

static void
test_interrupt_and_close(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();
	g_autoptr(Outcome) idle = RUN("reins", "interrupt");

	g_assert_cmpint(idle->status, ==, 0);
	assert_contains(idle->err, "No block was running");

	SERVICE_ANSWER(service, SERVICE_EXEC, .held = TRUE);
	g_autoptr(GSubprocess) exec = START("reins", "exec", "for (;;);");
	service_await(service, SERVICE_EXEC, 0);
	g_autoptr(Outcome) busy = RUN("reins", "interrupt");
	g_autoptr(Outcome) stopped = program_finish(exec, "");
	g_assert_cmpstr(busy->err, ==, "");
	g_assert_cmpint(stopped->status, ==, 1);

	SERVICE_ANSWER(service, SERVICE_CLOSE, .status = 403);
	SERVICE_ANSWER(service, SERVICE_CLOSE, .status = 410);
	for (int i = 0; i < 3; i++) {
		g_autoptr(Outcome) closing = RUN("reins", "close");
		g_assert_cmpint(closing->status, ==, i == 0 ? 3 : 0);
	}
	g_assert_false(service_lease_is_open(service));
}

static void
test_machines(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	service_set_machines(service, TWO_COMPUTERS);
	g_autoptr(Outcome) table = RUN("reins", "machines");
	g_assert_cmpstr(table->out, ==,
			"NAME         ID   OS     STATE\n"
			"Desk         m_1  linux  asleep\n"
			"Büro\\x1b[2J  m_2  -      online\n");

	g_autoptr(Outcome) json = RUN("reins", "machines", "--json");
	assert_contains(json->out, "\"machineId\": \"m_2\"");
}

static void
test_choosing_a_computer(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	service_set_machines(service, TWO_COMPUTERS);
	g_autoptr(Outcome) unsaid = RUN("reins", "exec", "1");
	g_assert_cmpint(unsaid->status, ==, 2);
	assert_contains(unsaid->err, "Choose one with -m:\nNAME");

	g_autoptr(Outcome) unknown = RUN("reins", "close", "-m", "Attic");
	g_assert_cmpint(unknown->status, ==, 2);
	assert_contains(unknown->err, "No computer is called \"Attic\"");

	outcome_free(RUN("reins", "-m", "desk", "exec", "1"));
	outcome_free(RUN("reins", "exec", "-m", "m_2", "1"));
	assert_contains(service_await(service, SERVICE_EXEC, 0)->head, "/m_1/");
	assert_contains(service_await(service, SERVICE_EXEC, 1)->head, "/m_2/");

	service_set_machines(service, "[]");
	g_autoptr(Outcome) none = RUN("reins", "exec", "1");
	g_assert_cmpint(none->status, ==, 3);
	assert_contains(none->err, "has no computers");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/commands/values-survive-whole", test_values_survive_whole);
	g_test_add_func("/commands/a-failed-block-exits-with-1", test_a_failed_block_exits_with_1);
	g_test_add_func("/commands/wrong-usage-exits-with-2", test_wrong_usage_exits_with_2);
	g_test_add_func("/commands/an-omitted-screenshot-comes-in-slices",
			test_an_omitted_screenshot_comes_in_slices);
	g_test_add_func("/commands/ctrl-c-interrupts-the-block", test_ctrl_c_interrupts_the_block);
	g_test_add_func("/commands/a-second-ctrl-c-leaves", test_a_second_ctrl_c_leaves);
	g_test_add_func("/commands/interrupt-and-close", test_interrupt_and_close);
	g_test_add_func("/commands/machines", test_machines);
	g_test_add_func("/commands/choosing-a-computer", test_choosing_a_computer);
	return g_test_run();
}
