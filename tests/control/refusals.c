/* Every HTTP error of the protocol, as "reins exec" reports it, and which of them it waits out. */
#include <string.h>

#include "tests/support/service.h"

#define LONG_WAIT "Retry-After: 900"

typedef struct {
	const char *name;
	ServiceRoute route;
	int status;
	const char *fields; /* of the body, beside an error that is @name up to any "/" */
	const char *cause;
	const char *next_step;
} Row;

static const Row rows[] = {
	{ "invalid_machine", SERVICE_OPEN, 400, "", "not a valid computer id", "reins machines" },
	{ "machine_not_supported", SERVICE_OPEN, 400, "", "its own Sai agent", "Choose another" },
	{ "invalid_body", SERVICE_EXEC, 400, ",\"details\":[\"timeoutMs\"]", "[\"timeoutMs\"]",
	  "Check its length" },
	{ "unauthorized", SERVICE_MACHINES, 401, "", "key was not accepted", "SAI_API_KEY" },
	{ "insufficient_credits", SERVICE_MACHINES, 402, "", "out of credits", "Add credits" },
	{ "forbidden", SERVICE_OPEN, 403, "", "does not admit this account", "Ask its owner" },
	{ "own_computer_access_off", SERVICE_OPEN, 403, "", "turned off", "under API keys" },
	{ "phone_verification_required", SERVICE_OPEN, 403, "", "verified phone", "Verify one" },
	{ "phone_allowance_in_use", SERVICE_OPEN, 403, "", "Another account uses", "paid plan" },
	{ "spend_cap_reached", SERVICE_OPEN, 403,
	  ",\"resetsAt\":\"2027-02-01T00:00:00Z\",\"scope\":\"api_key\"",
	  "scope api_key; resets at 2027-02-01T00:00:00Z", "Raise the cap" },
	{ "machine_not_found", SERVICE_OPEN, 404, "", "no such computer", "reins machines" },
	{ "control_not_open", SERVICE_EXEC, 404, "", "holds no lease", "Open a new one" },
	{ "machine_busy", SERVICE_OPEN, 409, "", "busy with a Sai task", "Try again in 15 min" },
	{ "machine_busy/key", SERVICE_OPEN, 409,
	  ",\"holder\":{\"type\":\"api_key\",\"last4\":\"9f2c\"}", "key ending in 9f2c",
	  "Close that lease" },
	{ "machine_busy/old-key", SERVICE_OPEN, 409,
	  ",\"holder\":{\"type\":\"api_key\",\"last4\":null}", "held by another API key",
	  "Close that lease" },
	{ "machine_busy/playground", SERVICE_OPEN, 409, ",\"holder\":{\"type\":\"playground\"}",
	  "held by the Sai playground", "Close that lease" },
	{ "not_free_tier", SERVICE_OPEN, 409, "", "only for accounts on the free plan",
	  "Choose another" },
	{ "control_closed/closed", SERVICE_EXEC, 410, ",\"reason\":\"closed\"",
	  "closed with this key", "open a new one" },
	{ "control_closed/idle", SERVICE_EXEC, 410, ",\"reason\":\"idle_timeout\"",
	  "no block ran for too long", "open a new one" },
	{ "control_closed/lock", SERVICE_EXEC, 410, ",\"reason\":\"lock_lost\"",
	  "a Sai task claimed", "open a new one" },
	{ "control_closed/dead", SERVICE_EXEC, 410, ",\"reason\":\"unresponsive\"",
	  "stopped answering", "open a new one" },
	{ "control_closed/shutdown", SERVICE_EXEC, 410, ",\"reason\":\"shutdown\"",
	  "stopped or restarted", "open a new one" },
	{ "control_closed/owner", SERVICE_EXEC, 410, ",\"reason\":\"closed_by_owner\"",
	  "owner closed it", "open a new one" },
	{ "control_closed/new", SERVICE_EXEC, 410, ",\"reason\":\"meteor\"", "ended: meteor",
	  "open a new one" },
	{ "rate_limited/opens", SERVICE_OPEN, 429, "", "hourly limit", "Try again in 15 min" },
	{ "rate_limited/blocks", SERVICE_EXEC, 429, "", "hourly limit", "Try again in 15 min" },
	{ "budget_exhausted", SERVICE_OPEN, 429, "", "free computer time", "00:00 UTC" },
	{ "internal", SERVICE_OPEN, 500, ",\"errorId\":\"e_77\"", "support the id e_77",
	  "Try again" },
	{ "dispatcher_unavailable", SERVICE_OPEN, 502, "", "cannot reach the computer",
	  "Try again" },
	{ "machine_unavailable", SERVICE_OPEN, 503, "", "did not come up in time", "Try again" },
	{ "no_capacity", SERVICE_OPEN, 503, "", "no room", "Try again" },
	{ "yet_to_be_invented", SERVICE_OPEN, 418, "", "was refused", "reins doctor" },
};

static char *
complaint_of_exec(void)
{
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "1");

	g_assert_cmpint(outcome->status, ==, 3);
	g_assert_cmpstr(outcome->out, ==, "");
	return g_steal_pointer(&outcome->err);
}

static void
test_row(gconstpointer data)
{
	const Row *row = data;
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();
	g_autofree char *code = g_strndup(row->name, strcspn(row->name, "/"));
	g_autofree char *body = g_strdup_printf("{\"error\":\"%s\",\"message\":\"Its words\"%s}",
						code, row->fields);
	g_autofree char *evidence = g_strdup_printf("HTTP %d %s: Its words", row->status, code);

	SERVICE_ANSWER(service, row->route, .status = row->status, .body = body,
		       .header = LONG_WAIT);
	g_autofree char *complaint = complaint_of_exec();
	assert_contains(complaint, row->cause);
	assert_contains(complaint, row->next_step);
	assert_contains(complaint, evidence);
	g_assert_cmpuint(service_count(service, row->route), ==, 1);
}

static void
test_body_forms(void)
{
	g_autofree char *long_page = g_strnfill(5000, 'x');
	g_autofree char *cut_page = g_strdup_printf("HTTP 403: %.500s...)", long_page);
	const char *const forms[][2] = {
		{ "{\"error\":\"forbidden\"}", "does not admit this account (HTTP 403 forbidden)" },
		{ "{\"error\":\"Not for you\"}", "(HTTP 403 Not for you)" },
		{ "{\"error\":{\"why\":1}}", "(HTTP 403 {\"why\":1})" },
		{ "<h1>Blocked</h1>\r\n", "(HTTP 403: <h1>Blocked</h1>)" },
		{ "[1]", "(HTTP 403: [1])" },
		{ "", "(HTTP 403)" },
		{ long_page, cut_page },
		{ "\x1b]0;title\a\xff", "\\x1b]0;title\\x07" },
		{ "{\"error\":\"Bad key " SERVICE_KEY "\"}", "Bad key [your key]" },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
		SERVICE_ANSWER(service, SERVICE_OPEN, .status = 403, .body = forms[i][0]);
		g_autofree char *complaint = complaint_of_exec();
		assert_contains(complaint, forms[i][1]);
	}
}

static gint64
pause_before(Service *service, ServiceRoute route, guint index)
{
	return service_await(service, route, index)->time -
	       service_await(service, route, index - 1)->time;
}

static void
test_open_waits_as_told(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	SERVICE_ANSWER(service, SERVICE_OPEN, .status = 409, .header = "Retry-After: 1",
		       .body = "{\"error\":\"machine_busy\",\"retryAfterSeconds\":900}");
	SERVICE_ANSWER(service, SERVICE_OPEN, .status = 503,
		       .body = "{\"error\":\"no_capacity\",\"retryAfterSeconds\":0.5}");
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "1");
	g_assert_cmpint(outcome->status, ==, 0);
	assert_contains(outcome->err, "machine_busy). Trying again in 1 s.");
	assert_contains(outcome->err, "no_capacity). Trying again in 1 s.");
	g_assert_cmpint(pause_before(service, SERVICE_OPEN, 1), >=, G_USEC_PER_SEC);
	g_assert_cmpint(pause_before(service, SERVICE_OPEN, 2), >=, G_USEC_PER_SEC / 2);
}

static void
test_a_wait_of_nothing(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	SERVICE_ANSWER(service, SERVICE_OPEN, .status = 429, .header = "Retry-After: 0");
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "1");
	g_assert_cmpint(outcome->status, ==, 0);
	assert_contains(outcome->err, "Trying again in 1 s.");
}

static void
test_reads_are_retried_but_not_for_ever(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();

	for (int i = 0; i < 9; i++)
		SERVICE_ANSWER(service, SERVICE_MACHINES, .status = 500);
	g_autofree char *complaint = complaint_of_exec();
	assert_contains(complaint, "The service failed (HTTP 500). Try again");
	g_assert_cmpuint(service_count(service, SERVICE_MACHINES), ==, 4);
}

static void
test_waiting_is_only_where_safe(void)
{
	static const struct {
		ServiceRoute route;
		int status;
		const char *body;
	} cases[] = {
		{ SERVICE_EXEC, 429, "{\"error\":\"rate_limited\"}" },
		{ SERVICE_EXEC, 503, "" },
		{ SERVICE_OPEN, 500, "{\"error\":\"internal\"}" },
		{ SERVICE_OPEN, 429, "{\"error\":\"budget_exhausted\"}" },
		{ SERVICE_OPEN, 409, "{\"error\":\"machine_busy\",\"holder\":{}}" },
		{ SERVICE_OPEN, 403, "{\"error\":\"spend_cap_reached\"}" },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();

	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(Service) service = service_start();
		SERVICE_ANSWER(service, cases[i].route, .status = cases[i].status,
			       .body = cases[i].body, .header = "Retry-After: 1");
		g_free(complaint_of_exec());
		g_assert_cmpuint(service_count(service, cases[i].route), ==, 1);
	}
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	for (gsize i = 0; i < G_N_ELEMENTS(rows); i++) {
		g_autofree char *name = g_strconcat("/refusals/table/", rows[i].name, NULL);
		g_test_add_data_func(name, &rows[i], test_row);
	}
	g_test_add_func("/refusals/body-forms", test_body_forms);
	g_test_add_func("/refusals/open-waits-as-told", test_open_waits_as_told);
	g_test_add_func("/refusals/a-wait-of-nothing", test_a_wait_of_nothing);
	g_test_add_func("/refusals/reads-are-retried-but-not-for-ever",
			test_reads_are_retried_but_not_for_ever);
	g_test_add_func("/refusals/waiting-is-only-where-safe", test_waiting_is_only_where_safe);
	return g_test_run();
}
