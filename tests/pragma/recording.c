/* What is done through Pragma can be recorded, and checked on another day. */
#include "tests/pragma/stand_in.h"

static void
record(const char *path, const char *code)
{
	assert_ends(START("reins", "exec", "--pragma", "--record", path, code), 0, "");
}

static void
test_elements_are_found_again(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	const char *path = sandbox_path(gateway->sandbox, "home/notes.reins");

	record(path, "await computer.open({ app: 'Notes' });"
		     "(await computer.inspect({ app: 'Notes' })).elements.length");
	record(path, "await computer.type({ element: 's1:e7', text: 'hay', replace: true }); 0");
	record(path, "await computer.drag({ app: 'Notes', from: '210,130', to: '220,140' }); 0");

	stand_in_do(gateway, "'passTime', 61000");
	stand_in_do(gateway, "'setValue', 'Body', ''");
	g_autoptr(Outcome) check = RUN("reins", "check", "--pragma", path);
	g_test_message("%s%s", check->out, check->err);
	g_assert_cmpint(check->status, ==, 0);
	assert_reply(gateway, "'valueOf', 'Body'", "'hay'");
}

static void
test_secrets_are_left_out(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	const char *path = sandbox_path(gateway->sandbox, "home/notes.reins");
	g_autofree char *recording = NULL;

	record(path, "await computer.type({ app: 'Terminal', text: 'sesame-1', secret: true });"
		     "await computer.run({ requestId: 'r', instruction: 'Log in',"
		     "  inputs: { user: 'rider' }, secrets: { pin: 'sesame-2' } }); 0");
	const char *sent = stand_in_do(gateway, "'takeRequests'");
	assert_contains(sent, "'text':'sesame-1'");
	assert_contains(sent, "'pin':'sesame-2'");
	g_assert_true(g_file_get_contents(path, &recording, NULL, NULL));
	assert_contains(recording, "rider");
	assert_lacks(recording, "sesame");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/recording/elements-are-found-again", test_elements_are_found_again);
	g_test_add_func("/recording/secrets-are-left-out", test_secrets_are_left_out);
	return g_test_run();
}
