/* A block's value as lines: a JSON tree that folds, text, or what a shell command gave. */
#pragma once

#include "base/json.h"
#include "ui/draw/listing.h"

typedef struct {
	gboolean all_open;
	GHashTable *flipped; /* the nodes that the user has folded or unfolded since */
} ReinsFolds;

/* The item of each line is the cJSON node that it shows. */
void reins_value_list(ReinsListing *listing, const cJSON *value, const ReinsFolds *folds);
/* Whether @line, as the listing has it, is the head of a node that folds. */
gboolean reins_value_line_folds(const char *line);
/* Whether @value is what machine.exec() gives. */
gboolean reins_value_is_shell(const cJSON *value);
