/* Paths into results, and comparing results whose refs have been numbered anew. */
#pragma once

#include "base/json.h"

/* The keys and indexes that lead from @root to @node, as an array; NULL if none do. */
cJSON *reins_path_to(const cJSON *root, const cJSON *node);
/* Borrowed. NULL if nothing is there. */
const cJSON *reins_path_follow(const cJSON *root, const cJSON *path);
/* As jq writes it, and empty for the root. The caller frees it. */
char *reins_path_print(const cJSON *path);

/* A line of an outline or of grep's output, less its number, indent, ref and focus. The caller's.
 */
char *reins_line_essence(const char *line);

typedef struct {
	char *place; /* such as ".rows[2], line 4" */
	char *expected;
	char *actual;
} ReinsMismatch;

/* FALSE if they are alike. Otherwise fills @mismatch, whose strings the caller frees. */
gboolean reins_values_differ(const cJSON *expected, const cJSON *actual, ReinsMismatch *mismatch);
