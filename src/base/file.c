#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"

static const char *
name_of(const char *path)
{
	return g_str_equal(path, "-") ? "standard input" : path;
}

static gboolean
read_up_to(int fd, gsize most, GByteArray *bytes)
{
	guint8 chunk[65536];
	gssize count = 0;

	while (bytes->len <= most &&
	       (count = TEMP_FAILURE_RETRY(read(fd, chunk, sizeof chunk))) > 0)
		g_byte_array_append(bytes, chunk, count);
	return count >= 0;
}

GBytes *
reins_file_read(const char *path, gsize most, GError **error)
{
	g_autoptr(GByteArray) bytes = g_byte_array_new();
	const int fd =
		g_str_equal(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
	struct stat status;
	const gboolean too_large = fd >= 0 && fstat(fd, &status) == 0 && S_ISREG(status.st_mode) &&
				   (gsize)status.st_size > most;
	const gboolean was_read = fd >= 0 && (too_large || read_up_to(fd, most, bytes));
	const int cause = errno;

	if (fd >= 0)
		close(fd);
	if (!was_read) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s: %s", name_of(path),
			    g_strerror(cause));
		return NULL;
	}
	if (too_large || bytes->len > most) {
		g_autofree char *limit = g_format_size_full(most, G_FORMAT_SIZE_IEC_UNITS);
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s is over the limit of %s",
			    name_of(path), limit);
		return NULL;
	}
	return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

char *
reins_file_read_text(const char *path, gsize most, GError **error)
{
	g_autoptr(GBytes) saved = reins_file_read(path, most, error);
	if (saved == NULL)
		return NULL;

	char *text = reins_text_from_saved(g_bytes_get_data(saved, NULL), g_bytes_get_size(saved),
					   error);
	if (text == NULL)
		g_prefix_error(error, "%s: ", name_of(path));
	return text;
}

gboolean
reins_file_write(const char *path, const void *bytes, gsize length, GError **error)
{
	/* Through a link rather than over it, and into a device rather than in its place. */
	g_autofree char *target = realpath(path, NULL);
	GStatBuf status;
	const gboolean exists = g_stat(path, &status) == 0;
	const gboolean special = exists && !S_ISREG(status.st_mode);

	if (special) {
		const int fd = open(path, O_WRONLY | O_CLOEXEC);
		const gboolean written = fd >= 0 && write(fd, bytes, length) == (gssize)length;
		if (!written)
			g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s: %s", path,
				    g_strerror(errno));
		if (fd >= 0)
			close(fd);
		return written;
	}
	return g_file_set_contents_full(target != NULL ? target : path, length > 0 ? bytes : "",
					(gssize)length, G_FILE_SET_CONTENTS_CONSISTENT,
					exists ? (int)(status.st_mode & 0777) : 0600, error);
}
