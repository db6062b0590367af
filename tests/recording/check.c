#include <string.h>

#include "recording/pins.h"
#include "tests/recording/support.h"

static void
test_fixture_passes(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Outcome) outcome = RUN("reins", "check", "--strict", FIXTURE);

	g_assert_cmpint(outcome->status, ==, 0);
	assert_contains(outcome->out, "ok     1  Add up the prices");
	assert_contains(outcome->out, "skip   2  await tab.click");
	assert_contains(outcome->out, "3 passed, 2 skipped");
}

/* Its second block gives what is in data.json, which has changed since. */
static const char *
record_data(Sandbox *sandbox)
{
	const char *path = sandbox_path(sandbox, "data.reins");
	const char *data =
		sandbox_write(sandbox, "data.json", "{\"at\":1,\"rows\":[{\"n\":\"a\"}]}");

	RECORD(path, "'# <&\x1b>'");
	RECORD(path, "JSON.parse(await machine.readFile({ path: '%s' }))", data);
	sandbox_write(sandbox, "data.json", "{\"rows\":[{\"n\":\"<b>\"}],\"at\":1.0}");
	return path;
}

static void
test_strictness(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = record_data(sandbox);
	g_autoptr(Outcome) lenient = RUN("reins", "check", path);
	g_autoptr(Outcome) strict = RUN("reins", "check", "--strict", path);

	g_assert_cmpint(lenient->status, ==, 0);
	g_assert_cmpint(strict->status, ==, 1);
	assert_contains(strict->out, "Block 2 differs in the value at .rows[0].n.\n"
				     "  expected: \"a\"\n  actual:   \"<b>\"\n");
	assert_lacks(strict->out, "\x1b");

	g_autoptr(cJSON) result = cJSON_Parse("{\"at\":1,\"rows\":[{\"n\":\"a\"}]}");
	pin_last(path, reins_pin_value(result, result->child));
	g_autoptr(Outcome) kept = RUN("reins", "check", path);
	g_assert_cmpint(kept->status, ==, 0);

	pin_last(path, reins_pin_value(result, result->child->next));
	g_autoptr(Outcome) broken = RUN("reins", "check", path);
	assert_contains(broken->out, "the value at .rows[0].n");
}

static void
test_formats(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = record_data(sandbox);

	RECORD(path, "3");
	g_autoptr(Outcome) tap = RUN("reins", "check", "--strict", "--format", "tap", path);
	assert_contains(tap->out, "1..3\nok 1 - '\\# <&");
	assert_contains(tap->out, "\nnot ok 2 - ");
	assert_contains(tap->out, "\nok 3 - 3 # SKIP");

	g_autoptr(Outcome) json = RUN("reins", "check", "--strict", "--format", "json", path);
	g_autoptr(cJSON) report = reins_json_parse(json->out, json->out_length, NULL);
	g_assert_false(reins_json_is_true(report, "passed"));
	g_assert_cmpfloat(reins_json_number(reins_json_member(report, "difference"), "block", 0),
			  ==, 2);

	g_autoptr(Outcome) junit = RUN("reins", "check", "--strict", "--format", "junit", path);
	g_autoptr(GMarkupParseContext) xml =
		g_markup_parse_context_new(&(const GMarkupParser){ 0 }, 0, NULL, NULL);
	g_assert_true(g_markup_parse_context_parse(xml, junit->out, -1, NULL));
	g_assert_true(g_markup_parse_context_end_parse(xml, NULL));
	assert_contains(junit->out, "tests=\"3\" failures=\"1\" errors=\"0\" skipped=\"1\"");
	assert_contains(junit->out, "actual:   &quot;&lt;b&gt;&quot;</failure>");
	g_assert_cmpint(tap->status + json->status + junit->status, ==, 3);
}

static void
test_exit_statuses(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Outcome) absent = RUN("reins", "check", sandbox_path(sandbox, "absent"));
	g_autoptr(Outcome) empty = RUN("reins", "check", sandbox_write(sandbox, "empty", ""));
	g_autoptr(Outcome) format = RUN("reins", "check", "--format", "xml", FIXTURE);

	g_assert_cmpint(absent->status, ==, 2);
	g_assert_cmpint(empty->status, ==, 2);
	g_assert_cmpint(format->status, ==, 2);

	const char *path = sandbox_path(sandbox, "closing.reins");
	const char *flag = sandbox_path(sandbox, "flag");
	RECORD(path, "await machine.exec({ command: 'test ! -e %s || reins close' })", flag);
	RECORD(path, "2");
	sandbox_write(sandbox, "flag", "");
	g_autoptr(Outcome) lost = RUN("reins", "check", path);
	g_assert_cmpint(lost->status, ==, 3);
}

static void
test_an_unknown_ref_is_not_sent(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "unknown.reins");

	RECORD(path, "({ click() {} }).click({ ref: 'e9' })");
	g_autoptr(Outcome) outcome = RUN("reins", "check", path);
	g_assert_cmpint(outcome->status, ==, 1);
	assert_contains(outcome->out, "which element the ref \"e9\" was");
}

static void
test_blind_input_keeps_its_pace(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "paced.reins");

	RECORD(path, "await machine.press({ key: 'enter' }); var pressed = Date.now(); 0");
	outcome_free(RUN("reins", "exec", "await wait({ waitTime: 0.4 })"));
	RECORD(path, "Date.now() - pressed > 300");
	outcome_free(RUN("reins", "exec", "await wait({ waitTime: 0.2 })"));
	RECORD(path, "Date.now() - pressed > 300 && 'paced'");

	g_autoptr(Outcome) checked = RUN("reins", "check", "--strict", path);
	g_assert_cmpint(checked->status, ==, 0);
	assert_contains(checked->out, "3 passed");

	g_autoptr(Outcome) script = RUN("reins", "export", "--js", path);
	g_assert_true(strstr(script->out, "await wait(") == g_strrstr(script->out, "await wait("));
	g_autoptr(Outcome) ran =
		RUN("reins", "exec", "-f", sandbox_write(sandbox, "paced.js", script->out));
	g_assert_cmpstr(ran->out, ==, "paced\n");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/check/fixture", test_fixture_passes);
	g_test_add_func("/check/strictness", test_strictness);
	g_test_add_func("/check/formats", test_formats);
	g_test_add_func("/check/exit-statuses", test_exit_statuses);
	g_test_add_func("/check/unknown-ref", test_an_unknown_ref_is_not_sent);
	g_test_add_func("/check/pace", test_blind_input_keeps_its_pace);
	return g_test_run();
}
