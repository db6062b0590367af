/* Random programs must do as a block just what the engine's own eval() makes them do. */
#include <malloc.h>
#include <string.h>

#include "computer/engine/rewrite.h"
#include "tests/computer/client.h"

#define SEED 20
#define PROGRAMS 1500
#define DEPTH 4
#define LEAK_ROUNDS 500

/*
 * In these, S is a statement, E an expression, V a var, L a new let or const, N a new number and
 * @ an await, which the program for eval() lacks. A ; may become a line end, for better or worse.
 */
static const char *const statements[] = {
	"E;",
	"E;",
	"E;",
	"V = E;",
	"var V;",
	"var V = E, V = E;",
	"var { x: V = E, y: [V, , ...V] } = { y: [E] };",
	"var [V = E, { length: V }] = [E, 's'];",
	"{ S S }",
	"{ let L = E; S }",
	"if (E) S",
	"if (E) S else S",
	"for (var V of [E, E]) S",
	"for (var V in { k: E }) { S continue; }",
	"for (let i = 0; i < 2; i++) S",
	"for (var V = E; false; ) S",
	"do S while (t(0));",
	"while (t(N)) { { S } break; }",
	"switch (E) { case E ? 1 : 2: S default: S }",
	"try { S } catch { S }",
	"try { S throw t(N); } catch (e) { S } finally { S }",
	"label_N: for (;;) { { S } break; }",
	"/* } ; */ S",
	";",
};
static const char *const top_statements[] = {
	"let L = E;",
	"let L, L = E;",
	"const { 0: L = E, ...L } = [E, E];",
	"class L { static if = t(N); var() { let a; } }",
	"function L(a = 1) { var b; return /}/ }",
	"async function* L() { await 1; }",
};
static const char *const expressions[] = {
	"t(N)",
	"@t(N)",
	"V",
	"0",
	"'; // }'",
	"V++",
	"++V",
	"(E)",
	"[E, E].length",
	"E + E",
	"E\n- E",
	"E / E",
	"E ? E : E",
	"(E, E)",
	"!E",
	"typeof @-t(N)",
	"typeof @new Date(N).getTime()",
	"typeof @function () {}",
	"typeof @class extends Object {}",
	"typeof @[t]?.[0]`${t(N)}`",
	"typeof @V++",
	"'k' in { k: E, var: 1, if() {} }",
	"/[/;]`/.source",
	"`${E};${{ x: E }.x}`",
	"(function\n()\n{ var a = 1; return a })()",
	"(V = () => { let b }\n, 1)",
	"t\n(N)",
	"Math\n.abs(N)",
};
static const char *const terminators[] = { ";", ";\n", "\n", " // ;\n", "/*\n*/" };

typedef struct {
	GRand *random;
	GString *block;
	GString *plain;
	GString *names; /* to compare at the end */
	guint numbers;
} Generator;

#define PICK(generator, choices)                                                                   \
	(choices)[g_rand_int_range((generator)->random, 0, G_N_ELEMENTS(choices))]

static void
emit(Generator *generator, const char *text)
{
	g_string_append(generator->block, text);
	g_string_append(generator->plain, text);
}

static void
expand(Generator *generator, const char *pattern, int depth, gboolean at_top)
{
	static const char *const variables[] = { "a", "b", "c" };
	static const char *const leaves[] = { "t(N)", "@t(N)", "V" };

	for (const char *at = pattern; *at != '\0'; at++) {
		char text[16] = { *at };
		if (*at == 'S') {
			expand(generator, depth > 0 ? PICK(generator, statements) : "E;", depth - 1,
			       FALSE);
		} else if (*at == 'E') {
			expand(generator,
			       depth > 0 ? PICK(generator, expressions) : PICK(generator, leaves),
			       depth - 2, FALSE);
		} else if (*at == '@') {
			g_string_append(generator->block, "await ");
		} else if (*at == 'V') {
			emit(generator, PICK(generator, variables));
		} else if (*at == 'N' || *at == 'L') {
			g_snprintf(text, sizeof text, *at == 'L' ? "n%u" : "%u",
				   ++generator->numbers);
			emit(generator, text);
			if (*at == 'L' && at_top)
				g_string_append_printf(generator->names, ", %s", text);
		} else {
			emit(generator,
			     *at == ';' && at[1] == '\0' ? PICK(generator, terminators) : text);
		}
	}
}

#define RESET "var a = 1, b = 2, c = 3, trace = []; 0"
#define STATE "[trace, a, b, c%s].map(v => typeof v === 'function' ? v.name + v : v)"

static Reply *
run_by_eval(const char *program)
{
	g_autofree char *quoted = reins_json_quote(program);
	g_autofree char *code =
		g_strdup_printf("(function (a, b, c) { return eval(%s) })(1, 2, 3)", quoted);

	assert_result(RESET, "0");
	return run(code);
}

static void
assert_alike(const char *program, const Reply *ours, const Reply *theirs)
{
	const char *our_result = reply_json(ours, "result", NULL);
	const char *their_result = reply_json(theirs, "result", NULL);
	const char *our_error = reply_json(ours, "error", "message", NULL);
	const char *their_error = reply_json(theirs, "error", "message", NULL);

	if (!g_str_equal(our_result, their_result) ||
	    strncmp(our_error, their_error, strlen("\"TypeError")) != 0)
		g_error("%s\ngave %s%s, but eval gave %s%s", program, our_result, our_error,
			their_result, their_error);
}

/* FALSE if the program is one that fails. */
static gboolean
compare_one(GRand *random)
{
	g_autoptr(GString) block = g_string_new(NULL);
	g_autoptr(GString) plain = g_string_new(NULL);
	g_autoptr(GString) names = g_string_new(NULL);
	Generator generator = { random, block, plain, names, 0 };

	for (int count = g_rand_int_range(random, 1, 5); count > 0; count--) {
		const gboolean declares = g_rand_int_range(random, 0, 4) == 0;
		expand(&generator, declares ? PICK(&generator, top_statements) : "S", DEPTH, TRUE);
	}

	g_autofree char *state = g_strdup_printf(STATE, names->str);
	g_autoptr(Reply) their_value = run_by_eval(plain->str);
	g_string_append_printf(plain, "\n;%s", state);
	g_autoptr(Reply) their_state = run_by_eval(plain->str);

	assert_result(RESET, "0");
	g_autoptr(Reply) our_value = run(block->str);
	assert_alike(block->str, our_value, their_value);
	if (reins_json_member(our_value->body, "error") != NULL)
		return FALSE;
	g_autoptr(Reply) our_state = run(state);
	assert_alike(block->str, our_state, their_state);
	return TRUE;
}

static void
test_same_as_eval(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
	guint succeeded = 0;

	computer_open(sandbox);
	assert_result("function t(n) { trace.push(n); return n }", "");
	for (int i = 0; i < PROGRAMS; i++)
		succeeded += compare_one(random);
	g_test_message("%u of %d ran without an error", succeeded, PROGRAMS);
	g_assert_cmpuint(succeeded, >, PROGRAMS / 2);
}

static guint
count_lines(const char *text)
{
	guint lines = 1;
	for (; *text != '\0'; text++)
		lines += *text == '\n';
	return lines;
}

static void
test_survives_nonsense(void)
{
	static const char *const pieces[] = {
		"var ",  "let ", "const ", "class ", "function ", "async ",   "await ", "if ",
		"else ", "for ", "do ",    "try ",   "catch ",    "finally ", "case ",  "extends ",
		"a ",    "(",    ")",      "[",      "]",         "{",        "}",      "`",
		"${",    "/",    "'",      ",",      ";",         ":",        "?",      "=",
		"=>",    "...",  ".",      "\n",
	};
	g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
	const Generator generator = { .random = random };

	for (int i = 0; i < 50000; i++) {
		g_autoptr(GString) code = g_string_new(NULL);
		for (int count = g_rand_int_range(random, 0, 12); count > 0; count--)
			g_string_append(code, PICK(&generator, pieces));
		g_autofree char *rewritten = reins_rewrite(code->str);
		g_assert_cmpuint(count_lines(rewritten), >, count_lines(code->str));
	}
}

/* Returns the bytes that are then in use. */
static gsize
rewrite_every_start_of(const char *code)
{
	for (int round = 0; round < LEAK_ROUNDS; round++) {
		for (gsize length = 0; length <= strlen(code); length++) {
			g_autofree char *start = g_strndup(code, length);
			g_free(reins_rewrite(start));
		}
	}
	return mallinfo2().uordblks;
}

/* What would follow the end of unfinished code has no token to go with. */
static void
test_code_cut_short_leaks_nothing(void)
{
	static const char code[] = "if (a) var b = await c; else for (var d of e) try { f } "
				   "catch { g } finally { await h }; class I {}; let j = 1";
	const gsize with_caches_full = rewrite_every_start_of(code);

	g_assert_cmpuint(rewrite_every_start_of(code), <,
			 with_caches_full + LEAK_ROUNDS * sizeof(GString));
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/rewriting/same-as-eval", test_same_as_eval);
	g_test_add_func("/rewriting/survives-nonsense", test_survives_nonsense);
	g_test_add_func("/rewriting/code-cut-short-leaks-nothing",
			test_code_cut_short_leaks_nothing);
	return g_test_run();
}
