#include "tests/manual/examples.h"

#include <glob.h>
#include <string.h>

#include "base/paths.h"

#define FENCED "^```\\w*\\n((?s:.*?))^```$"
#define INDENTED "(?<=\\n\\n)((?: {4}.*\\n)+)"
#define STATEMENT "`((?:var|await) [^`]+)`"
#define ROFF_DISPLAY "^\\.(?:Bd -literal.*|EX)\\n((?s:.*?))^\\.E[dE]$"
#define ROFF_LINE "^\\.Dl (.*)$"
#define MENTION "`(?:\\w+=\\S+ )?((?:reins |:[a-z])[^`]*)`"

static void
example_free(Example *example)
{
	g_free(example->file);
	g_free(example->text);
	g_free(example);
}

static char *
without_roff(const char *source)
{
	static const char *const escapes[][2] = {
		{ "\\(aq", "'" }, { "\\(dq", "\"" }, { "\\-", "-" }, { "\\&", "" }, { "\\e", "\\" },
	};
	GString *text = g_string_new(source);

	for (gsize i = 0; i < G_N_ELEMENTS(escapes); i++)
		g_string_replace(text, escapes[i][0], escapes[i][1], 0);
	return g_string_free(text, FALSE);
}

static void
gather_from(GPtrArray *examples, const char *path, const char *pattern)
{
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *page = NULL;

	g_assert_true(g_file_get_contents(path, &page, NULL, NULL));
	for (g_regex_match(regex, page, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL)) {
		g_autofree char *text = g_strstrip(g_match_info_fetch(match, 1));
		if (strstr(text, "──") != NULL)
			continue;

		Example *example = g_new0(Example, 1);
		example->file = g_path_get_basename(path);
		example->text = g_str_has_suffix(path, ".md") ? g_strdup(text) : without_roff(text);
		g_ptr_array_add(examples, example);
	}
}

static void
gather_from_each(GPtrArray *examples, const char *wildcard, const char *pattern)
{
	glob_t found;

	g_assert_cmpint(glob(wildcard, 0, NULL, &found), ==, 0);
	for (gsize i = 0; i < found.gl_pathc; i++)
		gather_from(examples, found.gl_pathv[i], pattern);
	globfree(&found);
}

static GPtrArray *
gather_from_markdown(const char *pattern)
{
	GPtrArray *examples = g_ptr_array_new_with_free_func((GDestroyNotify)example_free);

	gather_from(examples, SOURCE_TREE "/README.md", pattern);
	gather_from_each(examples, SOURCE_TREE "/docs/*.md", pattern);
	return examples;
}

GPtrArray *
examples_gather(void)
{
	static const char roff[] = "(?|" ROFF_DISPLAY "|" ROFF_LINE ")";
	GPtrArray *examples = gather_from_markdown("(?|" FENCED "|" INDENTED "|" STATEMENT ")");
	g_autofree char *generated = reins_path_beside_program("../../man/simulang.7");

	gather_from_each(examples, SOURCE_TREE "/man/reins*.[1-9]", roff);
	gather_from(examples, generated, roff);
	return examples;
}

GPtrArray *
examples_gather_mentions(void)
{
	return gather_from_markdown(MENTION);
}
