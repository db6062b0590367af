/* The routes by which reins-computer tells and asks the person at a console. */
#include "tests/computer/client.h"
#include "tests/support/screen.h"
#include "tests/support/sshd.h"

#define CONFIRM "Respond({ message: 'Pay ' + 7, requireConfirm: true }); 'paid' + 7"

static void
test_listening_is_no_activity(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	sandbox_settings(sandbox, "[computer]\nidle = 1\n");
	computer_open(sandbox);
	g_autoptr(Reply) held = request("GET", CONTROL "/news?since=1", NULL);
	g_assert_cmpint(held->status, ==, 410);
	assert_member(held, "\"idle_timeout\"", "reason");
}

static void
test_answers_are_checked(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	computer_open(sandbox);
	GSocketConnection *poll = request_send("GET", CONTROL "/news?since=1", NULL);
	GSocketConnection *block = block_send(CONFIRM, 30000);
	g_autoptr(Reply) news = request_finish(poll);
	assert_member(news, "\"confirm\"", "question", "kind");
	assert_member(news, "2", "question", "id");

	poll = request_send("GET", CONTROL "/news?since=2", NULL);
	assert_status("POST", CONTROL "/answer", "[", 400, "invalid_body");
	assert_status("POST", CONTROL "/answer", "{\"id\":2,\"value\":\"no\"}", 400,
		      "invalid_body");
	assert_status("POST", CONTROL "/answer", "{\"id\":1,\"value\":\"yes\"}", 409,
		      "question_gone");
	assert_status("DELETE", CONTROL "/task", NULL, 409, "task_not_cancelled");

	/* The console goes away. */
	g_object_unref(poll);
	g_autoptr(Reply) response = request_finish(block);
	assert_contains(reply_json(response, "error", "message", NULL), "no console is open");
}

static void
test_questions_come_through_ssh(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Sshd) sshd = sshd_start(sandbox);
	g_autoptr(Screen) screen = SCREEN(80, 24, "reins", "--ssh", SSHD_HOST);

	screen_wait_for(screen, "lease open");
	screen_run(screen, CONFIRM);
	screen_wait_for(screen, "Pay 7 [y/N]");
	screen_type(screen, "y");
	screen_wait_in(screen, "Result", "paid7");
	g_assert_cmpuint(sshd_logins(sshd), ==, 1);
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/news/listening-is-no-activity", test_listening_is_no_activity);
	g_test_add_func("/news/answers-are-checked", test_answers_are_checked);
	g_test_add_func("/news/questions-come-through-ssh", test_questions_come_through_ssh);
	return g_test_run();
}
