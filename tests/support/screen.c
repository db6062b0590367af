#include "tests/support/screen.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/pidfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/emulator.h"

static void
on_reply(const char *bytes, size_t length, void *screen)
{
	g_string_append_len(((Screen *)screen)->unsent, bytes, (gssize)length);
}

Screen *
screen_start(int columns, int rows, const char *const *argv)
{
	const struct winsize size = { .ws_row = rows, .ws_col = columns };
	Screen *screen = g_new0(Screen, 1);

	g_setenv("TERM", "xterm-256color", TRUE);
	screen->pid = forkpty(&screen->master, NULL, NULL, &size);
	g_assert_no_errno(screen->pid);
	if (screen->pid == 0) {
		signal(SIGHUP, SIG_DFL); /* in case the tests run under nohup */
		execvp(argv[0], (char *const *)argv);
		_exit(127);
	}
	fcntl(screen->master, F_SETFL, O_NONBLOCK);
	fcntl(screen->master, F_SETFD, FD_CLOEXEC);
	screen->process = pidfd_open(screen->pid, 0);
	screen->unsent = g_string_new(NULL);
	screen->output = g_string_new(NULL);
	screen->text = g_string_new(NULL);
	screen->vterm = vterm_new(rows, columns);
	vterm_set_utf8(screen->vterm, TRUE);
	vterm_output_set_callback(screen->vterm, on_reply, screen);
	vterm_screen_enable_altscreen(vterm_obtain_screen(screen->vterm), TRUE);
	vterm_screen_reset(vterm_obtain_screen(screen->vterm), TRUE);
	return screen;
}

void
screen_hang_up(Screen *screen)
{
	if (screen->master >= 0)
		close(screen->master);
	screen->master = -1;
}

void
screen_free(Screen *screen)
{
	screen_hang_up(screen);
	if (screen->pid > 0)
		screen_wait_for_exit(screen);
	close(screen->process);
	vterm_free(screen->vterm);
	g_string_free(screen->unsent, TRUE);
	g_string_free(screen->output, TRUE);
	g_string_free(screen->text, TRUE);
	g_free(screen);
}

static void
write_some(Screen *screen)
{
	const ssize_t written = write(screen->master, screen->unsent->str, screen->unsent->len);
	g_string_erase(screen->unsent, 0, MAX(written, 0));
}

void
screen_tap(Screen *screen, ScreenTap tap, gpointer data)
{
	screen->tap = tap;
	screen->tap_data = data;
}

void
screen_show(Screen *screen, const char *bytes, gsize length)
{
	g_string_append_len(screen->output, bytes, (gssize)length);
	vterm_input_write(screen->vterm, bytes, length);
}

static gboolean
read_some(Screen *screen)
{
	char bytes[65536];
	const ssize_t length = read(screen->master, bytes, sizeof bytes);

	if (screen->tap != NULL)
		screen->tap_is_behind = screen->tap(bytes, MAX(length, 0), screen->tap_data);
	else if (length > 0)
		screen_show(screen, bytes, length);
	return length > 0;
}

gboolean
screen_exchange(Screen *screen, gint64 milliseconds)
{
	struct pollfd ready = { screen->master, POLLIN | (screen->unsent->len > 0 ? POLLOUT : 0),
				0 };
	const gboolean behind = screen->tap_is_behind;

	if (screen->master < 0 ||
	    (poll(&ready, 1, behind ? 1 : (int)MAX(milliseconds, 0)) == 0 && !behind))
		return FALSE;
	if (ready.revents & POLLOUT)
		write_some(screen);
	return read_some(screen) || !(ready.revents & POLLHUP);
}

void
screen_wait_until(Screen *screen, gboolean (*holds)(gpointer data), gpointer data, const char *what)
{
	const gint64 deadline = g_get_monotonic_time() / 1000 + PATIENCE_MS;

	while (!holds(data)) {
		screen_exchange(screen, 1);
		if (g_get_monotonic_time() / 1000 > deadline)
			g_error("waited in vain for %s; the screen is:\n%s", what,
				screen_text(screen));
	}
}

void
screen_resize(Screen *screen, int columns, int rows)
{
	const struct winsize size = { .ws_row = rows, .ws_col = columns };

	vterm_set_size(screen->vterm, rows, columns);
	g_assert_no_errno(ioctl(screen->master, TIOCSWINSZ, &size));
}

int
screen_wait_for_exit(Screen *screen)
{
	struct pollfd ready[] = { { screen->process, POLLIN, 0 }, { screen->master, POLLIN, 0 } };
	int status;

	do {
		if (poll(ready, G_N_ELEMENTS(ready), PATIENCE_MS) == 0)
			g_error("it has not ended; the screen is:\n%s", screen_text(screen));
		while (screen_exchange(screen, 0))
			continue;
		if (ready[1].revents & POLLHUP)
			ready[1].fd = -1;
	} while (ready[0].revents == 0);

	g_assert_no_errno(waitpid(screen->pid, &status, 0));
	screen->pid = 0;
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int
screen_pid(const Screen *screen)
{
	return screen->pid;
}

struct termios
screen_tty_modes(const Screen *screen)
{
	struct termios modes;

	g_assert_no_errno(tcgetattr(screen->master, &modes));
	return modes;
}
