#pragma once

#include <glib.h>

/* Runs the main loop while @holds. FALSE if it still does after @most_ms. */
gboolean reins_loop_while(gboolean (*holds)(gconstpointer data), gconstpointer data, guint most_ms);
