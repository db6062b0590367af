/* What blocks give: values, variables, logs and errors. */
#include <string.h>

#include "control/protocol.h"
#include "tests/computer/client.h"

typedef const char *const Case[2];

static void
assert_results(const Case *cases, gsize count)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	computer_open(sandbox);
	for (gsize i = 0; i < count; i++)
		assert_result(cases[i][0], cases[i][1]);
}

static void
test_last_value(void)
{
	static const Case cases[] = {
		{ "", "" },
		{ "// nothing", "" },
		{ "#!/usr/bin/env reins\n1", "1" },
		{ "1; 2 // two", "2" },
		{ "await 1, await 2", "2" },
		{ "({ a: await 1 })", "{\"a\":1}" },
		{ "if (await 0) 'yes'; else 'no'", "\"no\"" },
		{ "1; if (await 0) 2", "" },
		{ "try { await Promise.reject(3) } catch (e) { e } finally { 4 }", "3" },
		{ "for (const n of [1, 2]) await (n * 2)", "4" },
		{ "switch (await 2) { case 1: 'a'; case true ? 2 : 3: 'b'; break; default: 'c' }",
		  "\"b\"" },
		{ "out: for (;;) { for (;;) { await 5; break out } }", "5" },
		{ "for await (var each of [Promise.resolve(7)]) each", "7" },
		{ "if (1) return await 8\n9", "8" },
		{ "Promise.resolve(10)", "10" },
		{ "[/[;}`]/.test('`'), `a${await `${1}}`}`, 8 /await 2/ 2]", "[true,\"a1}\",2]" },
		{ "var twice = n => n * 2\n;[1].map(twice)\n[0]", "2" },
		{ "'use strict'; (function () { return this })() === undefined", "true" },
		{ "this === globalThis", "true" },
		{ "var seen = []; (async () => { await 0; seen.push(1) })();"
		  "Promise.resolve().then(() => seen.push(2)); await 0; seen",
		  "[1,2]" },
	};
	assert_results(cases, G_N_ELEMENTS(cases));
}

static void
test_declarations_carry_over(void)
{
	static const Case cases[] = {
		{ "var a = await 1; let b = 2; const c = 3; class D { static d = 4 }", "" },
		{ "function sum() { return a + b + c + D.d }", "" },
		{ "sum()", "10" },
		{ "const a = 10, b = 20; let c = 30; c++; class D { static d = 40 } sum()", "101" },
		{ "let a; var c; [a, c]", "[null,31]" },
		{ "const { e, f: [g, , ...h] = [], ['i']: j = { k: 1 }, ...l } ="
		  " { e: 1, f: [2, 3, 4], m: 5 }",
		  "" },
		{ "[e, g, h, j, l, typeof f, typeof k]",
		  "[1,2,[4],{\"k\":1},{\"m\":5},\"undefined\",\"undefined\"]" },
		{ "for (var n = 0, o; n < 3; n++) if (n) { var [p] = [await n]; let inner = 1 }",
		  "" },
		{ "for (var { q } of [{ q: 1 }]); for (var r in { s: 1 }); for (let t of [1]);",
		  "" },
		{ "[n, o, p, q, r, typeof inner, typeof t]",
		  "[3,null,2,1,\"s\",\"undefined\",\"undefined\"]" },
		{ "early(); function early() { return late() } function late() { return 1 }", "1" },
		{ "function late() { return 2 }", "" },
		{ "early()", "2" },
		{ "async function* count() { yield await 1 } if (true) { function nested() {} }",
		  "" },
		{ "[(await count().next()).value, typeof nested]", "[1,\"function\"]" },
		{ "const arrow = () => {}; [arrow.name, count.name, D.name]",
		  "[\"arrow\",\"count\",\"D\"]" },
		{ "`${count}`", "\"async function* count() { yield await 1 }\"" },
		{ "function local() { var hidden = 1 } local(); typeof hidden", "\"undefined\"" },
		{ "var browser = 1, Map = 2, JSON = 3, Object = 4, Promise = 5; await browser",
		  "1" },
		{ "[Map, await wait({ waitTime: 0 })]", "[2,null]" },
	};
	assert_results(cases, G_N_ELEMENTS(cases));
}

static void
test_values_that_json_lacks(void)
{
	static const Case cases[] = {
		{ "undefined", "" },
		{ "null", "null" },
		{ "({ a: undefined, b: [undefined] })", "{\"b\":[null]}" },
		{ "[2n ** 64n, NaN, -1 / 0, Symbol('s'), function f() {}, /x/g]",
		  "[\"18446744073709551616\",\"NaN\",\"-Infinity\",\"Symbol(s)\",\"[Function: f]\","
		  "\"/x/g\"]" },
		{ "var loop = { twin: [] }; loop.again = loop.twin; loop.self = loop",
		  "{\"twin\":[],\"again\":[],\"self\":\"[Circular]\"}" },
		{ "[new Map([[1, 2]]), new Set([3]), new Uint8Array([4]), new Date(0)]",
		  "[[[1,2]],[3],[4],\"1970-01-01T00:00:00.000Z\"]" },
		{ "new RangeError('far')", "{\"name\":\"RangeError\",\"message\":\"far\"}" },
		{ "'a\\0b\\ud800🐎'", "\"a\\u0000b\\ud800🐎\"" },
		{ "'\xC0\x80\xED\xA0\x80'.length", "2" },
		{ "[0.1 + 0.2, 1e21]", "[0.30000000000000004,1e+21]" },
	};
	assert_results(cases, G_N_ELEMENTS(cases));
}

static void
test_huge_values_are_cut(void)
{
	static const char *const blocks[] = {
		"var long = 'x'.repeat(5e7); long",
		"'🐎'.repeat(1e6)",
		"var wide = new Array(2 ** 32 - 1); wide",
		"var doubled = [1]; for (let i = 0; i < 100; i++) doubled = [doubled, doubled]",
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	for (gsize i = 0; i < G_N_ELEMENTS(blocks); i++) {
		g_autoptr(Reply) reply = run(blocks[i]);
		g_assert_cmpuint(strlen(reins_json_string(reply->body, "result", "")), ==,
				 REINS_RESULT_MAX_BYTES);
		g_assert_cmpuint(strlen(reply_json(reply, "variables", NULL)), <, 1000);
	}
	g_autoptr(Reply) deep = run("var deep = []; for (let i = 0; i < 1e5; i++) deep = [deep]");
	assert_contains(reply_json(deep, "result", NULL), "[[\"[Too deep]\"]]");
}

static void
test_previews_run_no_code(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	g_autoptr(Reply) reply = run(
		"class Point { x = 1n }\n"
		"const all = { get spy() { throw 1 }, 'a b': [new Point(), new Map([[1, 's']])] };"
		"all.self = all; 0");
	assert_member(
		reply,
		"[{\"name\":\"Point\",\"type\":\"function\",\"preview\":\"[Function: Point]\"},"
		"{\"name\":\"all\",\"type\":\"object\",\"preview\":\"{ spy: [Getter], "
		"\\\"a b\\\": [Point { x: 1n }, Map { 1 => \\\"s\\\" }], self: [Circular] }\"}]",
		"variables");
}

static void
test_logs(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	g_autoptr(Reply) mixed =
		run("console.log('%s is %d%%', 'a', '7', { b: [null] }); console.error('bad\\0');"
		    "showMessageToUser({ message: 'hello' }); console.count(); throw 1");
	assert_member(mixed,
		      "[\"a is 7% { b: [null] }\",\"[error] bad\\u0000\",\"[message] hello\","
		      "\"default: 1\"]",
		      "logs");

	g_autoptr(Reply) many = run("for (let i = 1; i <= 1000; i++) console.log(i);"
				    "console.log('x'.repeat(1e6))");
	const cJSON *logs = reins_json_member(many->body, "logs");
	g_assert_cmpint(cJSON_GetArraySize(logs), ==, REINS_LOGS_MAX_LINES);
	assert_contains(reply_json(many, "logs", NULL), "\"100\",\"[802 lines left out]\",\"903\"");
	g_assert_cmpint(
		g_utf8_strlen(cJSON_GetArrayItem(logs, REINS_LOGS_MAX_LINES - 1)->valuestring, -1),
		==, REINS_LOG_MAX_UNITS);

	g_autoptr(Reply) unheard = run("Promise.reject(new Error('lost')); 1");
	assert_contains(reply_json(unheard, "logs", NULL), "nothing awaits: lost");
}

static void
test_timers(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	assert_result(
		"var rung = []; setTimeout(n => rung.push(n), 40, 2);"
		"setTimeout(() => rung.push(1)); clearTimeout(setTimeout(() => rung.push(0)));"
		"await new Promise(done => { const id = setInterval(() => {"
		"  if (rung.length > 1) { clearInterval(id); done() } }, 1) }); rung",
		"[1,2]");

	/* What is logged between blocks waits for one that somebody reads. */
	assert_result("setTimeout(() => { console.log('late');"
		      "  machine.writeToFile({ path: 'logged', text: '' }) }, 100); 0",
		      "0");
	wait_for_file(sandbox_path(sandbox, "home/logged"));
	g_autoptr(Reply) heartbeat = run("void 0");
	assert_member(heartbeat, "[]", "logs");
	g_autoptr(Reply) next = run("1");
	assert_member(next, "[\"late\"]", "logs");
}

static void
test_errors_name_their_place(void)
{
	static const char *const cases[][3] = {
		{ "throw new Error('needs_sign_in: x')", "needs_sign_in: x", "    at block:1:16" },
		{ "const z = await 1; let y = z; nope", "ReferenceError: Can't find variable: nope",
		  "    at block:1:35" },
		{ "function inner() {\r\n  null.x\r\n}\r\nawait 0; inner()",
		  "TypeError: null is not an object (evaluating 'null.x')",
		  "    at inner (block:2:7)\n    at block:4:15" },
		{ "\ninner()", "TypeError: null is not an object (evaluating 'null.x')",
		  "    at inner (line 2 of an earlier block)\n    at block:2:6" },
		{ "(await null).y",
		  "TypeError: null is not an object (evaluating '(await null).y')",
		  "    at block:1:13" },
		{ "1\n  await machine.readFile({ path: '/' })", "machine.readFile: / is a folder",
		  "    at block:2:25" },
		{ "z = 2", "TypeError: z is a constant: declare it again to change it",
		  "    at block:1:4" },
		{ "1\n'é' + ;\n3", "SyntaxError: Unexpected token ';'", "    at block:2:7" },
		{ "f(1,\n2", "SyntaxError: Unexpected end of script", "    at block:2:1" },
		{ "1 }; { 2", "SyntaxError: Unexpected token '}'", "    at block:1:3" },
		{ "throw { code: 7 }", "{ code: 7 }", NULL },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(Reply) reply = run(cases[i][0]);
		const cJSON *error = reins_json_member(reply->body, "error");
		g_assert_cmpstr(reins_json_string(error, "message", NULL), ==, cases[i][1]);
		g_assert_cmpstr(reins_json_string(error, "stack", NULL), ==, cases[i][2]);
	}
	assert_result("[y, z]", "[1,1]");
	assert_throws("(function again() { again() })()", "Maximum call stack size exceeded");
	assert_throws("({ toJSON() { throw new Error('shy') } })", "shy");
}

static void
test_wrong_calls(void)
{
	static const Case cases[] = {
		{ "await askUser({})", "askUser is not available in direct control: nobody" },
		{ "sai.click()", "sai is not available in direct control" },
		{ "await machine.exec('ls')",
		  "machine.exec: expected an object, not a string. It is "
		  "called as machine.exec({ command, cwd?" },
		{ "await machine.exec({ cmd: 'ls' })", "there is no argument named cmd" },
		{ "await wait({})", "wait: waitTime is required, as a number" },
		{ "await wait({ waitTime: NaN })", "not NaN" },
		{ "await wait({ waitTime: 1, unit: 'h' })", "must be 's' or 'ms', not \"h\"" },
		{ "await machine.readFile({ path: wait({ waitTime: 0 }) })",
		  "is an await missing?" },
		{ "var own = {}; own.own = own; await wait(own)",
		  "wait: its arguments cannot be sent" },
		{ "await Promise.all(Array.from({ length: 1001 }, () => wait({ waitTime: 1 })))",
		  "1000 calls are already running" },
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
		assert_throws(cases[i][0], cases[i][1]);
	assert_result("typeof window", "\"undefined\"");
}

static void
test_snapshot_is_no_string(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	assert_result("var { text } = await machine.pageContent(); text", "\"(empty)\"");
	assert_result("({ text })", "{\"text\":\"(empty)\"}");
	assert_result("`${text}`.includes('outline()')", "true");
	assert_throws("text.includes('x')", "a Snapshot is not a string");
	assert_throws("var { grep } = text; grep('x')", "is no Snapshot");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/repl/last-value", test_last_value);
	g_test_add_func("/repl/declarations-carry-over", test_declarations_carry_over);
	g_test_add_func("/repl/values-that-json-lacks", test_values_that_json_lacks);
	g_test_add_func("/repl/huge-values-are-cut", test_huge_values_are_cut);
	g_test_add_func("/repl/previews-run-no-code", test_previews_run_no_code);
	g_test_add_func("/repl/logs", test_logs);
	g_test_add_func("/repl/timers", test_timers);
	g_test_add_func("/repl/errors-name-their-place", test_errors_name_their_place);
	g_test_add_func("/repl/wrong-calls", test_wrong_calls);
	g_test_add_func("/repl/snapshot-is-no-string", test_snapshot_is_no_string);
	return g_test_run();
}
