#include "computer/shell/files.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#define FILE_MAX_BYTES (64 * 1024 * 1024)

char *
reins_files_resolve(const char *name, GError **error)
{
	if (*name == '\0' || !g_utf8_validate(name, -1, NULL)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "a path cannot be empty, or hold a NUL or half a character");
		return NULL;
	}
	if (g_path_is_absolute(name))
		return g_strdup(name);

	const gboolean from_home = name[0] == '~' && (name[1] == '/' || name[1] == '\0');
	return g_build_filename(g_get_home_dir(), name + from_home, NULL);
}

/* A pipe or a device could keep the call waiting past any interrupt. */
static gboolean
refuse_special(const char *path, GError **error)
{
	GStatBuf status;

	if (g_stat(path, &status) != 0 || S_ISREG(status.st_mode))
		return FALSE;
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s is %s", path,
		    S_ISDIR(status.st_mode) ? "a folder" : "not an ordinary file");
	return TRUE;
}

GBytes *
reins_files_read_bytes(const char *path, gsize most, GError **error)
{
	return refuse_special(path, error) ? NULL : reins_file_read(path, most, error);
}

char *
reins_files_read(const char *path, GError **error)
{
	g_autoptr(GBytes) contents = reins_files_read_bytes(path, FILE_MAX_BYTES, error);
	return contents != NULL ? reins_text_from_bytes(g_bytes_get_data(contents, NULL),
							g_bytes_get_size(contents))
				: NULL;
}

gboolean
reins_files_write(const char *path, GBytes *contents, gboolean overwrite, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(path);
	g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
	gsize length;
	const void *bytes = g_bytes_get_data(contents, &length);

	if (refuse_special(path, error))
		return FALSE;
	if (g_mkdir_with_parents(folder, 0777) != 0) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "cannot make the folder %s: %s",
			    folder, g_strerror(errno));
		return FALSE;
	}

	g_autoptr(GOutputStream) stream = G_OUTPUT_STREAM(
		overwrite ? g_file_replace(file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, error)
			  : g_file_append_to(file, G_FILE_CREATE_NONE, NULL, error));
	if (stream == NULL)
		return FALSE;
	if (length == 0 || g_output_stream_write_all(stream, bytes, length, NULL, NULL, error))
		return g_output_stream_close(stream, NULL, error);

	/* Closing as cancelled is how GIO is told to keep the old file. */
	g_autoptr(GCancellable) abandoned = g_cancellable_new();
	g_cancellable_cancel(abandoned);
	g_output_stream_close(stream, abandoned, NULL);
	return FALSE;
}
