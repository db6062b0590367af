/* Blocks that do not end by themselves, and an engine that does. */
#include <glib/gstdio.h>
#include <signal.h>

#include "tests/computer/client.h"

#define ANNOUNCE "await machine.writeToFile({ path: 'started', text: '' });"
#define ENGINE_PID "+(await machine.exec({ command: 'pgrep -P $PPID reins-engine' })).stdout"

static GSocketConnection *
start(Sandbox *sandbox, const char *code)
{
	g_autofree char *announced = g_strconcat(ANNOUNCE, code, NULL);
	const char *started = sandbox_path(sandbox, "home/started");

	g_remove(started);
	GSocketConnection *block = block_send(announced, 60000);
	wait_for_file(started);
	return block;
}

static Reply *
interrupt(GSocketConnection *block)
{
	g_autoptr(Reply) answer = request("POST", CONTROL "/interrupt", NULL);
	assert_member(answer, "true", "interrupted");

	Reply *reply = request_finish(block);
	assert_member(reply, "\"interrupted\"", "error", "kind");
	return reply;
}

/* The alarm of the sandbox bounds the wait for a loop that never gets going. */
static void
test_endless_loops(void)
{
	static const char *const loops[] = {
		"while (true) spin()",
		"for (;;) try { for (;;) spin() } catch {} finally { continue }",
		"for (;;) await spin()",
		"for (;;) await Promise.resolve(spin())",
		"for (;;) try { await Promise.reject(spin()) } catch {}",
		"await (async () => { do await spin(); while (true) })()",
		"async function f() { await spin(); f() } f(); await new Promise(() => {})",
		"const chain = () => Promise.resolve().then(spin).then(chain); await chain()",
		"const queue = () => queueMicrotask(() => queue(spin())); queue()",
		"for await (const _ of (function* () { for (;;) yield spin() })());",
		"await Promise.all([1, 2, 3].map(async () => { for (;;) await spin() }))",
		"for (;;) await wait({ waitTime: 0 }).then(spin)",
		"for (;;) showMessageToUser({ message: `${spin()}` })",
		"for (;;) console.log(spin())",
		"setInterval(spin, 0); await new Promise(() => {})",
		"await new Promise(() => setTimeout(() => { for (;;) spin() }))",
		"({ get endless() { for (;;) spin() } })",
	};
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *spinning = sandbox_path(sandbox, "home/spinning");
	computer_open(sandbox);
	assert_result("var turns; function spin() {"
		      "  if (++turns === 20) machine.writeToFile({ path: 'spinning', text: '' }) }",
		      "");

	for (gsize i = 0; i < G_N_ELEMENTS(loops); i++) {
		g_test_message("%s", loops[i]);
		g_remove(spinning);
		assert_result("turns = 0", "0");
		GSocketConnection *block = block_send(loops[i], 60000);
		wait_for_file(spinning);

		g_autoptr(Reply) reply = interrupt(block);
		assert_contains(reply_json(reply, "variables", NULL), "\"turns\"");
		assert_result("var then = turns; await wait({ waitTime: 20, unit: 'ms' });"
			      "then >= 20 && turns === then",
			      "true");
	}
}

static void
test_time_out(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);
	assert_result("0", "0");

	g_autoptr(Reply) reply =
		request_finish(block_send("var kept = 1; console.log('before'); for (;;);", 1000));
	assert_member(reply, "\"timeout\"", "error", "kind");
	assert_member(reply, "[\"before\"]", "logs");
	assert_result("kept", "1");
}

static void
test_stopped_block_stays_stopped(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	assert_result("var resume, went = false; var gate = new Promise(done => resume = done); 0",
		      "0");
	GSocketConnection *block = block_send("machine.writeToFile({ path: 'waiting', text: '' });"
					      "try { await gate } finally { went = true }",
					      60000);
	wait_for_file(sandbox_path(sandbox, "home/waiting"));
	reply_free(interrupt(block));
	assert_result("resume(); await gate; await wait({ waitTime: 0 }); went", "false");
}

static void
test_loop_between_blocks(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	assert_result("var kept = setTimeout(() => {"
		      "  machine.writeToFile({ path: 'spinning', text: '' }); for (;;); }, 100)",
		      "");
	wait_for_file(sandbox_path(sandbox, "home/spinning"));
	g_autoptr(Reply) reply = request_finish(block_send("kept = null", 1000));
	assert_member(reply, "\"timeout\"", "error", "kind");
	assert_result("typeof kept", "\"number\"");
}

static void
test_engine_dies(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);
	const int engine = run_for_number("var lost = 1;" ENGINE_PID);
	g_assert_cmpint(engine, >, 1);

	GSocketConnection *block = start(sandbox, "await wait({ waitTime: 60 })");
	kill(engine, SIGKILL);
	g_autoptr(Reply) reply = request_finish(block);
	assert_contains(reply_json(reply, "error", NULL),
			"died (Killed), so the REPL was restarted");
	assert_member(reply, "[]", "variables");
	assert_result("typeof lost", "\"undefined\"");
}

static void
test_engine_will_not_stop(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);
	const int engine = run_for_number(ENGINE_PID);
	g_assert_cmpint(engine, >, 1);

	GSocketConnection *block = start(sandbox, "await wait({ waitTime: 60 })");
	kill(engine, SIGSTOP);
	g_autoptr(Reply) reply = interrupt(block);
	assert_contains(reply_json(reply, "error", NULL), "all variables are lost");
	wait_for_exit(engine);
	assert_result("1", "1");
}

static void
test_engine_outgrows_its_memory(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	assert_throws("for (var hoard = []; ; ) hoard.push(new Uint8Array(2e7).fill(1))",
		      "MB of memory, so the REPL was restarted");
	assert_result("typeof hoard", "\"undefined\"");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/stopping/endless-loops", test_endless_loops);
	g_test_add_func("/stopping/time-out", test_time_out);
	g_test_add_func("/stopping/stopped-block-stays-stopped", test_stopped_block_stays_stopped);
	g_test_add_func("/stopping/loop-between-blocks", test_loop_between_blocks);
	g_test_add_func("/stopping/engine-dies", test_engine_dies);
	g_test_add_func("/stopping/engine-will-not-stop", test_engine_will_not_stop);
	g_test_add_func("/stopping/engine-outgrows-its-memory", test_engine_outgrows_its_memory);
	return g_test_run();
}
