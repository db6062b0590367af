/* Whole files, in and out. Errors name the path. */
#pragma once

#include <glib.h>

/* Refuses more than @most bytes without reading on. A @path of "-" is standard input. */
GBytes *reins_file_read(const char *path, gsize most, GError **error);
/* The same, for text as an editor saved it (see reins_text_from_saved). */
char *reins_file_read_text(const char *path, gsize most, GError **error);

/* A file that is there keeps its contents until all the new ones are written. New ones are 0600. */
gboolean reins_file_write(const char *path, const void *bytes, gsize length, GError **error);
