/* The text that a block types or fills in, and where it goes. */
#pragma once

#include "simulang/reading.h"

typedef struct {
	int at;       /* the token in the call that gives the text */
	int literal;  /* the same, or the string that the block put in the variable named there */
	char *target; /* a ref, the code that gives one, or NULL for wherever the focus is */
	gboolean by_keyboard; /* into any window, rather than a certain page or app */
	gboolean secret;      /* the block's own code says so */
} ReinsTyping;

gboolean reins_speaks_of_password(const char *text);

/*
 * An array of ReinsTyping, which the caller unrefs. Text that is put in a variable with a name such
 * as "password" counts too, since a later block may type it.
 */
GArray *reins_typings_find(const ReinsReading *reading);
/* Moves *@focus, which is owned, to where the tokens from @start to before @end leave it. */
void reins_focus_follow(const ReinsReading *reading, int start, int end, char **focus);
