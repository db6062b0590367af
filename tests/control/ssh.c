/* --ssh, through the real ssh and sshd to the real reins-computer. */
#include <signal.h>

#include "base/paths.h"
#include "tests/browser/site.h"
#include "tests/support/sshd.h"

#define FAR "--ssh", SSHD_HOST

static char *
far_value(const char *code)
{
	g_autoptr(Outcome) outcome = RUN("reins", "exec", FAR, code);

	if (outcome->status != 0)
		g_error("%s failed:\n%s", code, outcome->err);
	return g_strchomp(g_steal_pointer(&outcome->out));
}

static void
assert_far_value(const char *code, const char *expected)
{
	g_autofree char *value = far_value(code);
	g_assert_cmpstr(value, ==, expected);
}

/* Returns once the block is running, which it does until it is interrupted. */
static GSubprocess *
start_loop(Sandbox *sandbox)
{
	GSubprocess *exec = START("reins", "exec", FAR,
				  "var runs = (globalThis.runs ?? 0) + 1;"
				  "await machine.writeToFile({ path: 'running', text: '' });"
				  "for (;;) await wait({ waitTime: 1 })");

	wait_for_file(sandbox_path(sandbox, "far/home/running"));
	return exec;
}

static void
test_a_form_is_submitted(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);
	g_autofree char *port = g_strdup_printf("var port = %u", site_listen());

	g_free(far_value(port));
	assert_far_value(
		"var site = `http://127.0.0.1:${port}`;"
		"var html = `<meta charset=utf-8><form method=post action=/submit>"
		"<label>Name <input name=who></label><button>Send</button></form>`;"
		"var page = await machine.browser.newtab("
		"`${site}/page?html=${encodeURIComponent(html)}`);"
		"var { refs } = await page.snapshot();"
		"var ref = (name) => Object.keys(refs).find((key) => refs[key].name === name);"
		"await page.fill({ fields: [{ ref: ref('Name'), value: 'Zoë' }] });"
		"await page.click({ ref: ref('Send') });"
		"await page.evaluate({ fn: 'async () => (await fetch(\"/received\")).text()' })",
		"who=Zo%C3%AB");
	g_assert_false(g_file_test(sandbox_path(sandbox, "run/reins/" REINS_COMPUTER_SOCKET),
				   G_FILE_TEST_EXISTS));
}

static void
test_commands_share_one_login(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);

	sandbox_write(sandbox, "far/home/.bashrc", "printf 'Welcome'\n");
	g_autoptr(GSubprocess) exec = start_loop(sandbox);
	g_subprocess_send_signal(exec, SIGINT);
	g_autoptr(Outcome) stopped = program_finish(exec, "");
	g_assert_cmpint(stopped->status, ==, 1);
	assert_contains(stopped->err, "interrupted");

	assert_far_value("runs", "1");
	outcome_free(RUN("reins", "close", FAR));
	assert_far_value("typeof runs", "undefined");
	g_assert_cmpuint(sshd_logins(sshd), ==, 1);
}

static void
test_a_dropped_link_finds_the_same_lease(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);
	g_autoptr(GSubprocess) exec = start_loop(sandbox);

	sshd_drop_links(sshd);
	g_autoptr(Outcome) cut = program_finish(exec, "");
	g_assert_cmpint(cut->status, ==, 3);
	assert_contains(cut->err, "outcome is unknown");
	/* It has logged in again to stop the block, or the next one would wait behind that. */
	g_assert_cmpuint(sshd_logins(sshd), ==, 2);
	assert_far_value("runs", "1");

	sshd_drop_links(sshd);
	assert_far_value("runs", "1");
}

static void
test_a_host_without_reins(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);

	sshd_hide_reins(sshd);
	g_autoptr(Outcome) outcome = RUN("reins", "exec", FAR, "1");
	g_assert_cmpint(outcome->status, ==, 3);
	assert_contains(outcome->err, "reins-computer is not installed on far");
	assert_contains(outcome->err, "./quickstart install");
}

static void
test_a_refused_login(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);

	sshd_authorize(sshd, "");
	g_autoptr(Outcome) outcome = RUN("reins", "exec", FAR, "1");
	g_assert_cmpint(outcome->status, ==, 3);
	assert_contains(outcome->err, "Cannot reach far: ");
	assert_contains(outcome->err, "Permission denied");
	assert_lacks(outcome->err, "ssh-agent");
	g_assert_cmpuint(sshd_logins(sshd), ==, 1);
}

static void
test_the_desktop_is_the_one_asked_for(void)
{
	static const char measure[] =
		"(await machine.exec({ command: 'xdotool getdisplaygeometry' })).stdout";
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);

	for (int i = 0; i < 2; i++) {
		g_autoptr(Outcome) sized = RUN("reins", "exec", FAR, "--screen=800x600", measure);
		g_assert_cmpstr(sized->out, ==, "800 600\n");
	}

	g_autoptr(Outcome) resized = RUN("reins", "exec", FAR, "--screen=640x480", "1");
	g_assert_cmpint(resized->status, ==, 3);
	assert_contains(resized->err, "already running with --screen 800x600");

	g_autoptr(Outcome) moved = RUN("reins", "exec", FAR, "--display=:$(touch run')", "1");
	g_assert_cmpint(moved->status, ==, 3);
	assert_contains(moved->err, "already running with --screen 800x600");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/ssh/a-form-is-submitted", test_a_form_is_submitted);
	g_test_add_func("/ssh/commands-share-one-login", test_commands_share_one_login);
	g_test_add_func("/ssh/a-dropped-link-finds-the-same-lease",
			test_a_dropped_link_finds_the_same_lease);
	g_test_add_func("/ssh/a-host-without-reins", test_a_host_without_reins);
	g_test_add_func("/ssh/a-refused-login", test_a_refused_login);
	g_test_add_func("/ssh/the-desktop-is-the-one-asked-for",
			test_the_desktop_is_the_one_asked_for);
	return g_test_run();
}
