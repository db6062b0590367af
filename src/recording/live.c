#include "recording/live.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/paths.h"
#include "recording/reader.h"

#define FOLDER "live"

struct ReinsLive {
	char *path;
	char *link; /* to it, named by the time, in the folder that viewers look in; or NULL */
};

static void
remove_live_file(const char *path, const char *suffix)
{
	g_autofree char *file = g_strconcat(path, suffix, NULL);
	g_unlink(file);
}

static void
remove_live_files(const char *path)
{
	remove_live_file(path, REINS_LIVE_STAGE);
	remove_live_file(path, REINS_LIVE_SCREEN);
}

static gboolean
is_live(const char *path)
{
	g_autoptr(ReinsIndex) unread =
		reins_index_new(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), path);
	return reins_recording_is_live(unread);
}

/* What sessions that were killed have left. */
static void
sweep(const char *folder, const char *own_path)
{
	g_autoptr(GDir) links = g_dir_open(folder, 0, NULL);

	for (const char *name; links != NULL && (name = g_dir_read_name(links)) != NULL;) {
		g_autofree char *link = g_build_filename(folder, name, NULL);
		g_autofree char *path = g_file_read_link(link, NULL);

		if (path != NULL && (g_str_equal(path, own_path) || !is_live(path))) {
			remove_live_files(path);
			g_unlink(link);
		}
	}
}

ReinsLive *
reins_live_begin(const char *path)
{
	g_autofree char *folder = reins_path_state(FOLDER, NULL);
	ReinsLive live = { realpath(path, NULL), NULL };

	if (live.path == NULL)
		return NULL;
	if (folder != NULL && g_mkdir_with_parents(folder, 0700) == 0) {
		sweep(folder, live.path);
		live.link = g_strdup_printf("%s/%" G_GINT64_FORMAT, folder, g_get_real_time());
		if (symlink(live.path, live.link) != 0)
			g_clear_pointer(&live.link, g_free);
	}
	return g_memdup2(&live, sizeof live);
}

void
reins_live_free(ReinsLive *live)
{
	remove_live_files(live->path);
	if (live->link != NULL)
		g_unlink(live->link);
	g_free(live->link);
	g_free(live->path);
	g_free(live);
}

/* GLib's own way would wait for the disk, at every key. */
void
reins_live_publish(const ReinsLive *live, const char *suffix, GBytes *bytes)
{
	if (bytes == NULL) {
		remove_live_file(live->path, suffix);
		return;
	}

	g_autofree char *file = g_strconcat(live->path, suffix, NULL);
	g_autofree char *beside = g_strconcat(file, ".XXXXXX", NULL);
	const gsize length = g_bytes_get_size(bytes);
	const int fd = g_mkstemp_full(beside, O_WRONLY | O_CLOEXEC, 0600);
	if (fd < 0)
		return;

	if (write(fd, g_bytes_get_data(bytes, NULL), length) != (gssize)length ||
	    g_rename(beside, file) != 0)
		g_unlink(beside);
	close(fd);
}

char *
reins_live_find(void)
{
	g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "reins", FOLDER, NULL);
	g_autoptr(GDir) links = g_dir_open(folder, 0, NULL);
	g_autofree char *newest = NULL;

	for (const char *name; links != NULL && (name = g_dir_read_name(links)) != NULL;) {
		g_autofree char *link = g_build_filename(folder, name, NULL);

		if (g_strcmp0(link, newest) > 0 && is_live(link)) {
			g_free(newest);
			newest = g_steal_pointer(&link);
		}
	}
	return newest != NULL ? g_file_read_link(newest, NULL) : NULL;
}

gboolean
reins_live_fetch(const char *path, const char *suffix, ReinsLiveStamp *stamp, GBytes **bytes)
{
	g_autofree char *real = realpath(path, NULL);
	g_autofree char *file = g_strconcat(real != NULL ? real : path, suffix, NULL);
	GStatBuf status = { 0 };
	const gboolean exists = g_lstat(file, &status) == 0 && S_ISREG(status.st_mode);
	const ReinsLiveStamp now = { status.st_ino,
				     status.st_mtim.tv_sec * (gint64)1e9 + status.st_mtim.tv_nsec };

	if (memcmp(&now, stamp, sizeof now) == 0)
		return FALSE;
	*stamp = now;
	*bytes = exists ? reins_file_read(file, REINS_RECORD_MAX_BYTES, NULL) : NULL;
	return TRUE;
}
