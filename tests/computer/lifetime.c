/* How the server starts, how it is reached, and that it leaves nothing behind. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "tests/computer/client.h"

#define TOKEN "made-up-token"

enum {
	SERVER,
	INNER_GUARD,
	OUTER_GUARD,
	ENGINE,
	X_SERVER,
	RUNAWAY,
	MEMBERS
};

typedef struct {
	int pids[MEMBERS];
} Family;

/* The runaway has left its session and its parent, and ignores a polite request to end. */
static Family
raise_family(void)
{
	g_autoptr(Reply) reply =
		run("(await machine.exec({ command: `parent() { ps -o ppid= -p $1; }; "
		    "echo $PPID $(parent $PPID) $(parent $(parent $PPID)) $(pgrep -P $PPID "
		    "reins-engine) "
		    "$(pgrep -P $PPID Xvfb) $(trap '' TERM; setsid sleep 600 >/dev/null & echo $!)`"
		    "})).stdout");
	char *rest = (char *)reins_json_string(reply->body, "result", "");
	Family family;

	for (int i = 0; i < MEMBERS; i++) {
		family.pids[i] = (int)strtol(rest, &rest, 10);
		g_assert_cmpint(family.pids[i], >, 1);
	}
	return family;
}

static void
assert_ended_for(Sandbox *sandbox, const Family *family, const char *reason)
{
	for (int i = 0; i < MEMBERS; i++)
		wait_for_exit(family->pids[i]);
	g_assert_false(
		g_file_test(sandbox_path(sandbox, "run/reins/computer"), G_FILE_TEST_EXISTS));

	computer_start(sandbox);
	g_autoptr(Reply) reply = request("POST", CONTROL "/exec", "{\"code\":\"1\"}");
	g_assert_cmpint(reply->status, ==, 410);
	g_assert_cmpstr(reins_json_string(reply->body, "reason", NULL), ==, reason);
}

static void
test_close(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);
	const Family family = raise_family();

	assert_status("DELETE", CONTROL, NULL, 204, NULL);
	assert_ended_for(sandbox, &family, "closed");
}

static void
test_idle(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	sandbox_settings(sandbox, "[computer]\nidle = 2\n");
	computer_open(sandbox);

	assert_result("await wait({ waitTime: 2.5 }); 'not idle'", "\"not idle\"");
	const Family family = raise_family();
	assert_ended_for(sandbox, &family, "idle_timeout");
}

static void
test_killed(gconstpointer member)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);
	const Family family = raise_family();

	kill(family.pids[GPOINTER_TO_INT(member)], SIGKILL);
	assert_ended_for(sandbox, &family, "shutdown");
}

static void
test_unused_daemon_leaves(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_start(sandbox);

	g_autoptr(Outcome) unlocked =
		RUN("flock", sandbox_path(sandbox, "run/reins/computer.lock"), "true");
	g_assert_cmpint(unlocked->status, ==, 0);
	g_assert_false(
		g_file_test(sandbox_path(sandbox, "run/reins/computer.sock"), G_FILE_TEST_EXISTS));
}

static void
test_starts_at_once(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	GSubprocess *starters[8];

	sandbox_write(sandbox, "run/reins/computer.sock", "stale");
	for (gsize i = 0; i < G_N_ELEMENTS(starters); i++)
		starters[i] = START("reins-computer", "--background");
	for (gsize i = 0; i < G_N_ELEMENTS(starters); i++) {
		g_autoptr(Outcome) outcome = program_finish(starters[i], "");
		g_assert_cmpint(outcome->status, ==, 0);
		g_object_unref(starters[i]);
	}
	computer_open(sandbox);
	assert_result("var same = 1", "");
	computer_start(sandbox);
	assert_result("same", "1");
}

static void
test_stdio(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(GSubprocess) relay = START("reins-computer", "--stdio");
	g_autoptr(Outcome) outcome = program_finish(
		relay, "POST " CONTROL " HTTP/1.1\r\nHost: x\r\nContent-Length: 0\r\n\r\n");

	assert_contains(outcome->out, "HTTP/1.1 201");
	g_assert_cmpint(outcome->status, ==, 0);
	computer_start(sandbox);
	assert_result("1", "1");
}

static void
test_connections_are_closed(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	computer_open(sandbox);

	for (int i = 0; i < 40; i++) {
		computer_start(sandbox);
		outcome_free(RUN("reins", "exec", "--local", "1"));
	}
	g_assert_cmpint(run_for_number("+(await machine.exec({"
				       "command: 'ls /proc/$PPID/fd | wc -l' })).stdout"),
			<, 40);
}

static void
assert_refused(const char *part, const char *const *argv)
{
	g_autoptr(Outcome) outcome = program_run(argv);

	assert_contains(outcome->err, part);
	g_assert_cmpint(outcome->status, ==, 2);
}
#define ASSERT_REFUSED(part, ...) assert_refused(part, (const char *const[]){ __VA_ARGS__, NULL })

static void
test_wrong_usage(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	ASSERT_REFUSED("give one of", "reins-computer");
	ASSERT_REFUSED("WIDTHxHEIGHT", "reins-computer", "--background", "--screen", "big");
	ASSERT_REFUSED("REINS_COMPUTER_TOKEN", "env", "REINS_COMPUTER_TOKEN=", "reins-computer",
		       "--listen", "127.0.0.1:0");
	/* An address that is kept for documentation, and that no interface has. */
	ASSERT_REFUSED("loopback", "env", "REINS_COMPUTER_TOKEN=t", "reins-computer", "--listen",
		       "192.0.2.1:0");
	sandbox_settings(sandbox, "[computer]\nidle = soon\n");
	ASSERT_REFUSED("settings.ini", "reins-computer", "--background");
}

static void
test_listen(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(GSubprocess) server = START("env", "REINS_COMPUTER_TOKEN=made-up-token",
					      "reins-computer", "--listen", "127.0.0.1:0");
	g_autoptr(GDataInputStream) output =
		g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
	g_autofree char *line = g_data_input_stream_read_line(output, NULL, NULL, NULL);
	assert_contains(line, "Listening on http://127.0.0.1:");
	const guint16 port = strtol(strrchr(line, ':') + 1, NULL, 10);

	computer_use_port(port, NULL);
	assert_status("POST", CONTROL, NULL, 401, "Invalid API key");
	computer_use_port(port, TOKEN "x");
	assert_status("POST", CONTROL "/exec", "{\"code\":\"1\"}", 401, "Invalid API key");
	computer_use_port(port, TOKEN);
	assert_status("GET", CONTROL, NULL, 404, "control_not_open");

	assert_status("POST", CONTROL, NULL, 201, NULL);
	const Family first = raise_family();
	assert_status("DELETE", CONTROL, NULL, 204, NULL);
	wait_for_exit(first.pids[RUNAWAY]);
	assert_status("POST", CONTROL "/exec", "{\"code\":\"1\"}", 410, "control_closed");

	assert_status("POST", CONTROL, NULL, 201, NULL);
	const Family second = raise_family();
	g_subprocess_send_signal(server, SIGTERM);
	g_assert_true(g_subprocess_wait_check(server, NULL, NULL));
	for (int i = 0; i < MEMBERS; i++)
		wait_for_exit(second.pids[i]);
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/lifetime/close", test_close);
	g_test_add_func("/lifetime/idle", test_idle);
	g_test_add_data_func("/lifetime/server-killed", GINT_TO_POINTER(SERVER), test_killed);
	g_test_add_data_func("/lifetime/inner-guard-killed", GINT_TO_POINTER(INNER_GUARD),
			     test_killed);
	g_test_add_data_func("/lifetime/outer-guard-killed", GINT_TO_POINTER(OUTER_GUARD),
			     test_killed);
	g_test_add_func("/lifetime/unused-daemon-leaves", test_unused_daemon_leaves);
	g_test_add_func("/lifetime/starts-at-once", test_starts_at_once);
	g_test_add_func("/lifetime/stdio", test_stdio);
	g_test_add_func("/lifetime/connections-are-closed", test_connections_are_closed);
	g_test_add_func("/lifetime/wrong-usage", test_wrong_usage);
	g_test_add_func("/lifetime/listen", test_listen);
	return g_test_run();
}
