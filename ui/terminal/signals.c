#include "ui/terminal/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

/* GLib's own signal sources take neither SIGTSTP nor SIGCONT. */
static const int deferred[] = { SIGHUP,  SIGINT,  SIGTERM, SIGQUIT, SIGALRM,
				SIGUSR1, SIGUSR2, SIGTSTP, SIGCONT, SIGWINCH };
static const int fatal[] = { SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP, SIGXCPU };

static struct {
	int pipe[2];
	guint watch;
	ReinsSignalFunc handle;
	struct termios modes;
	char farewell[256];
} state;

static void
defer(int number)
{
	const int saved = errno;
	const guchar byte = number;

	(void)!write(state.pipe[1], &byte, 1);
	errno = saved;
}

static void
die(int number)
{
	(void)!write(STDOUT_FILENO, state.farewell, strlen(state.farewell));
	tcsetattr(STDIN_FILENO, TCSANOW, &state.modes);
	signal(number, SIG_DFL);
	raise(number);
}

static gboolean
on_signal(int fd, GIOCondition condition G_GNUC_UNUSED, gpointer data)
{
	guchar number;

	if (read(fd, &number, 1) == 1)
		state.handle(number, data);
	return G_SOURCE_CONTINUE;
}

static void
handle_all(const int *numbers, gsize count, void (*handler)(int))
{
	const struct sigaction action = { .sa_handler = handler, .sa_flags = SA_RESTART };

	for (gsize i = 0; i < count; i++)
		sigaction(numbers[i], &action, NULL);
}

void
reins_signals_catch(ReinsSignalFunc handle, gpointer data)
{
	tcgetattr(STDIN_FILENO, &state.modes);
	if (pipe2(state.pipe, O_CLOEXEC | O_NONBLOCK) != 0)
		g_error("pipe: %s", g_strerror(errno));
	state.handle = handle;
	state.watch = g_unix_fd_add(state.pipe[0], G_IO_IN, on_signal, data);
	handle_all(deferred, G_N_ELEMENTS(deferred), defer);
	handle_all(fatal, G_N_ELEMENTS(fatal), die);
}

void
reins_signals_release(void)
{
	handle_all(deferred, G_N_ELEMENTS(deferred), SIG_DFL);
	handle_all(fatal, G_N_ELEMENTS(fatal), SIG_DFL);
	g_source_remove(state.watch);
	close(state.pipe[0]);
	close(state.pipe[1]);
}

void
reins_signals_set_farewell(const char *farewell)
{
	g_strlcpy(state.farewell, farewell, sizeof state.farewell);
}

void
reins_signals_stop(void)
{
	const int stop = SIGTSTP;

	handle_all(&stop, 1, SIG_DFL);
	kill(0, stop);
	handle_all(&stop, 1, defer);
}
