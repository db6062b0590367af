#include <string.h>

#include "tests/recording/support.h"

#define MARKUP "</script><img src=x onerror=\"document.title=1\"><!-- ``` "

static void
test_script_does_what_the_blocks_did(void)
{
	static const char *const blocks[] = {
		"const seen = []; let n = 1; function f() { return 'old' } // a comment",
		"[f()].forEach((x) => seen.push(x))",
		"let n = 2\nfunction f() { return 'new' }\n(seen).push(f(), n)",
		"class A { b = 1 }",
		"class A { b = 2 }\nseen.push(new A().b, `two\nlines`)",
		"if (n) { seen.push('if') }\nseen\n  .join()",
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "blocks.reins");
	const char *script = sandbox_path(sandbox, "blocks.js");

	for (gsize i = 0; i < G_N_ELEMENTS(blocks); i++) {
		g_autoptr(Outcome) failed = RUN("reins", "exec", "--record", path, "mistake()");
		RECORD(path, "%s", blocks[i]);
	}
	g_autoptr(Outcome) closed = RUN("reins", "close");
	g_autoptr(Outcome) exported = RUN("reins", "export", "--js", path, "-o", script);
	g_autoptr(Outcome) ran = RUN("reins", "exec", "-f", script);
	g_autofree char *text = contents_of(script);

	g_assert_cmpstr(exported->err, ==, "");
	g_assert_cmpstr(ran->err, ==, "");
	g_assert_cmpstr(ran->out, ==, "old,new,2,2,two\nlines,if\n");
	assert_contains(text, "async function main(params) {");
	assert_lacks(text, "mistake");
}

static void
test_script_warns_of_what_it_lacks(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "lacking.reins");
	g_autoptr(Outcome) unrecorded = RUN("reins", "exec", "var before = 1");
	g_autoptr(Outcome) failed =
		RUN("reins", "exec", "--record", path, "var half = 2, fine = 3; oops()");

	RECORD(path, "var fine = 4; before + half + fine");
	g_autoptr(Outcome) exported = RUN("reins", "export", "--js", path);
	g_assert_cmpstr(
		exported->err, ==,
		"reins: Block 2 uses \"before\", which no block of the script sets.\n"
		"reins: Block 2 uses \"half\" from block 1, which failed and is left out.\n");
}

static const char *
write_block(Sandbox *sandbox, const char *code, const char *refs)
{
	g_autofree char *text =
		g_strdup_printf("{\"type\":\"recording\",\"version\":1}\n"
				"{\"type\":\"code\",\"block\":1,\"code\":\"%s\"}\n"
				"{\"type\":\"refs\",\"block\":1,\"refs\":{%s}}\n"
				"{\"type\":\"result\",\"block\":1,\"response\":{}}\n",
				code, refs);

	return sandbox_write(sandbox, "written.reins", text);
}

static void
test_script_of_thousands_of_values(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(GString) code = g_string_new(NULL);

	for (int i = 0; i <= 5000; i++)
		g_string_append_printf(code, "t.type({ ref: 'e1', text: '%d' });", i % 5000);

	const char *path = write_block(sandbox, code->str, "\"e1\":{\"label\":\"Qty\"}");
	g_autoptr(Outcome) exported = RUN("prlimit", "--cpu=10", "reins", "export", "--js", path);
	assert_contains(exported->out, "\t\tqty: \"0\",\n\t\tqty2: \"1\",\n");
	assert_contains(exported->out, "\t\tqty5000: \"4999\",\n\t\t...params");
}

/* These labels are alike to g_str_hash(). */
static void
test_script_keeps_lookups_apart(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = write_block(
		sandbox, "(() => 'e1' + 'e2')()",
		"\"e1\":{\"label\":\"Ab\",\"in\":\"t\"},\"e2\":{\"label\":\"BA\",\"in\":\"t\"}");
	g_autoptr(Outcome) exported = RUN("reins", "export", "--js", path);

	assert_contains(exported->out, "(() => findRef");
	g_assert_false(g_regex_match_simple("(findRef\\w+) \\+ \\1\\)", exported->out, 0, 0));
}

static const char *
record_markup(Sandbox *sandbox)
{
	g_autofree char *text = contents_of(FIXTURE);
	const char *path = sandbox_write(sandbox, "<i>.reins", text);

	RECORD(path, "console.log('%s'); '%s'", MARKUP, MARKUP);
	return path;
}

static void
test_page_in_chromium(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *page = sandbox_path(sandbox, "page.html");
	g_autoptr(Outcome) exported =
		RUN("reins", "export", "--html", record_markup(sandbox), "-o", page);
	g_autofree char *steps = contents_of(SOURCE_TREE "/tests/recording/page.js");
	g_autofree char *code = g_strdup_printf("%s\nawait readPage('file://%s')", steps, page);
	g_autoptr(Outcome) read = RUN("reins", "exec", code);

	g_assert_cmpstr(read->err, ==, "");
	g_assert_cmpstr(read->out, ==,
			"1 / 6: Add up the prices\n"
			"2 / 6: exception: ReferenceError: Can't find variable: tab\n"
			"3 / 6: 16 pixels wide\n"
			"6 / 6: " MARKUP "\n"
			"5 / 6: 3 and 4\n"
			"found: 1 / 6\n"
			"images: 1, requests: 0, title: <i>.reins\n");
}

static void
test_page_tells_the_end(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "closed.reins");
	g_autoptr(Outcome) ran = RUN("reins", "exec", "--record", path, "--close", "1");
	g_autoptr(Outcome) page = RUN("reins", "export", "--html", path);

	g_assert_true(g_regex_match_simple("Afterwards: Lease on .* closed", page->out, 0, 0));
}

static void
test_markdown_and_screenshots(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = record_markup(sandbox);
	const char *report = sandbox_path(sandbox, "bug.md");
	g_autoptr(Outcome) exported = RUN("reins", "export", "--markdown", path, "-o", report);
	g_autofree char *text = contents_of(report);

	assert_contains(text, "# \\<i\\>.reins");
	assert_contains(text, "## Block 2: failed");
	assert_contains(text, "````text\n</script>");
	assert_contains(text, "](bug-3.png)");
	g_assert_true(g_file_test(sandbox_path(sandbox, "bug-3.png"), G_FILE_TEST_EXISTS));

	const char *copy = sandbox_path(sandbox, "copy.reins");
	g_autoptr(Outcome) page = RUN("reins", "export", "--html", "--no-screenshots", path);
	g_autoptr(Outcome) copied =
		RUN("reins", "export", "--recording", "--no-screenshots", path, "-o", copy);
	g_autofree char *copy_text = contents_of(copy);
	assert_contains(page->out, "3 and 4");
	assert_lacks(page->out, "base64");
	assert_contains(copy_text, "3 and 4");
	assert_lacks(copy_text, "base64");

	g_autoptr(ReinsIndex) original = reins_recording_open(path, NULL);
	g_autoptr(ReinsIndex) duplicate = reins_recording_open(copy, NULL);
	g_assert_cmpint(duplicate->created_at - original->created_at, <, 60000);

	g_autoptr(Outcome) onto_itself = RUN("reins", "export", "--html", path, "-o", path);
	g_assert_cmpint(onto_itself->status, ==, 2);
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/export/script", test_script_does_what_the_blocks_did);
	g_test_add_func("/export/warnings", test_script_warns_of_what_it_lacks);
	g_test_add_func("/export/many-values", test_script_of_thousands_of_values);
	g_test_add_func("/export/lookups", test_script_keeps_lookups_apart);
	g_test_add_func("/export/page", test_page_in_chromium);
	g_test_add_func("/export/page-tells-the-end", test_page_tells_the_end);
	g_test_add_func("/export/markdown", test_markdown_and_screenshots);
	return g_test_run();
}
