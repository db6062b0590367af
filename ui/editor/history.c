#include "ui/editor/history.h"

#include <errno.h>
#include <fcntl.h>
#include <histedit.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "base/paths.h"

#define FILE_NAME "history"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_end)

static History *
new_list(int size)
{
	History *list = history_init();
	HistEvent event;

	history(list, &event, H_SETSIZE, size);
	history(list, &event, H_SETUNIQUE, 1);
	return list;
}

/* libedit writes its header only at the start of a file, so that is found under the lock. */
static gboolean
append_locked(FILE *file, History *list)
{
	HistEvent event;

	return flock(fileno(file), LOCK_EX) == 0 && fseek(file, 0, SEEK_END) == 0 &&
	       history(list, &event, H_SAVE_FP, file) >= 0 && fflush(file) == 0;
}

gboolean
reins_history_append(const char *code, GError **error)
{
	g_autofree char *path = reins_path_state(FILE_NAME, error);
	if (path == NULL)
		return FALSE;

	g_autoptr(History) list = new_list(1);
	HistEvent event;
	history(list, &event, H_ENTER, code);

	const int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
	FILE *file = fd >= 0 ? fdopen(fd, "a") : NULL;
	const gboolean saved = file != NULL && append_locked(file, list);
	if (!saved)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "The history was not saved. %s: %s", path, g_strerror(errno));
	if (file != NULL)
		fclose(file);
	return saved;
}

GPtrArray *
reins_history_load(void)
{
	g_autofree char *path = reins_path_state(FILE_NAME, NULL);
	g_autoptr(History) list = new_list(REINS_HISTORY_ENTRIES);
	GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);
	HistEvent event;

	if (path == NULL || history(list, &event, H_LOAD, path) < 0)
		return entries;
	for (int step = H_LAST; history(list, &event, step) >= 0; step = H_PREV)
		g_ptr_array_add(entries, g_strdup(event.str));
	return entries;
}
