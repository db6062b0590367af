/* The text that a block types or fills in, and where it goes. */
#pragma once

#include "simulang/reading.h"

typedef struct {
	int literal;
	char *target;    /* a ref, the code that gives one, or NULL for wherever the focus is */
	gboolean secret; /* by the block's own word */
} ReinsTyping;

/* An array of ReinsTyping, which the caller unrefs. */
GArray *reins_typings_find(const ReinsReading *reading);
/* Moves *@focus, which is owned, to where the tokens from @start to before @end leave it. */
void reins_focus_follow(const ReinsReading *reading, int start, int end, char **focus);
