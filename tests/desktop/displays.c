/* Which display is driven, and what happens when it goes. */
#include <signal.h>
#include <string.h>
#include <xcb/xcb.h>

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

/* It has no window manager either. The caller frees *@display. */
static GSubprocess *
start_display(char **display)
{
	GSubprocess *server =
		START("Xvfb", "-screen", "0", "900x700x24", "-nolisten", "tcp", "-displayfd", "1");
	g_autoptr(GDataInputStream) said =
		g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
	g_autofree char *number = g_data_input_stream_read_line(said, NULL, NULL, NULL);

	*display = g_strconcat(":", number, NULL);
	return server;
}

static void
end_display(GSubprocess *server)
{
	outcome_free(RUN("reins", "close", "--local"));
	g_assert_nonnull(g_subprocess_get_identifier(server));
	g_subprocess_send_signal(server, SIGTERM);
	g_subprocess_wait(server, NULL, NULL);
}

static void
test_existing_display(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autofree char *display = NULL;
	g_autoptr(GSubprocess) server = start_display(&display);

	g_autoptr(Outcome) outcome =
		RUN("reins", "exec", "--local", "--display", display,
		    "await machine.open({ app: 'xterm' });"
		    "await machine.type({ text: 'touch ~/typed', withReturn: true });" DIMENSIONS);
	assert_contains(outcome->out, "900x700 pixels");
	wait_for_file(sandbox_path(sandbox, "home/typed"));
	end_display(server);
}

static void
take_clipboard(xcb_connection_t *x11)
{
	const xcb_window_t root = xcb_setup_roots_iterator(xcb_get_setup(x11)).data->root;
	g_autofree xcb_intern_atom_reply_t *clipboard = xcb_intern_atom_reply(
		x11, xcb_intern_atom(x11, FALSE, strlen("CLIPBOARD"), "CLIPBOARD"), NULL);

	g_assert_null(
		xcb_request_check(x11, xcb_set_selection_owner_checked(x11, root, clipboard->atom,
								       XCB_CURRENT_TIME)));
}

/* Toolkits and xclip would send this much in many pieces. */
static Outcome *
paste_in_one_piece(xcb_connection_t *x11, const char *display, gsize size)
{
	g_autoptr(GSubprocess) reins = START("reins", "exec", "--local", "--display", display,
					     "(await machine.getFromClipboard()).length");
	g_autofree char *text = g_strnfill(size, 'x');
	g_autofree xcb_selection_request_event_t *request = (void *)xcb_wait_for_event(x11);

	g_assert_cmpint(request->response_type, ==, XCB_SELECTION_REQUEST);
	const union {
		xcb_selection_notify_event_t notice;
		char bytes[32];
	} event = { { .response_type = XCB_SELECTION_NOTIFY, .property = request->property } };
	xcb_change_property(x11, XCB_PROP_MODE_REPLACE, request->requestor, request->property,
			    request->target, 8, size, text);
	xcb_send_event(x11, FALSE, request->requestor, 0, event.bytes);
	xcb_flush(x11);
	return program_finish(reins, "");
}

static void
test_paste_in_one_piece(void)
{
	g_autoptr(Sandbox) sandbox = sandbox_new();
	g_autofree char *display = NULL;
	g_autoptr(GSubprocess) server = start_display(&display);
	xcb_connection_t *x11 = xcb_connect(display, NULL);

	take_clipboard(x11);
	g_autoptr(Outcome) within = paste_in_one_piece(x11, display, 15 << 20);
	assert_contains(within->out, "15728640");
	g_autoptr(Outcome) past = paste_in_one_piece(x11, display, (15 << 20) + 1);
	assert_contains(past->err, "the clipboard's limit is 15 MB");
	xcb_disconnect(x11);
	end_display(server);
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
	g_test_add_func("/desktop/paste-in-one-piece", test_paste_in_one_piece);
	g_test_add_func("/desktop/server-dies", test_server_dies);
	return g_test_run();
}
