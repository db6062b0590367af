/* Ordering an array of ReinsMatchCandidate by where their centres are. */
#pragma once

#include <glib.h>

/* @axis is "x" or "y". */
void reins_candidates_sort(GArray *candidates, const char *axis);
/* Ranks count from 1, and 0 is none. Given both, @down counts rows and @across along that row. */
void reins_candidates_keep_ranked(GArray *candidates, guint across, guint down);
