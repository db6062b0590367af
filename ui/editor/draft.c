#include "ui/editor/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "base/paths.h"

struct ReinsDraft {
	int fd;
	char *path;
};

static gboolean
complain(const char *path, GError **error)
{
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "What you type would not survive a crash. %s: %s", path, g_strerror(errno));
	return FALSE;
}

/* Files are numbered without gaps. @fresh settles for an empty one, and makes one if it must. */
static ReinsDraft *
claim(gboolean fresh, GError **error)
{
	for (guint number = 1;; number++) {
		g_autofree char *name = g_strdup_printf("draft-%u.js", number);
		g_autofree char *path = reins_path_state(name, error);
		if (path == NULL)
			return NULL;

		const int fd = open(path, O_RDWR | O_CLOEXEC | (fresh ? O_CREAT : 0), 0600);
		if (fd < 0) {
			complain(path, error);
			return NULL;
		}

		const gboolean taken = flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
		if (!taken && (fresh || lseek(fd, 0, SEEK_END) > 0))
			return g_memdup2(&(ReinsDraft){ fd, g_steal_pointer(&path) },
					 sizeof(ReinsDraft));
		close(fd);
	}
}

ReinsDraft *
reins_draft_open(char **text, GError **error)
{
	ReinsDraft *draft = claim(FALSE, NULL);

	if (draft == NULL)
		draft = claim(TRUE, error);
	if (draft != NULL && !g_file_get_contents(draft->path, text, NULL, error))
		g_clear_pointer(&draft, reins_draft_close);
	return draft;
}

gboolean
reins_draft_save(ReinsDraft *draft, const char *text, GError **error)
{
	const gsize length = strlen(text);

	errno = ENOSPC;
	return (pwrite(draft->fd, text, length, 0) == (ssize_t)length &&
		ftruncate(draft->fd, (off_t)length) == 0) ||
	       complain(draft->path, error);
}

void
reins_draft_close(ReinsDraft *draft)
{
	close(draft->fd);
	g_free(draft->path);
	g_free(draft);
}
