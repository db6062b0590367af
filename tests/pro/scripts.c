/* Simular Pro's dialect on the real desktop. Only the model and Google Sheets are stand-ins. */
#include "tests/browser/site.h"
#include "tests/sight/stand_in.h"
#include "tests/support/scripted.h"

static void
test_script_edits_a_row(void)
{
	g_free(block_value("var people = address(PEOPLE)"));
	g_autofree char *path = block_value(
		"Open({ url: people })\n"
		"Click({ at: 'Edit button', spatialRelation: 'right', anchorConcept: 'Bob' })\n"
		"Shortcut({ key: 'a', cmd: true })\n"
		"Type({ text: 'Zürich', withReturn: true })\n"
		"function readColumn(header) {\n"
		"  return Object.entries(GetTableColumn({ header }))\n"
		"    .map(([label, cell]) => `${label} ${GetCellValue({ cell })}`)\n"
		"}\n"
		"WriteToFile({ text: readColumn('City').join('\\n'), path: 'cities.txt' })");
	g_autofree char *written = NULL;

	g_assert_true(g_str_has_suffix(path, "/SimularActionResult/cities.txt"));
	g_assert_true(g_file_get_contents(path, &written, NULL, NULL));
	g_assert_cmpstr(written, ==, "B2 Oslo\nB3 Zürich\nB4 Rome\nB5 Bern");
}

static void
test_script_does_sums(void)
{
	g_autofree char *sums = block_value(
		"Open({ app: 'Calculator' })\n"
		"function calculate(keys) {\n"
		"  keys.split('').forEach((key) => Click({ at: `${key} button` }))\n"
		"  return GetAttributeOfElement({ elementRole: 'textField', attribute: 'value' })\n"
		"}\n"
		"var sums = ['12+30=', '7*6-50='].map(calculate)\n"
		"Shortcut({ key: 'q', cmd: true })\n"
		"sums");

	g_assert_cmpstr(sums, ==, "[\"42\",\"-8\"]");
}

static void
test_calls_are_interrupted(void)
{
	static const char *const blocks[] = {
		"[1, 2].forEach(() => { try { Wait({ waitTime: 600 }) } finally { late = true } })",
		"for (;;) try { WaitForConcepts({ concepts: ['unicorn'] }) } catch { late = true }",
	};

	g_free(block_value("var late = false; visit('Horse')"));
	for (gsize i = 0; i < G_N_ELEMENTS(blocks); i++) {
		g_autoptr(Outcome) outcome =
			RUN("reins", "exec", "--local", "--timeout", "1", blocks[i]);
		g_autofree char *late = block_value("late");
		assert_contains(outcome->err, "timeout");
		g_assert_cmpstr(late, ==, "false");
	}
}

static void
test_steps_are_logged(void)
{
	g_autoptr(Outcome) outcome = block_run(
		"visit('<input aria-label=Name>');"
		"await actWith({ type: 'click', line: 2 }, { type: 'scroll', direction: 'in' },"
		"  { type: 'done', summary: 'Fine' });"
		"Act({ task: 'Go' }); Respond({ message: 'Over' })");

	g_assert_cmpstr(
		outcome->err, ==,
		"[act] 1. {\"type\":\"click\",\"line\":2} on the textbox \"Name\"\n"
		"[act] 2. {\"type\":\"scroll\",\"direction\":\"in\"} failed: that is no direction\n"
		"[act] done: Fine\n[message] Over\n");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autofree char *settings = g_strdup_printf("[model]\nurl = http://127.0.0.1:%u/v1/\n",
						    stand_in_start(sandbox_path(sandbox, "home")));

	sandbox_settings(sandbox, settings);
	site_start();
	scripted_load("tests/browser/site.js");
	scripted_load("tests/pro/support.js");
	g_test_add_func("/pro/script-edits-a-row", test_script_edits_a_row);
	g_test_add_func("/pro/script-does-sums", test_script_does_sums);
	g_test_add_func("/pro/calls-are-interrupted", test_calls_are_interrupted);
	g_test_add_func("/pro/steps-are-logged", test_steps_are_logged);
	scripted_add("/pro/input", "tests/pro/input.js");
	scripted_add("/pro/elements", "tests/pro/elements.js");
	scripted_add("/pro/tables", "tests/pro/tables.js");
	scripted_add("/pro/model", "tests/pro/model.js");
	scripted_add("/pro/apps", "tests/pro/apps.js");
	return g_test_run();
}
