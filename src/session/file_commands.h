/* Shell commands that move a file in base64, since a block's own file calls take only text. */
#pragma once

#include <glib.h>

/* A multiple of three, whose base64 fits both a block and a result. */
#define REINS_SLICE_BYTES (132 * 1024)

/* @os is as the machines route gives it. Callers free the commands. */
char *reins_command_print_size(const char *os, const char *path);
char *reins_command_print_slice(const char *os, const char *path, gsize index);
/* Prints the path of a new scratch file. Fails if @path exists, unless @replace. */
char *reins_command_make_scratch(const char *os, const char *path, gboolean replace);
char *reins_command_remove(const char *os, const char *path);
/* Decodes @scratch into @path, and removes it. */
char *reins_command_unpack(const char *os, const char *scratch, const char *path);
