#include <string.h>

#include "tests/recording/support.h"

#define BLOCKS 40

static void
test_code_is_written_before_it_is_sent(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "early.reins");
	g_autofree char *seen = record(path, "await machine.readFile({ path: '%s' })", path);

	assert_contains(seen, "\"code\":\"await machine.readFile(");
	assert_lacks(seen, "\"type\":\"result\"");
}

static void
test_own_blocks_are_not_recorded(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "own.reins");
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "--record", path, "--close",
					 "--screenshot", sandbox_path(sandbox, "shot"), "['e1']");
	g_autoptr(Outcome) types = RUN("jq", "-j", "(.event // .type) + \" \"", path);

	g_assert_cmpint(outcome->status, ==, 0);
	g_assert_cmpstr(types->out, ==, "recording opened code result closed ");
}

static void
write_long_recording(const char *path)
{
	g_autoptr(ReinsWriter) writer = reins_writer_open(path, NULL);
	g_autoptr(ReinsBlock) block = reins_block_new("'x'.repeat(100000)", 10000, NULL);

	block->response = reins_response_new(cJSON_CreateObject());
	for (int i = 0; i < BLOCKS; i++)
		reins_writer_add(writer, block, NULL);
}

/* Returns how many blocks it had said were done. */
static guint
kill_at_random(GSubprocess *process)
{
	g_autoptr(GDataInputStream) lines =
		g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
	const guint fatal = g_test_rand_int_range(1, BLOCKS / 2);
	guint done = 0;

	for (char *line; (line = g_data_input_stream_read_line(lines, NULL, NULL, NULL));
	     g_free(line)) {
		done += g_str_has_prefix(line, "ok");
		if (done == fatal) {
			g_usleep(g_test_rand_int_range(0, 3000));
			g_subprocess_force_exit(process);
		}
	}
	g_subprocess_wait(process, NULL, NULL);
	return done;
}

static void
test_killed_at_random(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *source = sandbox_path(sandbox, "source.reins");
	const char *path = sandbox_path(sandbox, "killed.reins");
	guint before = 0;

	write_long_recording(source);
	for (int round = 0; round < 12; round++) {
		g_autoptr(GSubprocess) process = START("reins", "check", source, "--record", path);
		const guint done = kill_at_random(process);
		g_autoptr(ReinsIndex) recording = reins_recording_open(path, NULL);

		g_assert_cmpuint(done, >, 0);
		for (guint number = before + 1; number <= before + done; number++) {
			g_autoptr(ReinsBlock) block =
				reins_recording_block(recording, number, NULL);
			g_assert_cmpuint(strlen(block->response->result->valuestring), ==, 100000);
		}
		before = recording->blocks->len;
	}
	RECORD(path, "1");
	g_autoptr(Outcome) read = RUN("jq", "empty", path);
	g_assert_cmpint(read->status, ==, 0);
}

static void
test_full_disk(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	const char *path = sandbox_path(sandbox, "full.reins");

	RECORD(path, "1");
	g_autoptr(Outcome) full = RUN("prlimit", "--fsize=2000", "reins", "exec", "--record", path,
				      "'x'.repeat(5000)");
	g_assert_cmpint(full->status, ==, 0);
	g_assert_cmpuint(full->out_length, ==, 5001);
	assert_contains(full->err, "Not recorded: ");

	g_autoptr(Outcome) read = RUN("jq", "-j", "select(.type == \"code\") | .block", path);
	g_assert_cmpstr(read->out, ==, "12");
	g_assert_cmpint(read->status, ==, 0);
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/faults/code-first", test_code_is_written_before_it_is_sent);
	g_test_add_func("/faults/own-blocks", test_own_blocks_are_not_recorded);
	g_test_add_func("/faults/killed", test_killed_at_random);
	g_test_add_func("/faults/full-disk", test_full_disk);
	return g_test_run();
}
