/* The lease and the key, when the network or the service misbehaves. */
#include <signal.h>

#include "control/http.h"
#include "tests/support/service.h"

static void
test_requests_follow_the_protocol(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();
	g_autofree char *url = g_strconcat(g_getenv("SAI_API_URL"), "//", NULL);

	g_setenv("SAI_API_URL", url, TRUE);
	g_setenv("SAI_API_KEY", " " SERVICE_KEY "\r\n", TRUE);
	service_set_machines(service, "[{\"machineId\":\"my desk/1\"}]");
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "--timeout", "7", "6 * 7");
	g_assert_cmpstr(outcome->out, ==, "42\n");

	const ServiceRequest *exec = service_await(service, SERVICE_EXEC, 0);
	assert_contains(exec->head, "POST /v1/machines/my%20desk%2F1/control/exec ");
	assert_contains(exec->head, "Authorization: Bearer " SERVICE_KEY "\n");
	assert_contains(exec->head, "Content-Type: application/json\n");
	g_assert_cmpstr(exec->body, ==, "{\"code\":\"6 * 7\",\"timeoutMs\":7000}");
	assert_lacks(service_await(service, SERVICE_OPEN, 0)->head, "Content-Type");
	g_assert_cmpuint(exec->connection, ==, 1);
}

static void
test_one_open_serves_many_commands(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	outcome_free(RUN("reins", "exec", "1"));
	g_assert_true(service_lease_is_open(service));
	outcome_free(RUN("reins", "exec", "--close", "2"));
	g_assert_false(service_lease_is_open(service));
	g_assert_cmpuint(service_count(service, SERVICE_OPEN), ==, 1);
	g_assert_cmpuint(service_count(service, SERVICE_EXEC), ==, 2);
}

static void
test_slow_open(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	SERVICE_ANSWER(service, SERVICE_OPEN, .held = TRUE);
	g_autoptr(GSubprocess) exec = START("reins", "exec", "1");
	service_await(service, SERVICE_OPEN, 0);
	g_assert_cmpuint(service_count(service, SERVICE_EXEC), ==, 0);
	service_release(service);

	g_autoptr(Outcome) outcome = program_finish(exec, "");
	g_assert_cmpstr(outcome->out, ==, "42\n");
	g_assert_cmpuint(service_count(service, SERVICE_OPEN), ==, 1);
}

static void
test_giving_up_an_open_closes_it(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	SERVICE_ANSWER(service, SERVICE_OPEN, .held = TRUE);
	g_autoptr(GSubprocess) exec = START("reins", "exec", "1");
	service_await(service, SERVICE_OPEN, 0);
	g_subprocess_send_signal(exec, SIGINT);

	g_autoptr(Outcome) outcome = program_finish(exec, "");
	g_assert_cmpint(outcome->status, ==, 1);
	assert_contains(outcome->err, "before it was sent");
	g_assert_cmpuint(service_count(service, SERVICE_CLOSE), ==, 1);
	g_assert_cmpuint(service_count(service, SERVICE_EXEC), ==, 0);
}

static void
test_a_block_is_sent_once(void)
{
	static const ServiceAnswer mishaps[] = {
		{ .cut = TRUE },
		{ .status = 502, .body = "Bad Gateway" },
		{ .status = 504, .body = "Gateway Timeout" },
		{ .status = 200, .body = "{\"result\":" },
		{ .status = 200 },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();

	for (gsize i = 0; i < G_N_ELEMENTS(mishaps); i++) {
		g_autoptr(Service) service = service_start();
		service_queue(service, SERVICE_EXEC, &mishaps[i]);

		g_autoptr(Outcome) outcome = RUN("reins", "exec", "pay()");
		g_assert_cmpint(outcome->status, ==, 3);
		assert_contains(outcome->err, "outcome is unknown");
		assert_lacks(outcome->err, "refused");
		g_assert_cmpuint(service_count(service, SERVICE_EXEC), ==, 1);
		g_assert_cmpuint(service_count(service, SERVICE_INTERRUPT), ==, 1);
	}
}

/* The block has not left, so its outcome is not in doubt. */
static void
test_a_cut_before_the_block(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	SERVICE_ANSWER(service, SERVICE_BEAT, .cut = TRUE);
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "pay()");
	g_assert_cmpint(outcome->status, ==, 3);
	assert_contains(outcome->err, "broke");
	assert_lacks(outcome->err, "unknown");
	g_assert_cmpuint(service_count(service, SERVICE_EXEC), ==, 0);
}

static void
test_stale_status(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	service_end_lease(service, "idle_timeout");
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "1");
	g_assert_cmpstr(outcome->out, ==, "42\n");
	assert_contains(outcome->err, "no block ran for too long");
	g_assert_cmpuint(service_count(service, SERVICE_OPEN), ==, 1);
}

static void
test_untrusted_certificate(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start_untrusted(sandbox);
	g_autoptr(Outcome) outcome = RUN("reins", "machines");

	g_assert_cmpint(outcome->status, ==, 3);
	assert_contains(outcome->err, "is not trusted");
	g_assert_cmpuint(service_count(service, SERVICE_MACHINES), ==, 0);
}

static void
test_nobody_listens(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	service_refuse_connections(service);
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "1");
	g_assert_cmpint(outcome->status, ==, 3);
	assert_contains(outcome->err, "Cannot reach http://127.0.0.1:");
}

static void
test_a_broken_libcurl(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();
	g_autofree char *search =
		g_strconcat("LD_LIBRARY_PATH=", sandbox_path(sandbox, "lib"), NULL);

	sandbox_write(sandbox, "lib/libcurl.so.4", "");
	g_autoptr(Outcome) outcome = RUN("env", search, "reins", "machines");
	g_assert_cmpint(outcome->status, ==, 3);
	assert_contains(outcome->err, "needs libcurl");
}

static void
test_redirects_are_not_followed(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	SERVICE_ANSWER(service, SERVICE_MACHINES, .status = 307, .header = "Location: /moved");
	g_autoptr(Outcome) outcome = RUN("reins", "machines");
	g_assert_cmpint(outcome->status, ==, 3);
	assert_contains(outcome->err, "redirect");
	g_assert_cmpuint(service_count(service, SERVICE_ELSEWHERE), ==, 0);
}

static void
test_a_proxy_never_sees_a_plain_key(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) proxy = service_start();
	g_autofree char *variable = g_strconcat("http_proxy=", g_getenv("SAI_API_URL"), NULL);
	g_autoptr(Service) service = service_start();
	g_autoptr(Outcome) outcome =
		RUN("env", "-u", "no_proxy", "-u", "NO_PROXY", variable, "reins", "machines");

	g_assert_cmpint(outcome->status, ==, 0);
	g_assert_cmpuint(service_count(proxy, SERVICE_ELSEWHERE), ==, 0);
}

static void
test_a_key_cannot_add_a_header(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();
	g_autoptr(Outcome) outcome = RUN("env", "SAI_API_KEY=one\r\nTwo: 2", "reins", "machines");

	g_assert_cmpint(outcome->status, ==, 2);
	assert_contains(outcome->err, "copy it again");
	g_assert_cmpuint(service_count(service, SERVICE_MACHINES), ==, 0);
}

/* Only the endpoint is made, so nothing would be dialled even if one of these got through. */
static void
test_addresses(void)
{
	static const char *const cases[][2] = {
		{ "http://sai.invalid", "unencrypted" },
		{ "http://127.0.0.1.sai.invalid", "unencrypted" },
		{ "http://localhost@sai.invalid", "must look like" },
		{ "http://sai.invalid#@localhost", "must look like" },
		{ "ftp://localhost", "must look like" },
		{ "sai.invalid", "must look like" },
		{ "https://sai.invalid/", NULL },
		{ "HTTP://LOCALHOST:8377", NULL },
		{ "http://[::1]:8377", NULL },
	};

	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GError) error = NULL;
		g_autoptr(ReinsEndpoint) endpoint =
			reins_endpoint_new_sai(cases[i][0], SERVICE_KEY, &error);

		g_assert_true((endpoint != NULL) == (cases[i][1] == NULL));
		if (endpoint == NULL)
			assert_contains(error->message, cases[i][1]);
	}
}

static void
test_an_answer_past_the_limit(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();
	g_autofree char *body = g_strnfill(REINS_ANSWER_MAX_BYTES + 1, ' ');

	SERVICE_ANSWER(service, SERVICE_EXEC, .status = 200, .body = body);
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "1");
	g_assert_cmpint(outcome->status, ==, 3);
	assert_contains(outcome->err, "over the limit of 64 MB");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/faults/requests-follow-the-protocol", test_requests_follow_the_protocol);
	g_test_add_func("/faults/one-open-serves-many-commands",
			test_one_open_serves_many_commands);
	g_test_add_func("/faults/slow-open", test_slow_open);
	g_test_add_func("/faults/giving-up-an-open-closes-it", test_giving_up_an_open_closes_it);
	g_test_add_func("/faults/a-block-is-sent-once", test_a_block_is_sent_once);
	g_test_add_func("/faults/a-cut-before-the-block", test_a_cut_before_the_block);
	g_test_add_func("/faults/stale-status", test_stale_status);
	g_test_add_func("/faults/untrusted-certificate", test_untrusted_certificate);
	g_test_add_func("/faults/nobody-listens", test_nobody_listens);
	g_test_add_func("/faults/a-broken-libcurl", test_a_broken_libcurl);
	g_test_add_func("/faults/redirects-are-not-followed", test_redirects_are_not_followed);
	g_test_add_func("/faults/a-proxy-never-sees-a-plain-key",
			test_a_proxy_never_sees_a_plain_key);
	g_test_add_func("/faults/a-key-cannot-add-a-header", test_a_key_cannot_add_a_header);
	g_test_add_func("/faults/addresses", test_addresses);
	g_test_add_func("/faults/an-answer-past-the-limit", test_an_answer_past_the_limit);
	return g_test_run();
}
