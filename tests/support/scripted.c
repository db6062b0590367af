#include "tests/support/scripted.h"

#include <unistd.h>

#define HANG_SECONDS 120

Outcome *
block_run(const char *code)
{
	alarm(HANG_SECONDS);
	return RUN("reins", "exec", "--local", code);
}

char *
block_value(const char *code)
{
	g_autoptr(Outcome) outcome = block_run(code);
	if (outcome->status != 0)
		g_error("%s failed:\n%s", code, outcome->err);
	return g_strchomp(g_steal_pointer(&outcome->out));
}

static char *
read_source(const char *path)
{
	g_autofree char *full = g_build_filename(SOURCE_TREE, path, NULL);
	char *source = NULL;

	g_assert_true(g_file_get_contents(full, &source, NULL, NULL));
	return source;
}

void
scripted_load(const char *path)
{
	g_autofree char *source = read_source(path);
	g_free(block_value(source));
}

static void
run_test(gconstpointer name)
{
	g_autofree char *code = g_strdup_printf("await runTest('%s')", (const char *)name);
	g_autoptr(Outcome) outcome = block_run(code);

	if (outcome->status != 0 || !g_str_equal(outcome->out, "passed\n")) {
		g_test_message("%s%s", outcome->out, outcome->err);
		g_test_fail();
	}
}

void
scripted_add(const char *group, const char *path)
{
	g_autofree char *source = read_source(path);
	g_autoptr(GRegex) heading = g_regex_new("^test\\(\"([^\"]+)\"", G_REGEX_MULTILINE, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;

	scripted_load("tests/support/scripted.js");
	scripted_load(path);
	g_assert_true(g_regex_match(heading, source, 0, &match));
	do {
		char *name = g_match_info_fetch(match, 1);
		g_autofree char *test =
			g_strdelimit(g_build_path("/", group, name, NULL), " ", '-');
		g_test_add_data_func_full(test, name, run_test, g_free);
	} while (g_match_info_next(match, NULL));
}

void
scripted_choose_browser(Sandbox *sandbox, const char *script)
{
	const char *path = sandbox_write(sandbox, "browser", script);
	g_autofree char *settings = g_strdup_printf("[computer]\nbrowser = %s\n", path);

	outcome_free(RUN("chmod", "+x", path));
	sandbox_settings(sandbox, settings);
}
