/* The real Chromium on the real desktop. Most of the tests are in the JavaScript files here. */
#include "tests/browser/site.h"
#include "tests/support/scripted.h"

static void
test_snapshot_is_sent_as_outline(void)
{
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "--local", "--json",
					 "await show('<a href=#>Stable</a>');"
					 "(await page.snapshot()).snapshot");

	assert_contains(outcome->out, "\"- link [Stable](ref=e");
	assert_contains(outcome->out, "image/jpeg");
}

static void
test_news_reaches_the_logs(void)
{
	g_autoptr(Outcome) outcome = block_run(
		"await show(`<button onclick=\"confirm('Sure?'); window.open()\">Go</button>`);"
		"await page.click({ ref: await ref('Go') });"
		"await machine.browser.closeTab((await machine.browser.listTabs()).at(-1).tabId)");

	assert_contains(outcome->err, "[dialog] confirm \"Sure?\" was dismissed");
	assert_contains(outcome->err, "opened at about:blank");
}

static void
test_endless_script_is_stopped(void)
{
	g_free(block_value("await show('<title>Alive</title>')"));
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "--local", "--timeout", "1",
					 "await inPage('() => { for (;;); }')");
	g_autofree char *title = block_value("await title()");

	g_assert_cmpint(outcome->status, ==, 1);
	g_assert_cmpstr(title, ==, "Alive");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_autoptr(Sandbox) sandbox = sandbox_new();

	site_start();
	scripted_load("tests/browser/site.js");
	scripted_add("/browser/reading", "tests/browser/reading.js");
	scripted_add("/browser/acting", "tests/browser/acting.js");
	scripted_add("/browser/tabs", "tests/browser/tabs.js");
	g_test_add_func("/browser/snapshot-is-sent-as-outline", test_snapshot_is_sent_as_outline);
	g_test_add_func("/browser/news-reaches-the-logs", test_news_reaches_the_logs);
	g_test_add_func("/browser/endless-script-is-stopped", test_endless_script_is_stopped);
	return g_test_run();
}
