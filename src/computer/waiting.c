#include "computer/waiting.h"

#include <errno.h>

#define LONGEST_WAIT_SECONDS 1e6

gint64
reins_deadline(double seconds)
{
	return g_get_monotonic_time() +
	       (gint64)(CLAMP(seconds, 0, LONGEST_WAIT_SECONDS) * G_USEC_PER_SEC);
}

gboolean
reins_sleep(double seconds, GCancellable *cancellable, GError **error)
{
	/* Polling passes over a negative descriptor. */
	reins_wait_readable(-1, reins_deadline(seconds), cancellable, NULL);
	return !g_cancellable_set_error_if_cancelled(cancellable, error);
}

gboolean
reins_wait_readable(int fd, gint64 deadline, GCancellable *cancellable, GError **error)
{
	GPollFD fds[2] = { { .fd = fd, .events = G_IO_IN } };
	const gboolean watched = g_cancellable_make_pollfd(cancellable, &fds[1]);
	int ready;

	do {
		const gint64 left = MAX(0, deadline - g_get_monotonic_time());
		ready = g_poll(fds, watched ? 2 : 1, (int)((left + 999) / 1000));
	} while (ready < 0 && errno == EINTR);
	if (watched)
		g_cancellable_release_fd(cancellable);

	if (g_cancellable_set_error_if_cancelled(cancellable, error))
		return FALSE;
	if (ready <= 0)
		g_set_error(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, "no answer came in time");
	return ready > 0;
}
