#include "computer/daemon/guard.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Its own name, so that killing reins-computer by name leaves someone to clear up. */
#define GUARD_NAME "reins-guard"
#define CHILD_PATIENCE_SECONDS 10
#define ORPHAN_PATIENCE_MS 500
#define LOOK_AGAIN_MS 20

static pid_t
parent_of(const char *pid)
{
	g_autofree char *path = g_build_filename("/proc", pid, "stat", NULL);
	g_autofree char *status = NULL;
	const char *after_name =
		g_file_get_contents(path, &status, NULL, NULL) ? strrchr(status, ')') : NULL;

	return after_name != NULL ? (pid_t)strtol(after_name + strlen(") S "), NULL, 10) : 0;
}

/* FALSE if there was no child that we may signal. */
static gboolean
signal_children(int signal)
{
	g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
	gboolean any = FALSE;

	for (const char *name; processes != NULL && (name = g_dir_read_name(processes)) != NULL;) {
		if (g_ascii_isdigit(*name) && parent_of(name) == getpid())
			any |= kill((pid_t)strtol(name, NULL, 10), signal) == 0;
	}
	return any;
}

static gboolean
has_children(void)
{
	pid_t reaped;

	while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0)
		continue;
	return reaped == 0;
}

/* As each child dies, its own children become ours. */
static void
end_descendants(void)
{
	const gint64 deadline = g_get_monotonic_time() + ORPHAN_PATIENCE_MS * 1000;
	sigset_t deaths;

	sigemptyset(&deaths);
	sigaddset(&deaths, SIGCHLD);
	while (has_children() &&
	       signal_children(g_get_monotonic_time() < deadline ? SIGTERM : SIGKILL))
		sigtimedwait(&deaths, NULL,
			     &(struct timespec){ .tv_nsec = LOOK_AGAIN_MS * 1000000L });
}

static int
await_child(pid_t child, const sigset_t *signals)
{
	gboolean asked_to_end = FALSE;

	for (;;) {
		int status;
		for (pid_t reaped; (reaped = waitpid(-1, &status, WNOHANG)) > 0;) {
			if (reaped == child && !asked_to_end)
				return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE;
			if (reaped == child)
				return EXIT_SUCCESS;
		}

		const int signal = sigwaitinfo(signals, NULL);
		if (signal == SIGALRM) {
			kill(child, SIGKILL);
		} else if (signal > 0 && signal != SIGCHLD && !asked_to_end) {
			asked_to_end = TRUE;
			kill(child, SIGTERM);
			alarm(CHILD_PATIENCE_SECONDS);
		}
	}
}

int
reins_guard(int (*work)(gconstpointer data), gconstpointer data, int unneeded_fd)
{
	static const int watched[] = { SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGALRM };
	const pid_t guard = getpid();
	sigset_t signals;

	/* They stay blocked here, so that a late one cannot cut the clearing up short. */
	sigemptyset(&signals);
	for (gsize i = 0; i < G_N_ELEMENTS(watched); i++)
		sigaddset(&signals, watched[i]);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	prctl(PR_SET_CHILD_SUBREAPER, 1);

	const pid_t child = fork();
	if (child < 0) {
		g_printerr("reins-computer: cannot start: %s\n", g_strerror(errno));
		return EXIT_FAILURE;
	}
	if (child == 0) {
		prctl(PR_SET_PDEATHSIG, SIGTERM);
		prctl(PR_SET_NAME, "reins-computer");
		sigprocmask(SIG_UNBLOCK, &signals, NULL);
		_exit(getppid() == guard ? work(data) : EXIT_FAILURE);
	}

	prctl(PR_SET_NAME, GUARD_NAME);
	if (unneeded_fd >= 0)
		close(unneeded_fd);
	const int status = await_child(child, &signals);
	end_descendants();
	return status;
}
