/* How the browser is found and started, and that it keeps to itself. */
#include "tests/browser/site.h"
#include "tests/support/scripted.h"

static void
test_missing_browser(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	sandbox_settings(sandbox, "[computer]\nbrowser = no-such-browser\n");
	g_autoptr(Outcome) outcome = block_run("await machine.browser.newtab()");
	assert_contains(outcome->err, "no-such-browser, is not a program");
}

static void
test_browser_that_fails(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	scripted_choose_browser(sandbox, "#!/bin/sh\necho 'a library is missing' >&2\nexit 1\n");
	g_autoptr(Outcome) outcome = block_run("await machine.browser.newtab()");
	assert_contains(outcome->err, "the browser did not start: a library is missing");
}

/* No name resolves here, so a request would be logged but would not leave. */
static void
test_no_requests_of_its_own(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	scripted_choose_browser(
		sandbox, "#!/bin/sh\nexec chromium --log-net-log=\"$HOME/net.json\" "
			 "--no-proxy-server "
			 "'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' \"$@\"\n");
	site_start();
	scripted_load("tests/browser/site.js");
	g_free(block_value(
		"await show(`<html lang=fr><form method=post action=/submit><input name=email>"
		"<textarea aria-label=Note></textarea><input type=password aria-label=Word>`);"
		"await page.type({ ref: await ref('Note'), text: 'mispelt wurds ' });"
		"await page.type({ ref: await ref('Word'), text: 'secret' });"
		"await inPage('() => document.forms[0].submit()');"
		"await wait({ waitTime: 5 });" /* most of its services start in the first seconds */
		"await machine.browser.close()"));

	/* Every address, and every name that was looked up. */
	g_autoptr(Outcome) requests =
		RUN("grep", "-oP", "\"url\":\"(http|ws)s?://[^/\"]*|\"host\":\"[^\"]*",
		    sandbox_path(sandbox, "home/net.json"));
	g_auto(GStrv) lines = g_strsplit(g_strchomp(requests->out), "\n", -1);
	g_assert_nonnull(lines[0]);
	for (char **line = lines; *line != NULL; line++)
		assert_contains(*line, "127.0.0.1");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/browser/missing-browser", test_missing_browser);
	g_test_add_func("/browser/browser-that-fails", test_browser_that_fails);
	g_test_add_func("/browser/no-requests-of-its-own", test_no_requests_of_its_own);
	return g_test_run();
}
