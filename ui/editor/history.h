/* Whole blocks that were run, in libedit's file format. Consoles only ever append to the file. */
#pragma once

#include <glib.h>

#define REINS_HISTORY_ENTRIES 50000

gboolean reins_history_append(const char *code, GError **error);
/* The newest entries, oldest first, with no repeats in a row. Empty if there is no file. */
GPtrArray *reins_history_load(void);
