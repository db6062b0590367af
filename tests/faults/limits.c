/* What is past a limit is refused by name, within a cap on memory and on the processor's time. */
#include <string.h>
#include <unistd.h>

#include "tests/faults/proxy.h"
#include "tests/support/screen.h"
#include "tests/support/scripted.h"
#include "tests/support/service.h"

#define CAPPED "prlimit", "--data=268435456", "--cpu=3"
#define ENDLESS "/dev/zero"
#define HEADER "{\"type\":\"recording\",\"version\":1}\n"
#define HUGE_BYTES (1L << 34)

static void
assert_refused(int status, const char *reason, const char *const *argv)
{
	g_autoptr(Outcome) outcome = program_run(argv);

	assert_contains(outcome->err, reason);
	g_assert_cmpint(outcome->status, ==, status);
}
#define ASSERT_REFUSED(status, reason, ...)                                                        \
	assert_refused(status, reason, (const char *const[]){ CAPPED, "reins", __VA_ARGS__, NULL })

/* It goes on in zeros, which take no room on the disk. */
static const char *
huge_file(Sandbox *sandbox, const char *name, const char *start)
{
	const char *path = sandbox_write(sandbox, name, start);

	g_assert_no_errno(truncate(path, HUGE_BYTES));
	return path;
}

static void
test_files(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autofree char *long_code = g_strnfill(200001, '1');
	const char *recording = huge_file(sandbox, "huge.reins", HEADER);

	ASSERT_REFUSED(2, "the limit is 200000", "exec", "-f",
		       sandbox_write(sandbox, "long.js", long_code));
	ASSERT_REFUSED(2, "over the limit", "exec", "-f", ENDLESS);
	ASSERT_REFUSED(2, "over the limit of 500", "show", recording);
	ASSERT_REFUSED(2, "huge.reins:2: the line is over the limit of 128 MB", "check", recording);
	ASSERT_REFUSED(2, "over the limit of 128 MB", "export", "--html", ENDLESS);
	ASSERT_REFUSED(2, "over the limit of 128 MB", "exec", "--record", recording, "1");

	huge_file(sandbox, "config/reins/settings.ini", "[console]\n");
	ASSERT_REFUSED(2, "settings.ini is over the limit", "keys");
}

static void
test_a_thin_picture(void)
{
	static const char png[] = "\x89PNG\r\n\x1a\n"
				  "\0\0\0\x0dIHDR\0\x0f\x42\x41\0\0\0\1\x08\2\0\0\0\xf2\x7d\x6b\x21"
				  "\0\0\0\0IDAT";
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "thin.png");

	g_assert_true(g_file_set_contents(path, png, sizeof png, NULL));
	ASSERT_REFUSED(2, "is 1000001x1, which is over the limit", "show", path);
}

static void
test_deep_nesting(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();
	g_autofree char *brackets = g_strnfill(4000000, '[');
	g_autofree char *body = g_strconcat("{\"result\":", brackets, "\n", NULL);
	g_autofree char *recording = g_strconcat(HEADER, body, NULL);

	SERVICE_ANSWER(service, SERVICE_EXEC, .status = 200, .body = body);
	ASSERT_REFUSED(3, "nested more than 1000 deep", "exec", "1");
	ASSERT_REFUSED(2, "nested more than 1000 deep", "check",
		       sandbox_write(sandbox, "deep.reins", recording));
}

static void
test_an_endless_answer(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	g_free(block_value("var runs = []"));
	g_autoptr(Proxy) proxy = proxy_start(sandbox);
	proxy_plan(proxy, FAULT_ENDLESS_BODY);
	ASSERT_REFUSED(3, "over the limit of 64 MB", "exec", PROXY_MARK "(1)");
}

static void
test_an_endless_message(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Outcome) outcome =
		RUN(CAPPED, "sh", "-c", "head -c 400M " ENDLESS " | reins mcp --no-record");

	assert_contains(outcome->out, "over the limit of 8 MB");
	g_assert_cmpint(outcome->status, ==, 0);
}

static void
test_the_console(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autofree char *put = g_strconcat("put ", huge_file(sandbox, "huge", ""), " copy", NULL);
	g_autoptr(Screen) presenting = SCREEN(200, 24, CAPPED, "reins", "present",
					      huge_file(sandbox, "huge.js", "// A slide\n"));

	g_assert_cmpint(screen_wait_for_exit(presenting), ==, 2);
	assert_contains(screen_text(presenting), "over the limit");

	g_free(block_value("1"));
	g_autoptr(Screen) screen = SCREEN(200, 24, CAPPED, "reins");
	screen_wait_for(screen, "lease open");
	screen_command(screen, put);
	screen_wait_for(screen, "over the limit of 64");
}

static void
test_fetching(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	huge_file(sandbox, "home/huge", "");
	g_free(block_value("1"));
	g_autofree char *get = g_strconcat("get huge ", sandbox_path(sandbox, "copy"), NULL);
	g_autoptr(Screen) screen = SCREEN(200, 24, CAPPED, "reins");
	screen_wait_for(screen, "lease open");
	screen_command(screen, get);
	screen_wait_for(screen, "over the limit of 64");
}

/* The engine reserves far more addresses than it uses, so here the server's peak is measured. */
static void
test_the_computer(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	huge_file(sandbox, "home/huge", "");
	g_autoptr(Outcome) read = block_run("await machine.readFile({ path: 'huge' })");
	g_autofree char *kept = block_value(
		"(await machine.exec({ command: 'yes | head -c 600M' })).stdout.length");
	g_autofree char *peak_kilobytes =
		block_value("(await machine.exec({ command: 'grep VmHWM /proc/$PPID/status' }))"
			    ".stdout.match(/\\d+/)[0]");

	g_assert_cmpint(read->status, ==, 1);
	assert_contains(read->err, "over the limit of 64");
	g_assert_cmpuint(g_ascii_strtoull(kept, NULL, 10) >> 20, ==, 16);
	g_assert_cmpuint(g_ascii_strtoull(peak_kilobytes, NULL, 10) >> 10, <, 256);
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/limits/files", test_files);
	g_test_add_func("/limits/a-thin-picture", test_a_thin_picture);
	g_test_add_func("/limits/deep-nesting", test_deep_nesting);
	g_test_add_func("/limits/an-endless-answer", test_an_endless_answer);
	g_test_add_func("/limits/an-endless-message", test_an_endless_message);
	g_test_add_func("/limits/the-console", test_the_console);
	g_test_add_func("/limits/fetching", test_fetching);
	g_test_add_func("/limits/the-computer", test_the_computer);
	return g_test_run();
}
