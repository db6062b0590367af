/* Durable tasks, as a script sees them. */
#include <signal.h>

#include "tests/pragma/stand_in.h"

#define RUN_TASK                                                                                   \
	"var task = await computer.run({ requestId: 'rota', instruction: 'Open the rota' });"      \
	"var taskId = task.id, settled = async () => (await computer.wait(taskId)).status; 0"

static void
test_input_resume_pause_and_cancel(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	pragma_run(RUN_TASK);
	assert_value("(await computer.run({ requestId: 'rota', instruction: 'No' })).id === taskId",
		     "true");
	assert_fails("await computer.run({ requestId: 'other', instruction: 'No' })",
		     "a task is unfinished");

	stand_in_do(gateway, "'step', 'navigateUrl'");
	stand_in_do(gateway, "'needInput', 'Which?', { 'name': 'url', 'label': 'Address' }");
	assert_value("task = await computer.wait(taskId); [task.status, task.steps.length]",
		     "['needsInput',1]");
	assert_value("task = await computer.resume({ taskId, inputs: { url: 'u' }, note: 'Hurry',"
		     "  secrets: { pin: '1' }, budgets: { maxSteps: 9 } });"
		     "[task.status, task.variableNames, task.secretNames, task.budgets]",
		     "['running',['url'],['pin'],{'maxSteps':9}]");

	stand_in_do(gateway, "'pause', 'takeover'");
	assert_value("settled()", "paused");
	assert_fails("await computer.resume({ taskId })", "(userTakeover)");
	stand_in_do(gateway, "'unpause'");
	assert_value("(await computer.resume({ taskId })).status", "running");
	assert_value("await computer.cancel({ taskId }); settled()", "cancelled");
	assert_fails("await computer.resume({ taskId })", "cannot be resumed");
}

static void
test_waiting_through_approval_and_failure(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	pragma_run(RUN_TASK);
	stand_in_do(gateway, "'needApproval'");
	pragma_run("var waiting = settled(); 0");
	stand_in_do(gateway, "'requested', 'task'");
	stand_in_do(gateway, "'answer', 'once'");
	stand_in_do(gateway, "'failTask', 'limitSteps'");
	assert_value("[await waiting, (await computer.task({ taskId })).code]",
		     "['failed','limitSteps']");

	pragma_run("await computer.resume({ taskId })");
	stand_in_do(gateway, "'complete', 'It is open'");
	assert_value("settled()", "completed");
}

static void
test_what_ends_a_session_cancels_its_task(void)
{
	static const char *const endings[] = { "'passTime', 121000", "'pause', 'stopped'",
					       "'emergencyStop'" };

	for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
		g_autoptr(StandIn) gateway = stand_in_start();
		pragma_run(RUN_TASK);
		stand_in_do(gateway, endings[i]);
		assert_value("settled()", "cancelled");
	}
}

static void
test_interrupting_a_wait_leaves_the_task(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	pragma_run(RUN_TASK);
	GSubprocess *block = START_BLOCK("settled()");
	stand_in_do(gateway, "'requested', 'task'");
	g_subprocess_send_signal(block, SIGINT);
	assert_ends(block, 1, "the task is still running");
	assert_fails("await computer.wait(taskId, { signal: AbortSignal.timeout(1) })",
		     "the task is still running");
	assert_reply(gateway, "'taskStatus'", "'running'");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/tasks/input-resume-pause-and-cancel", test_input_resume_pause_and_cancel);
	g_test_add_func("/tasks/waiting-through-approval-and-failure",
			test_waiting_through_approval_and_failure);
	g_test_add_func("/tasks/what-ends-a-session-cancels-its-task",
			test_what_ends_a_session_cancels_its_task);
	g_test_add_func("/tasks/interrupting-a-wait-leaves-the-task",
			test_interrupting_a_wait_leaves_the_task);
	return g_test_run();
}
