/* Which display is driven, and what happens when it goes. */
#include <signal.h>

#include "tests/support/scripted.h"

#define DIMENSIONS                                                                                 \
	"(await machine.pageContent(), await machine.exec({ command: 'xdpyinfo' })).stdout"

static void
test_screen_size(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(Outcome) outcome =
		RUN("reins", "exec", "--local", "--screen", "800x600", DIMENSIONS);

	assert_contains(outcome->out, "800x600 pixels");
}

/* It has no window manager either. */
static void
test_existing_display(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autoptr(GSubprocess) server =
		START("Xvfb", "-screen", "0", "900x700x24", "-nolisten", "tcp", "-displayfd", "1");
	g_autoptr(GDataInputStream) said =
		g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
	g_autofree char *number = g_data_input_stream_read_line(said, NULL, NULL, NULL);
	g_autofree char *display = g_strconcat(":", number, NULL);

	g_autoptr(Outcome) outcome =
		RUN("reins", "exec", "--local", "--display", display,
		    "await machine.open({ app: 'xterm' });"
		    "await machine.type({ text: 'touch ~/typed', withReturn: true });" DIMENSIONS);
	assert_contains(outcome->out, "900x700 pixels");
	wait_for_file(sandbox_path(sandbox, "home/typed"));

	outcome_free(RUN("reins", "close", "--local"));
	g_assert_nonnull(g_subprocess_get_identifier(server));
	g_subprocess_send_signal(server, SIGTERM);
	g_subprocess_wait(server, NULL, NULL);
}

static void
test_server_dies(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();

	sandbox_write(sandbox, "bin/Xvfb",
		      "#!/bin/sh\necho $$ >~/pid\nPATH=${PATH#*:} exec Xvfb \"$@\"\n");
	outcome_free(RUN("chmod", "+x", sandbox_path(sandbox, "bin/Xvfb")));
	g_autofree char *path =
		g_strconcat("PATH=", sandbox_path(sandbox, "bin"), ":", g_getenv("PATH"), NULL);
	g_autoptr(Outcome) started = RUN("env", path, "reins", "exec", "--local",
					 "await machine.pageContent();"
					 "(await machine.exec({ command: 'cat ~/pid' })).stdout");
	const int pid = (int)g_ascii_strtoll(started->out, NULL, 10);

	g_assert_cmpint(pid, >, 1);
	kill(pid, SIGTERM);
	wait_for_exit(pid);
	g_autoptr(Outcome) lost = block_run("await machine.click({ x: 1, y: 1 })");
	assert_contains(lost->err, "the X server has stopped");
	g_autofree char *again = block_value(DIMENSIONS);
	assert_contains(again, "1280x800 pixels");
}

int
main(int argc, char **argv)
{
	sandbox_init(&argc, &argv);
	g_test_add_func("/desktop/screen-size", test_screen_size);
	g_test_add_func("/desktop/existing-display", test_existing_display);
	g_test_add_func("/desktop/server-dies", test_server_dies);
	return g_test_run();
}
