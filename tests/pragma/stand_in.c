#include "tests/pragma/stand_in.h"

#include <string.h>

static char *
read_reply(const StandIn *stand_in)
{
	char *line = g_data_input_stream_read_line(stand_in->replies, NULL, NULL, NULL);

	g_assert_nonnull(line);
	return line;
}

StandIn *
stand_in_start(void)
{
	StandIn *stand_in = g_new0(StandIn, 1);

	stand_in->sandbox = sandbox_new();
	stand_in->process =
		g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE,
				 NULL, "node", SOURCE_TREE "/tests/pragma/gateway/main.mjs", NULL);
	g_assert_nonnull(stand_in->process);
	stand_in->replies =
		g_data_input_stream_new(g_subprocess_get_stdout_pipe(stand_in->process));
	stand_in->discovery = read_reply(stand_in);

	g_autoptr(cJSON) file =
		reins_json_parse(stand_in->discovery, strlen(stand_in->discovery), NULL);
	g_autofree char *url =
		g_strdup_printf("http://127.0.0.1:%g/", reins_json_number(file, "port", 0));
	stand_in->token = g_strdup(reins_json_string(file, "localToken", NULL));
	g_setenv("PRAGMA_GATEWAY_URL", url, TRUE);
	g_setenv("PRAGMA_LOCAL_GATEWAY_TOKEN", stand_in->token, TRUE);
	return stand_in;
}

void
stand_in_free(StandIn *stand_in)
{
	sandbox_free(stand_in->sandbox);
	g_subprocess_force_exit(stand_in->process);
	g_object_unref(stand_in->replies);
	g_object_unref(stand_in->process);
	g_free(stand_in->discovery);
	g_free(stand_in->token);
	g_free(stand_in->reply);
	g_free(stand_in);
}

const char *
stand_in_do(StandIn *stand_in, const char *command)
{
	g_autofree char *line = g_strdelimit(g_strdup_printf("[%s]\n", command), "'", '"');

	g_assert_true(g_output_stream_write_all(g_subprocess_get_stdin_pipe(stand_in->process),
						line, strlen(line), NULL, NULL, NULL));
	g_free(stand_in->reply);
	return stand_in->reply = g_strdelimit(read_reply(stand_in), "\"", '\'');
}

char *
pragma_value(const char *code)
{
	g_autoptr(Outcome) outcome = RUN("reins", "exec", "--pragma", code);
	if (outcome->status != 0)
		g_error("%s failed:\n%s", code, outcome->err);

	g_autoptr(cJSON) value = reins_json_parse(outcome->out, outcome->out_length, NULL);
	return value != NULL ? g_strdelimit(reins_json_print(value), "\"", '\'')
			     : g_strchomp(g_steal_pointer(&outcome->out));
}

void
pragma_run(const char *code)
{
	g_free(pragma_value(code));
}

void
assert_ends(GSubprocess *process, int status, const char *part)
{
	g_autoptr(Outcome) outcome = program_finish(process, "");

	g_object_unref(process);
	assert_contains(outcome->err, part);
	g_assert_cmpint(outcome->status, ==, status);
}
