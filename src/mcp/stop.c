#include "mcp/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/paths.h"

#define STOP_FILE "agents-stopped"
#define PASSES_FILE "agents.lock"

static void
set_error(GError **error, const char *action, const char *path)
{
	const int cause = errno;
	g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause), "cannot %s %s: %s", action,
		    path, g_strerror(cause));
}

/* Nothing is ever written to these files, so that the stop works on a full disk. */
static int
open_empty(const char *name, GError **error)
{
	g_autofree char *path = reins_path_state(name, error);
	if (path == NULL)
		return -1;

	const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	if (fd < 0)
		set_error(error, "make", path);
	return fd;
}

gboolean
reins_stop_set(GError **error)
{
	const int fd = open_empty(STOP_FILE, error);

	if (fd >= 0)
		close(fd);
	return fd >= 0;
}

gboolean
reins_stop_lift(GError **error)
{
	g_autofree char *path = reins_path_state(STOP_FILE, error);

	if (path == NULL)
		return FALSE;
	if (unlink(path) == 0 || errno == ENOENT)
		return TRUE;
	set_error(error, "remove", path);
	return FALSE;
}

gboolean
reins_stop_holds(void)
{
	g_autofree char *path = reins_path_state(STOP_FILE, NULL);
	return path != NULL && g_file_test(path, G_FILE_TEST_EXISTS);
}

GFileMonitor *
reins_stop_watch(void (*changed)(gpointer data), gpointer data)
{
	g_autofree char *path = reins_path_state(STOP_FILE, NULL);
	if (path == NULL)
		return NULL;

	g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
	GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
	if (monitor != NULL)
		g_signal_connect_swapped(monitor, "changed", G_CALLBACK(changed), data);
	return monitor;
}

int
reins_stop_take_pass(GError **error)
{
	const int fd = open_empty(PASSES_FILE, error);

	if (fd >= 0)
		flock(fd, LOCK_SH);
	return fd;
}

gboolean
reins_stop_any_pass_is_out(void)
{
	const int fd = open_empty(PASSES_FILE, NULL);
	if (fd < 0)
		return FALSE;

	const gboolean is_out = flock(fd, LOCK_EX | LOCK_NB) != 0;
	close(fd);
	return is_out;
}
