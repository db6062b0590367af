/* Simular Pro's dialect at the console, over SSH, and on a computer that lacks it. */
#include "tests/console/console.h"
#include "tests/support/service.h"
#include "tests/support/sshd.h"

static void
test_respond_waits_for_the_person(void)
{
	WITH_CONSOLE;

	screen_run(screen, "Respond({ message: 'Pay ' + 7, requireConfirm: true }); 'paid' + 7");
	screen_wait_for(screen, "Pay 7");
	screen_type(screen, "y");
	screen_wait_in(screen, "Result", "paid7");

	screen_run(screen, "Respond({ message: 'Pay ' + 8, requireConfirm: true }); 'paid' + 8");
	screen_wait_for(screen, "Pay 8");
	screen_type(screen, "n");
	screen_wait_in(screen, "Result", "declined");
	assert_lacks(screen_text(screen), "paid8");
}

static void
test_script_over_ssh(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);
	g_autoptr(Screen) screen = SCREEN(80, 24, "reins", "--ssh", SSHD_HOST);
	g_autofree char *written = NULL;

	screen_wait_for(screen, "lease open");
	screen_run(screen, "Open({ app: 'Calculator' });"
			   "for (const key of '6*7=') Click({ at: `${key} button` });"
			   "var sum = GetAttributeOfElement({ elementRole: 'textField' });"
			   "Respond({ message: 'Keep ' + sum, requireConfirm: true });"
			   "WriteToFile({ text: sum, path: '~/sum.txt' }); 'kept' + sum");
	screen_wait_for(screen, "Keep 42");
	screen_type(screen, "y");
	screen_wait_in(screen, "Result", "kept42");

	g_assert_true(g_file_get_contents(sandbox_path(sandbox, "far/home/sum.txt"), &written, NULL,
					  NULL));
	g_assert_cmpstr(written, ==, "42");
}

static void
test_completion_needs_no_await(void)
{
	WITH_CONSOLE;

	screen_type(screen, "GetTableC");
	screen_press(screen, "Tab");
	screen_wait_in(screen, "Code", "GetTableColumn({");
	screen_press(screen, "Ctrl-C");
	screen_paste(screen, "Wait({ waitTime: 0 }); wait({ waitTime: 0 })");
	screen_wait_in(screen, "Code", "Put await before wait");
}

static void
test_hint_on_sai(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Service) service = service_start();
	g_autoptr(Screen) screen = console_start(160, 50);

	screen_paste(screen, "let n = 1; Shortcut({ key: 's', cmd: true })");
	screen_wait_in(screen, "Code", "Sai has no Shortcut: use await machine.shortCut(");

	SERVICE_ANSWER(
		service, SERVICE_EXEC, .status = 200,
		.body = "{\"error\":{\"kind\":\"exception\",\"message\":\"ReferenceError: Type is "
			"not defined\"},"
			"\"logs\":[],\"variables\":[],\"observations\":{},\"durationMs\":1}");
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "Type({ text: 'x' })");
	g_assert_cmpint(outcome->status, ==, 1);
	assert_contains(outcome->err, "Sai has no Type: use await machine.type({ text })");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/pro/console/respond-waits-for-the-person",
			test_respond_waits_for_the_person);
	g_test_add_func("/pro/console/script-over-ssh", test_script_over_ssh);
	g_test_add_func("/pro/console/completion-needs-no-await", test_completion_needs_no_await);
	g_test_add_func("/pro/console/hint-on-sai", test_hint_on_sai);
	return g_test_run();
}
