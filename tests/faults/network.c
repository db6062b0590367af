/* A console goes on through every kind of trouble on its way to the computer. */
#include "recording/reader.h"
#include "tests/faults/proxy.h"
#include "tests/support/screen.h"
#include "tests/support/scripted.h"

#define BLOCKS 1000
#define BLOCKS_TO_AN_ENDLESS_BODY 200

static Fault
fault_of(guint number)
{
	const Fault fault = number % (FAULT_NONE + 2);

	if (number % BLOCKS_TO_AN_ENDLESS_BODY == 0)
		return FAULT_ENDLESS_BODY;
	return fault == FAULT_ENDLESS_BODY ? FAULT_NONE : MIN(fault, FAULT_NONE);
}

static char *
code_of(guint number)
{
	return g_strdup_printf(PROXY_MARK "(%u); %u", number, number);
}

static void
run_through(Screen *screen, Proxy *proxy, guint number)
{
	g_autofree char *code = code_of(number);
	g_autofree char *title = g_strdup_printf("block %u ", number);

	proxy_plan(proxy, fault_of(number));
	screen_run(screen, code);
	if (fault_of(number) == FAULT_STALL) {
		proxy_await_stall(proxy);
		screen_type(screen, "404");
		screen_wait_for_cursor(screen, " 404");
		screen_press(screen, "Ctrl-U");
		proxy_release(proxy);
	}
	screen_wait_in(screen, "Result", title);
}

static void
assert_recorded(const ReinsIndex *recording, guint number)
{
	g_autoptr(ReinsBlock) block = reins_recording_block(recording, number, NULL);
	g_autofree char *code = code_of(number);

	g_assert_cmpstr(block->code, ==, code);
	g_assert_cmpint(block->ended_at, >, 0);
	if (fault_of(number) >= FAULT_STALL)
		g_assert_cmpint(block->response->result->valueint, ==, number);
	else
		g_assert_cmpint(block->state, ==, REINS_BLOCK_UNKNOWN);
}

static void
test_a_thousand_blocks(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "storm.reins");
	g_autoptr(GString) delivered = g_string_new("0");

	g_free(block_value("var runs = [0]"));
	g_autoptr(Proxy) proxy = proxy_start(sandbox);
	g_autoptr(Screen) screen = SCREEN(80, 24, "reins", "--record", path);
	screen_wait_for(screen, "lease open");
	proxy_storm(proxy);
	for (guint number = 1; number <= BLOCKS; number++) {
		run_through(screen, proxy, number);
		if (fault_of(number) >= FAULT_CUT_ANSWER)
			g_string_append_printf(delivered, ",%u", number);
	}

	g_autofree char *runs = block_value("runs.join()");
	g_assert_cmpstr(runs, ==, delivered->str);

	g_autoptr(ReinsIndex) recording = reins_recording_open(path, NULL);
	g_assert_cmpuint(recording->blocks->len, ==, BLOCKS);
	for (guint number = 1; number <= BLOCKS; number++)
		assert_recorded(recording, number);
}

/* The client waits 45 s beyond the block's own time, so its clock is made to run fast. */
static void
test_a_stall_that_never_ends(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	g_free(block_value("var runs = []"));
	g_autoptr(Proxy) proxy = proxy_start(sandbox);
	proxy_plan(proxy, FAULT_STALL);
	g_autoptr(Outcome) outcome = RUN("faketime", "-f", "+0 x20", "reins", "exec", "--timeout",
					 "1", PROXY_MARK "(1)");
	proxy_await_stall(proxy);
	proxy_release(proxy);

	g_autofree char *runs = block_value("runs.join()");
	g_test_message("%s", outcome->err);
	assert_contains(outcome->err, "in time");
	assert_contains(outcome->err, "unknown");
	g_assert_cmpint(outcome->status, ==, 3);
	g_assert_cmpstr(runs, ==, "1");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/network/a-thousand-blocks", test_a_thousand_blocks);
	g_test_add_func("/network/a-stall-that-never-ends", test_a_stall_that_never_ends);
	return g_test_run();
}
