/* Whatever floods the computer, it refuses by name and goes on, under a cap on memory and time. */
#include <sys/resource.h>
#include <unistd.h>

#include "tests/faults/family.h"
#include "tests/faults/proxy.h"
#include "tests/pragma/stand_in.h"
#include "tests/support/scripted.h"

#define DATA_BYTES (384 << 20)
#define PROCESSOR_SECONDS 5
#define HUGE_BYTES (1L << 34)

/* The engine and the browser reserve far more than they use, so they must have started by now. */
static void
cap_the_server(void)
{
	g_autoptr(GArray) servers = family_find("^reins-computer$");

	g_assert_cmpuint(servers->len, ==, 1);
	const int pid = g_array_index(servers, int, 0);
	g_assert_no_errno(
		prlimit(pid, RLIMIT_DATA, &(struct rlimit){ DATA_BYTES, DATA_BYTES }, NULL));
	g_assert_no_errno(prlimit(pid, RLIMIT_CPU,
				  &(struct rlimit){ PROCESSOR_SECONDS, PROCESSOR_SECONDS }, NULL));
}

static void
open_capped(const char *code)
{
	g_free(block_value(code));
	cap_the_server();
}

static void
assert_refused(const char *code, const char *reason)
{
	g_autoptr(Outcome) outcome = block_run(code);

	assert_contains(outcome->err, reason);
	g_assert_cmpint(outcome->status, ==, 1);
}

static void
assert_gives(const char *code, const char *expected)
{
	g_autofree char *value = block_value(code);
	g_assert_cmpstr(value, ==, expected);
}

static void
test_a_block(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	open_capped("var megabyte = 'x'.repeat(2 ** 20)");
	g_autoptr(Outcome) talker = block_run("for (let i = 0; i < 500; i++) console.log(megabyte);"
					      "megabyte.repeat(400)");

	g_assert_cmpint(talker->status, ==, 0);
	g_assert_cmpuint(talker->out_length >> 10, ==, 256);
	g_assert_cmpuint(strlen(talker->err), <=, 201 * 2001);
	assert_refused("await machine.writeToFile({ path: 'big', text: megabyte.repeat(65) })",
		       "over the limit of 64 MB");
}

static void
test_the_clipboard(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	open_capped("await machine.copyToClipboard({ text: 'x'.repeat(15 * 2 ** 20) })");

	assert_refused("await machine.copyToClipboard({ text: 'x'.repeat(15 * 2 ** 20 + 1) })",
		       "the clipboard's limit is 15 MB");
	assert_gives("(await machine.getFromClipboard()).length / 2 ** 20", "15");
	assert_refused("await machine.exec({ command: "
		       "'yes | head -c 100M | xclip -selection clipboard >/dev/null 2>&1' });"
		       "while ((await machine.getFromClipboard()).startsWith('x'));",
		       "the clipboard's limit is 15 MB");
	assert_gives("await machine.copyToClipboard({ text: 'oats' });"
		     "await machine.getFromClipboard()",
		     "oats");
}

static void
test_the_browser(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	open_capped("var page = await machine.browser.newtab()");

	assert_refused("await page.evaluate({ fn: `() => 'x'.repeat(70e6)` })", "is over 64 MB");
	assert_gives("await page.evaluate({ fn: '() => 6 * 7' })", "42");
}

static void
test_a_table(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	open_capped(
		"await machine.exec({ command: 'seq 51000 >cells; zenity --title Long --list "
		"$(seq -f --column=Day%g 30) $(cat cells) >/dev/null 2>&1 &' });"
		"while ((await machine.getWindow('Long')).length == 0) Wait({ waitTime: 0.02 });"
		"WaitForConcepts({ concepts: ['OK button'] })");

	assert_refused("GetTableColumn({ header: 'Day2' })", "over the limit of 50,000 cells");
	assert_refused("GetCellIndices({ cellValues: ['50999'] })",
		       "over the limit of 50,000 cells");
}

static gpointer
answer_endlessly(gpointer listener)
{
	g_autoptr(GSocket) client = g_socket_listener_accept_socket(listener, NULL, NULL, NULL);

	proxy_send_endlessly(client);
	return NULL;
}

static void
test_the_model(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(GSocketListener) listener = g_socket_listener_new();
	g_autofree char *settings = g_strdup_printf("[model]\nurl = http://127.0.0.1:%u\n",
						    listen_on_loopback(listener));
	GThread *model = g_thread_new("model", answer_endlessly, listener);

	sandbox_settings(sandbox, settings);
	g_assert_no_errno(truncate(sandbox_write(sandbox, "home/huge.png", "\x89PNG"), HUGE_BYTES));
	open_capped("0");
	assert_refused("ask({ prompt: 'Look', context: { imageFilePath: '~/huge.png' } })",
		       "over the limit of 20");
	assert_refused("await callLLM({ prompt: 'Go on' })", "over the limit of 16 MB");
	g_thread_join(model);
}

static void
test_the_gateway(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	pragma_run("var unread = computer.activity()[Symbol.asyncIterator](); await unread.next()");
	cap_the_server();
	stand_in_do(gateway, "'answerEndlessly'");
	assert_fails("await computer.apps()", "over the limit of 64 MB");

	stand_in_do(gateway, "'subscribers', 2");
	stand_in_do(gateway, "'floodStreams', 20000");
	stand_in_do(gateway, "'subscribers', 1");
	assert_fails("for (;;) await unread.next()", "10000 events were left unread");
	pragma_run("await computer.apps()");
}

static void
test_the_gateway_file(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	g_unsetenv("PRAGMA_GATEWAY_URL");
	g_unsetenv("PRAGMA_LOCAL_GATEWAY_TOKEN");
	g_assert_no_errno(
		truncate(sandbox_write(sandbox, "run/pragma/gateway.json", "{"), HUGE_BYTES));
	assert_ends(
		START("prlimit", "--data=268435456", "--cpu=3", "reins", "exec", "--pragma", "1"),
		3, "gateway.json is over the limit");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	family_adopt_orphans();
	g_test_add_func("/floods/a-block", test_a_block);
	g_test_add_func("/floods/the-clipboard", test_the_clipboard);
	g_test_add_func("/floods/the-browser", test_the_browser);
	g_test_add_func("/floods/a-table", test_a_table);
	g_test_add_func("/floods/the-model", test_the_model);
	g_test_add_func("/floods/the-gateway", test_the_gateway);
	g_test_add_func("/floods/the-gateway-file", test_the_gateway_file);
	return g_test_run();
}
