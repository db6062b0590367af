#include "simulang/tokenizer.h"

#include <string.h>

#include "simulang/scanner.h"

/* A letter for each token, in the order of ReinsTokenKind. */
static char *
kinds_of(const char *code)
{
	g_autoptr(GArray) tokens = reins_tokenize(code);
	GString *kinds = g_string_new(NULL);

	for (guint i = 0; i < tokens->len; i++)
		g_string_append_c(kinds,
				  "#kcnp1str()+!"[g_array_index(tokens, ReinsToken, i).kind]);
	return g_string_free(kinds, FALSE);
}

static void
test_kinds(void)
{
	static const char *const cases[][2] = {
		{ "a / b / c", "n+n+n" },
		{ "a = /[/]/g // no", "n+r#" },
		{ "if (a) /b/.test(c)", "k(n)r+p(n)" },
		{ "f(a) / 2", "n(n)+1" },
		{ "{} /a/", "()r" },
		{ "x = {} / 2", "n+()+1" },
		{ "x = function () {} / 2", "n+k()()+1" },
		{ "function f() {} /a/", "kn()()r" },
		{ "a++ / 2", "n++1" },
		{ "`a${{ b: `}` }}c` / 2", "t(p+t)t+1" },
		{ "a.if / a?.class", "n+p+n+p" },
		{ "a ?.5 : 1e-3", "n+1+1" },
		{ "for (let of of of) async", "k(knkn)n" },
		{ "'a\\'' \"b\" null é \\", "sscn!" },
	};

	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *kinds = kinds_of(cases[i][0]);
		g_assert_cmpstr(kinds, ==, cases[i][1]);
	}
}

static void
test_completeness(void)
{
	static const char *const complete[] = {
		"",      "a",  "a++",     "f(1) // (",       "if (a) b", "do a; while (b)",
		"'open", "a)", "x => {}", "try {} catch {}", "/[(]/",    "`${1}`",
	};
	static const char *const incomplete[] = {
		"f(",     "[1,",  "a +",          "a.",    "if (a)",  "if (a) b; else",
		"try {}", "x =>", "function f()", "do a;", "class A", "`a",
		"`${",    "/* a", "await",
	};

	for (gsize i = 0; i < G_N_ELEMENTS(complete); i++) {
		if (!reins_code_is_complete(complete[i]))
			g_error("%s is complete", complete[i]);
	}
	for (gsize i = 0; i < G_N_ELEMENTS(incomplete); i++) {
		if (reins_code_is_complete(incomplete[i]))
			g_error("%s is not complete", incomplete[i]);
	}
}

static void
assert_tokens_tile(const char *code)
{
	g_autoptr(GArray) tokens = reins_tokenize(code);
	const char *at = code;
	gboolean new_line = FALSE;

	for (guint i = 0; i < tokens->len; i++) {
		const ReinsToken *token = &g_array_index(tokens, ReinsToken, i);
		g_assert_true(reins_scan_space(at, &new_line) == code + token->start);
		g_assert_cmpuint(token->end, >, token->start);
		g_assert_cmpuint(token->end, <=, strlen(code));
		if (token->partner >= 0) {
			const ReinsToken *other =
				&g_array_index(tokens, ReinsToken, token->partner);
			g_assert_cmpint(other->partner, ==, i);
			g_assert_cmpuint(other->depth, ==, token->depth);
		}
		at = code + token->end;
	}
	g_assert_cmpint(*reins_scan_space(at, &new_line), ==, '\0');
}

static void
test_any_text_is_tiled(void)
{
	static const char *const pieces[] = {
		"(",        ")",     "[",
		"]",        "{",     "}",
		"`",        "${",    "/",
		"/*",       "*/",    "//",
		"'",        "\"",    "\\",
		"\n",       "\r",    " ",
		"#",        "1e",    "+",
		".",        "?",     ":",
		"0x",       "é",     "\xff",
		"\\u",      "if",    "do",
		"a",        "class", "\xe2\x80\xa8",
		"\xC0\x80",
	};
	g_autoptr(GRand) random = g_rand_new_with_seed(7);

	for (int i = 0; i < 100000; i++) {
		g_autoptr(GString) code = g_string_new(NULL);
		for (int count = g_rand_int_range(random, 0, 16); count > 0; count--)
			g_string_append(code,
					pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
		assert_tokens_tile(code->str);
	}
}

int
main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/tokenizer/kinds", test_kinds);
	g_test_add_func("/tokenizer/completeness", test_completeness);
	g_test_add_func("/tokenizer/any-text-is-tiled", test_any_text_is_tiled);
	return g_test_run();
}
