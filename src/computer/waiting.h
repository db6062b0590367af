/* Waits that end as soon as they are cancelled, with @error set. Any thread may call these. */
#pragma once

#include <gio/gio.h>

/* The monotonic time @seconds from now. */
gint64 reins_deadline(double seconds);

gboolean reins_sleep(double seconds, GCancellable *cancellable, GError **error);

/* FALSE also if @deadline comes before @fd is readable. */
gboolean reins_wait_readable(int fd, gint64 deadline, GCancellable *cancellable, GError **error);
