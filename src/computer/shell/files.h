/* The files that blocks name. */
#pragma once

#include <gio/gio.h>

/* The whole path that @name means, from the home folder, for the caller to free. */
char *reins_files_resolve(const char *name, GError **error);

/* The file's contents as text, for the caller to free. */
char *reins_files_read(const char *path, GError **error);
/* The same as it is, unless it is over @most bytes. */
GBytes *reins_files_read_bytes(const char *path, gsize most, GError **error);
/* Makes the folders that lead to @path. A failure to overwrite leaves the old contents. */
gboolean reins_files_write(const char *path, GBytes *contents, gboolean overwrite, GError **error);
