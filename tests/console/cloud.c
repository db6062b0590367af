/* The console on a stand-in for Sai's service, for what the local computer cannot play. */
#include <string.h>

#include "tests/console/console.h"
#include "tests/support/service.h"

#define WITH_SERVICE                                                                               \
	g_autoptr(Sandbox) sandbox = sandbox_new();                                                \
	g_autoptr(Service) service = service_start()

static void
test_slow_open(void)
{
	WITH_SERVICE;
	SERVICE_ANSWER(service, SERVICE_OPEN, .held = TRUE);
	g_autoptr(Screen) screen = SCREEN(80, 24, "reins");

	screen_wait_for(screen, "Desk  │  opening");
	screen_type(screen, "let early = 1");
	screen_wait_in(screen, "Code", "On Sai, let and const");
	screen_press(screen, "Enter");
	screen_wait_for(screen, "1 queued");
	g_assert_cmpuint(service_count(service, SERVICE_EXEC), ==, 0);

	service_await(service, SERVICE_OPEN, 0);
	service_release(service);
	screen_wait_in(screen, "Result", "│ 42 ");
	screen_press(screen, "Ctrl-Q");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
	g_assert_false(service_lease_is_open(service));
}

static void
test_refused_key(void)
{
	WITH_SERVICE;
	SERVICE_ANSWER(service, SERVICE_MACHINES, .status = 401,
		       .body = "{\"error\":\"Invalid API key\"}");
	g_autoptr(Screen) screen = SCREEN(80, 24, "reins");

	screen_wait_for(screen, "no lease");
	screen_wait_for(screen, "SAI_API_KEY");
	screen_press(screen, "F9");
	screen_wait_for(screen, "lease open");
	assert_lacks(screen_output(screen), SERVICE_KEY);
}

static void
test_cut_connection(void)
{
	WITH_SERVICE;
	g_autoptr(Screen) screen = console_start(160, 50);

	SERVICE_ANSWER(service, SERVICE_EXEC, .cut = TRUE);
	screen_run(screen, "pay()");
	screen_wait_in(screen, "Result", "? unknown");
	screen_run(screen, "1");
	screen_wait_in(screen, "Result", "│ 42 ");
	g_assert_cmpuint(service_count(service, SERVICE_EXEC), ==, 2);
}

static void
test_lost_lease(void)
{
	WITH_SERVICE;
	g_autoptr(Screen) screen = console_start(80, 24);

	service_end_lease(service, "idle");
	screen_run(screen, "1");
	screen_wait_for(screen, "lease lost");
	screen_wait_in(screen, "Result", "idle");
	screen_press(screen, "Esc Ctrl-Q");
	screen_wait_for_exit(screen);
	g_assert_cmpuint(service_count(service, SERVICE_CLOSE), ==, 0);
}

static void
test_picker(void)
{
	WITH_SERVICE;
	service_set_machines(
		service,
		"[{\"machineId\":\"m_1\",\"name\":\"Desk\",\"os\":\"linux\",\"state\":\"running\"},"
		"{\"machineId\":\"m_2\",\"name\":\"Lab\",\"os\":\"windows\",\"state\":\"asleep\"}"
		"]");
	g_autoptr(Screen) screen = SCREEN(80, 24, "reins");

	screen_wait_in(screen, "Computers", "Desk  m_1  linux    running");
	screen_wait_in(screen, "Computers", "Lab   m_2  windows  asleep");
	screen_press(screen, "w i n Enter");
	screen_wait_for(screen, "Lab  │  lease open");
	assert_contains(service_await(service, SERVICE_OPEN, 0)->head, "/m_2/");

	screen_command(screen, "computer");
	screen_wait_for(screen, "╭ Computers");
	screen_press(screen, "Enter");
	screen_wait_for(screen, "Release Lab first?");
	screen_press(screen, "y");
	screen_wait_for(screen, "Desk  │  lease open");
	assert_contains(service_await(service, SERVICE_CLOSE, 0)->head, "/m_2/");
}

static void
hold_short_lease(Service *service)
{
	service_open_lease(service);
	SERVICE_ANSWER(service, SERVICE_GET, .status = 200,
		       .body = "{\"status\":\"open\",\"expiresAfterIdleSec\":1}");
}

static void
test_heartbeats_behind_editor(void)
{
	WITH_SERVICE;
	hold_short_lease(service);
	g_autoptr(Screen) screen =
		SCREEN(80, 24, "env", "VISUAL=sh -c 'echo editing; read -r line'", "reins");

	screen_wait_for(screen, "lease open");
	screen_press(screen, "Alt-E");
	screen_wait_for(screen, "editing");
	service_await(service, SERVICE_BEAT, service_count(service, SERVICE_BEAT) + 2);
	screen_type(screen, "\n");
	screen_wait_for(screen, "heartbeat ");
}

static void
test_free_computer(void)
{
	WITH_SERVICE;
	service_set_machines(service, "[{\"machineId\":\"free-u1\",\"name\":\"Free\"}]");
	hold_short_lease(service);
	sandbox_settings(sandbox, "[console]\nrelease-after = 1\n");
	g_autoptr(Screen) screen = console_start(80, 24);

	/* Six beats are two seconds, in which any other computer would have been let go. */
	service_await(service, SERVICE_BEAT, 6);
	screen_press(screen, "Ctrl-Q");
	screen_wait_for(screen, "deletes this free computer");
	screen_press(screen, "Ctrl-Q");
	screen_wait_for(screen, "F1 help");
	g_assert_true(service_lease_is_open(service));
}

static void
test_live_link(void)
{
	WITH_SERVICE;
	g_autoptr(Screen) screen = console_start(160, 50);

	SERVICE_ANSWER(service, SERVICE_LIVE_LINK, .status = 200,
		       .body = "{\"liveUrl\":\"https://live.example/#token123\"}");
	SERVICE_ANSWER(service, SERVICE_REVOKE_LINKS, .status = 200, .body = "{\"revoked\":1}");
	screen_command(screen, "live");
	screen_wait_for(screen, "https://live.example/#token123");
	screen_command(screen, "live revoke");
	screen_wait_for(screen, "Links revoked: 1");
	assert_lacks(screen_text(screen), "token123");

	g_autoptr(Outcome) found = RUN("grep", "-r", "token123", sandbox_path(sandbox, "state"));
	g_assert_cmpint(found->status, ==, 1);
}

static void
test_learned(void)
{
	WITH_SERVICE;
	g_autoptr(Screen) screen = console_start(160, 50);

	SERVICE_ANSWER(service, SERVICE_LEARNED, .status = 200,
		       .body = "{\"status\":\"done\",\"code\":\"async function main(params) {}\","
			       "\"parameters\":[{\"name\":\"city\"},"
			       "{\"name\":\"days\",\"defaultValue\":\"3\"}]}");
	screen_command(screen, "learned l_7 city='New \"York'");
	screen_wait_in(screen, "Result", "│ 42 ");
	assert_contains(service_await(service, SERVICE_LEARNED, 0)->head, "/learn/l_7 ");
	screen_press(screen, "F7");
	screen_wait_in(screen, "Code", "await main({\"city\":\"New \\\"York\",\"days\":\"3\"})");
}

static void
test_omitted_screenshot(void)
{
	WITH_SERVICE;
	g_autoptr(Screen) screen = console_start(160, 50);

	SERVICE_ANSWER(service, SERVICE_EXEC, .status = 200,
		       .body = "{\"logs\":[],\"observations\":{\"screenshotOmitted\":true}}");
	SERVICE_ANSWER(service, SERVICE_EXEC, .held = TRUE);
	screen_press(screen, "F2");
	screen_wait_in(screen, "Result", "omitted for its size. F2 fetches");
	screen_press(screen, "F2");
	screen_wait_for(screen, "fetching the screen");
	assert_contains(service_await(service, SERVICE_EXEC, 1)->body, "imageBase64");
	service_release(service);
}

static void
test_a_key_stops_the_countdown(void)
{
	WITH_SERVICE;
	sandbox_settings(sandbox, "[console]\nrelease-after = 6\n");
	g_autoptr(Screen) screen = console_start(80, 24);

	screen_wait_for(screen, "any key keeps it");
	screen_type(screen, "x");
	screen_wait_in(screen, "Code", "1 x");
	screen_wait_for(screen, "F1 help");
	assert_contains(screen_text(screen), "lease open");
}

/* By the time of the answer, the computer may be another console's. */
static void
test_lease_lost_while_asking(void)
{
	WITH_SERVICE;
	service_set_machines(service, "[{\"machineId\":\"free-u1\",\"name\":\"Free\"}]");
	hold_short_lease(service);
	g_autoptr(Screen) screen = console_start(80, 24);

	screen_press(screen, "Ctrl-Q");
	screen_wait_for(screen, "deletes this free computer");
	service_end_lease(service, "idle");
	screen_wait_for(screen, "lease lost");
	screen_press(screen, "y");
	screen_wait_for_exit(screen);
	g_assert_cmpuint(service_count(service, SERVICE_CLOSE), ==, 0);
}

/* The blocks that it would have waited for end while its secret is being typed. */
static void
test_repeating_after_a_prompt(void)
{
	WITH_SERVICE;
	const char *path = sandbox_path(sandbox, "earlier.reins");
	outcome_free(RUN("env", "REINS_SECRET_KEY=hunter22", "reins", "exec", "--record", path,
			 "secret('KEY')"));
	g_autoptr(Screen) screen = SCREEN(160, 50, "reins", "--record", path);

	screen_run(screen, "2");
	screen_run(screen, "3");
	screen_wait_in(screen, "Result", "block 3");
	SERVICE_ANSWER(service, SERVICE_EXEC, .held = TRUE);
	const guint sent = service_count(service, SERVICE_EXEC);
	screen_press(screen, "Alt-G Down Enter Enter Down Enter F7 Home F5");
	screen_wait_for(screen, "Value of the secret KEY");
	service_await(service, SERVICE_EXEC, sent);
	service_release(service);
	screen_wait_in(screen, "Code", "block 1 of 5");
	screen_press(screen, "h u n t e r 2 2 Enter");
	screen_wait_in(screen, "Logs", "6 secret(");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/console/cloud/slow-open", test_slow_open);
	g_test_add_func("/console/cloud/refused-key", test_refused_key);
	g_test_add_func("/console/cloud/cut-connection", test_cut_connection);
	g_test_add_func("/console/cloud/lost-lease", test_lost_lease);
	g_test_add_func("/console/cloud/picker", test_picker);
	g_test_add_func("/console/cloud/heartbeats-behind-editor", test_heartbeats_behind_editor);
	g_test_add_func("/console/cloud/free-computer", test_free_computer);
	g_test_add_func("/console/cloud/live-link", test_live_link);
	g_test_add_func("/console/cloud/learned", test_learned);
	g_test_add_func("/console/cloud/omitted-screenshot", test_omitted_screenshot);
	g_test_add_func("/console/cloud/a-key-stops-the-countdown", test_a_key_stops_the_countdown);
	g_test_add_func("/console/cloud/lease-lost-while-asking", test_lease_lost_while_asking);
	g_test_add_func("/console/cloud/repeating-after-a-prompt", test_repeating_after_a_prompt);
	return g_test_run();
}
