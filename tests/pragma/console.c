/* The console with --pragma, on a pty. */

#include "tests/pragma/stand_in.h"
#include "tests/support/screen.h"

#define RUN_TASK                                                                                   \
	"var task = await computer.run({ requestId: 'r', instruction: 'Open the rota' }); 0"
#define ADDRESS "{ 'name': 'url', 'label': 'Address', 'kind': 'text' }"

static Screen *
start(StandIn *gateway, int columns, int rows)
{
	Screen *screen = SCREEN(columns, rows, "reins", "--pragma", "--graphics", "blocks");

	screen_wait_for(screen, "pragma  │  lease open");
	stand_in_do(gateway, "'subscribers', 1");
	return screen;
}

static void
choose_row(Screen *screen, const char *text)
{
	const ScreenPlace row = screen_find(screen, text);
	screen_click(screen, 0, row.row, row.column);
	screen_press(screen, "Enter");
}

static void
test_inspect_type_screenshot_and_end(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autoptr(Screen) screen = start(gateway, 160, 50);

	screen_run(screen, "await computer.open({ app: 'Notes' });"
			   "await computer.inspect({ app: 'Notes' })");
	screen_wait_in(screen, "Logs", "[pragma] done: open in Notes");
	choose_row(screen, "[Title](ref=s1:e6)");
	screen_wait_in(screen, "Code", "computer.type({ element: 's1:e6', text: '' })");
	screen_type(screen, "Oats");
	screen_press(screen, "F5");
	screen_wait_in(screen, "Logs", "done: type Title in Notes");
	assert_reply(gateway, "'valueOf', 'Title'", "'Oats'");

	/* The window is 400x300 at (200, 120), and the crosshair starts in the picture's middle. */
	screen_run(screen, "await computer.screenshot({ app: 'Notes', maxWidth: 200 })");
	screen_wait_for(screen, "200×150");
	screen_command(screen, "click");
	screen_command(screen, "click");
	screen_wait_in(screen, "Code", "computer.click({ app: \"Notes\", x: 400, y: 270 })");
	screen_press(screen, "F5");
	screen_wait_in(screen, "Logs", "done: click Body in Notes");

	screen_run(screen, "await computer.inspect({ app: 'Notes' })");
	choose_row(screen, "[Password](ref=s2:e5)");
	screen_wait_in(screen, "Code", "secret(\"PASSWORD\"), secret: true })");
	screen_press(screen, "Ctrl-Q");
	g_assert_cmpint(screen_wait_for_exit(screen), ==, 0);
	assert_reply(gateway, "'takeOps'",
		     "['open','inspect','type','screenshot','click','inspect','end']");
}

static void
test_capture_and_drive(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autoptr(Screen) screen = start(gateway, 160, 50);

	screen_run(screen, "await machine.open({ app: 'Notes' })");
	screen_command(screen, "capture");
	screen_wait_for(screen, "1000×600");

	/* The body of the note is in the middle of the screen, and so of the pane. */
	const ScreenPlace title = screen_find(screen, " Screen ");
	const ScreenPlace size = screen_find(screen, "1000×600");
	screen_command(screen, "drive");
	screen_wait_for(screen, "DRIVING");
	screen_click(screen, 0, (title.row + size.row) / 2, (title.column + size.column) / 2);
	screen_type(screen, "hay\r");
	screen_wait_in(screen, "Logs", "done: key in Notes");
	assert_reply(gateway, "'valueOf', 'Body'", "'hay'");
}

static void
test_task_through_input_pause_and_cancel(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autoptr(Screen) screen = start(gateway, 80, 24);

	screen_run(screen, RUN_TASK);
	stand_in_do(gateway, "'step', 'navigateUrl'");
	screen_wait_for(screen, "task running, step 1");
	screen_wait_in(screen, "Logs", "step 1: navigateUrl");

	stand_in_do(gateway,
		    "'needInput', 'Where is it?', " ADDRESS ","
		    "{ 'name': 'pin', 'label': 'Your PIN', 'secret': true },"
		    "{ 'name': 'app', 'label': 'Browser', 'options': ['app:one', 'app:two'] }");
	screen_wait_for(screen, "task needs input");
	screen_wait_for(screen, "Address: ");
	screen_type(screen, "intranet\r");
	screen_wait_for(screen, "Your PIN: ");
	screen_type(screen, "sesame");
	screen_wait_for(screen, "Your PIN: ******");
	screen_press(screen, "Enter");
	screen_wait_for(screen, "app:two");
	screen_press(screen, "Down Enter");
	screen_wait_for(screen, "task running, step 1");
	assert_contains(stand_in_do(gateway, "'takeRequests'"),
			"'inputs':{'url':'intranet','app':'app:two'},'secrets':{'pin':'sesame'}}");

	stand_in_do(gateway, "'pause', 'user'");
	screen_wait_for(screen, "paused: click Resume in Pragma");
	stand_in_do(gateway, "'unpause'");
	screen_wait_for(screen, "task paused: computer.resume() it");
	screen_run(screen,
		   "await computer.resume({ taskId: task.id }); await computer.wait(task.id)");
	stand_in_do(gateway, "'requested', 'task'");
	screen_press(screen, "Ctrl-C");
	screen_wait_for(screen, "interrupted");
	screen_wait_for(screen, "task running");
	screen_press(screen, "Ctrl-Q");
	screen_wait_for(screen, "Closing cancels Pragma's unfinished task");
	screen_type(screen, "n");
	screen_command(screen, "cancel");
	screen_wait_in(screen, "Logs", "task cancelled");

	stand_in_do(gateway, "'setValue', 'Shell', 'sesame'");
	screen_run(screen, "await computer.inspect()");
	screen_wait_in(screen, "Result", "[Shell]");
	assert_lacks(screen_output(screen), "sesame");
	g_autoptr(Outcome) search =
		RUN("grep", "-rlD", "skip", "sesame", sandbox_path(gateway->sandbox, ""));
	g_assert_cmpint(search->status, ==, 1);
}

static void
test_question_waits_and_is_withdrawn(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();

	pragma_run(RUN_TASK);
	stand_in_do(gateway, "'needInput', 'Where is it?', " ADDRESS);
	g_autoptr(Screen) screen = SCREEN(80, 24, "reins", "--pragma");
	screen_wait_for(screen, "Address: ");
	screen_press(screen, "Ctrl-C");
	screen_wait_for(screen, " :answer ");
	screen_command(screen, "answer");
	screen_wait_for(screen, "Address: ");

	stand_in_do(gateway, "'passTime', 121000");
	screen_wait_for(screen, "The question was withdrawn.");
	screen_wait_for(screen, "lease open");
}

static void
test_status_line(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autoptr(Screen) screen = start(gateway, 80, 24);

	/* The times hold although the host's clock is an hour ahead. */
	stand_in_do(gateway, "'set', { 'access': 'ask', 'skewMs': 3600000 }");
	screen_run(screen, "await computer.open({ app: 'Notes' })");
	screen_wait_for(screen, "approve open in Pragma 1:5");
	stand_in_do(gateway, "'answer', 'always'");
	screen_wait_for(screen, "session idles out in 1:5");

	stand_in_do(gateway, "'pause', 'takeover'");
	screen_wait_for(screen, "paused by a takeover: click Resume in Pragma");
	stand_in_do(gateway, "'pause', 'stopped'");
	screen_wait_for(screen, "stopped: click Restart in Pragma");
	stand_in_do(gateway, "'emergencyStop'");
	screen_wait_for(screen, "emergency stop: Resume in Pragma's Settings");
	stand_in_do(gateway, "'set', { 'stopped': false }");
	screen_wait_for(screen, "lease open");

	stand_in_do(gateway, "'cutStreams'");
	screen_wait_for(screen, "out of touch with Pragma");
	screen_run(screen, "await computer.displays()");
	screen_wait_for(screen, "lease open");
	stand_in_do(gateway, "'actAsAnother', 'Pad'");
	screen_wait_in(screen, "Logs", "[pragma: agentTab] done");
	assert_reply(gateway, "'takeOps'", "['open','displays']");
}

static void
test_remote_text_stays_text(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autoptr(Screen) screen = start(gateway, 160, 50);

	screen_run(screen, RUN_TASK);
	stand_in_do(gateway,
		    "'needInput', 'a\\u001b]0;b', { 'name': 'n', 'label': 'c\\u001b]0;d' }");
	screen_wait_for(screen, "]0;d: ");
	assert_lacks(screen_output(screen), "\033]0;b");
	assert_lacks(screen_output(screen), "\033]0;d");
}

static void
test_completion(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autoptr(Screen) screen = start(gateway, 160, 50);

	screen_run(screen, "await computer.inspect({ app: 'Pad' })");
	screen_wait_in(screen, "Result", "[Page]");
	screen_type(screen, "await client.computer.scro\t");
	screen_wait_in(screen, "Code", "computer.scroll({ ");
	screen_type(screen, "element: \t");
	screen_wait_in(screen, "Code", "element: 's1:e0'");
}

static void
test_refresh_goes_round(void)
{
	g_autoptr(StandIn) gateway = stand_in_start();
	g_autoptr(Screen) screen = start(gateway, 80, 24);

	screen_press(screen, "Alt-L");
	screen_wait_for(screen, "The screen is captured after each block.");
	screen_press(screen, "Alt-L");
	screen_wait_for(screen, "The screen shows what blocks capture.");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/console/inspect-type-screenshot-and-end",
			test_inspect_type_screenshot_and_end);
	g_test_add_func("/console/capture-and-drive", test_capture_and_drive);
	g_test_add_func("/console/task-through-input-pause-and-cancel",
			test_task_through_input_pause_and_cancel);
	g_test_add_func("/console/question-waits-and-is-withdrawn",
			test_question_waits_and_is_withdrawn);
	g_test_add_func("/console/status-line", test_status_line);
	g_test_add_func("/console/remote-text-stays-text", test_remote_text_stays_text);
	g_test_add_func("/console/completion", test_completion);
	g_test_add_func("/console/refresh-goes-round", test_refresh_goes_round);
	return g_test_run();
}
