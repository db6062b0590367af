#include "block/secrets.h"

#include <string.h>

#include "block/mask.h"
#include "tests/recording/support.h"

#define MARK "Zq7xK"
#define VALUE MARK "\"\\é &/\n'😀-tail"

static void
assert_masked(const char *spelled, const char *value)
{
	g_autofree char *text = g_strconcat("<<", spelled, ">>", NULL);
	g_autofree char *masked = reins_mask(text, value, "*");

	if (masked == NULL || strspn(masked, "<*\\>") != strlen(masked))
		g_error("%s, as %s, became %s", value, text, masked);
}

static char *
escaped_for_json(const char *text)
{
	g_autofree char *quoted = reins_json_quote(text);
	return g_strndup(quoted + 1, strlen(quoted) - 2);
}

static void
test_any_value_in_any_spelling(void)
{
	static const char *const pieces[] = { "a",  "n",  "u",  "7",    "\\",  "\"", "'",
					      "\n", " ",  "&",  "%",    "+",   "é",  "😀",
					      "/",  "\t", "25", "amp;", "\x01" };

	for (int round = 0; round < 3000; round++) {
		g_autoptr(GString) value = g_string_new("k");
		for (int i = g_test_rand_int_range(1, 10); i > 0; i--)
			g_string_append(value,
					pieces[g_test_rand_int_range(0, G_N_ELEMENTS(pieces))]);

		g_autofree char *once = escaped_for_json(value->str);
		g_autofree char *twice = escaped_for_json(once);
		g_autofree char *in_url = g_uri_escape_string(value->str, NULL, FALSE);
		assert_masked(value->str, value->str);
		assert_masked(once, value->str);
		assert_masked(twice, value->str);
		assert_masked(in_url, value->str);
	}
}

static void
test_only_the_value_is_masked(void)
{
	static const char *const cases[][2] = {
		{ "a hunter22 b hunter22", "a * b *" },
		{ "\"hunter…", "\"*…" },
		{ "cut at hunte", "cut at *" },
		{ "hhunter22", "h*" },
		{ "a hunter went by", NULL },
		{ "fish", NULL },
		{ "HUNTER22", NULL },
	};

	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *masked = reins_mask(cases[i][0], "hunter22", "*");
		g_assert_cmpstr(masked, ==, cases[i][1]);
	}

	g_autofree char *short_one = reins_mask("exit x, next", "x", "*");
	g_assert_cmpstr(short_one, ==, "exit *, next");
}

static void
test_code_keeps_its_meaning(void)
{
	static const char *const cases[][2] = {
		{ "f('op3n\\x20up')", "f(secret(\"DOOR\"))" },
		{ "f(\"a op3n up\")", "f((\"a \" + secret(\"DOOR\") + \"\"))" },
		{ "`${a} op3n up`", "`${a} ${secret(\"DOOR\")}`" },
		{ "`${a}{c\\\\url}${b}`", "`${a}${secret(\"BRACES\")}${b}`" },
		{ "String.raw`{c\\url}`", "String.raw`${secret(\"BRACES\")}`" },
		{ "`${a} {c\\\\url}", "`${a} ${secret(\"BRACES\")}" },
		{ "f(`{c\\\\url}`)", "f(secret(\"BRACES\"))" },
		{ "({ 'op3n up': 1 }) // op3n up", "({ [secret(\"DOOR\")]: 1 }) // <secret DOOR>" },
	};

	g_assert_cmpstr(reins_secrets_adopt("op3n up", "Door:"), ==, "DOOR");
	g_assert_cmpstr(reins_secrets_adopt("another", "door"), ==, "DOOR_2");
	reins_secrets_adopt("{c\\url}", "braces");
	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *concealed = reins_secrets_conceal(cases[i][0]);
		g_assert_cmpstr(concealed, ==, cases[i][1]);
	}

	g_autofree char *sent =
		reins_secrets_reveal("secret('DOOR') + 'secret(\"DOOR\")' + a.secret('DOOR')");
	g_assert_cmpstr(sent, ==, "\"op3n up\" + 'secret(\"DOOR\")' + a.secret('DOOR')");
}

static void
test_it_is_in_no_output_or_file(void)
{
	static const char *const blocks[] = {
		"var key = secret('KEY'); key",
		"console.log(key, { key }); ({ [key]: JSON.stringify(JSON.stringify(key)) })",
		"var cut = 'x'.repeat(110) + key; console.log('x'.repeat(1992) + key)",
		"encodeURIComponent(key)",
		"throw new Error(key)",
		"secret('KEY').missing()",
		"await machine.exec({ command: 'env' })",
	};
	static const char *const forms[] = { "--js", "--html", "--markdown", "--recording" };
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "secret.reins");

	for (gsize i = 0; i < G_N_ELEMENTS(blocks); i++) {
		/* Most of these processes are never told it. */
		const char *told = strstr(blocks[i], "secret(") ? "REINS_SECRET_KEY=" VALUE : "A=";
		g_autoptr(Outcome) outcome =
			RUN("env", told, "reins", "exec", "--json", "--record", path, blocks[i]);

		assert_contains(outcome->out, "<secret KEY>");
		assert_lacks(outcome->out, MARK);
		assert_lacks(outcome->out, "-tail");
		assert_lacks(outcome->out, "REINS_SECRET");
	}
	g_autofree char *length = record(path, "key.length");
	g_assert_cmpstr(length, ==, "20\n");

	for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
		g_autoptr(Outcome) outcome = RUN("reins", "export", forms[i], path, "-o",
						 sandbox_path(sandbox, forms[i] + 2));
		g_assert_cmpint(outcome->status, ==, 0);
	}
	assert_nowhere(sandbox_path(sandbox, ""), MARK);
}

static void
test_a_missing_one_stops_the_block(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "secret('ABSENT')");

	g_assert_cmpint(outcome->status, ==, 2);
	assert_contains(outcome->err, "REINS_SECRET_ABSENT");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/secrets/any-spelling", test_any_value_in_any_spelling);
	g_test_add_func("/secrets/only-the-value", test_only_the_value_is_masked);
	g_test_add_func("/secrets/code", test_code_keeps_its_meaning);
	g_test_add_func("/secrets/in-no-file", test_it_is_in_no_output_or_file);
	g_test_add_func("/secrets/missing", test_a_missing_one_stops_the_block);
	return g_test_run();
}
