/* The tokenizer's lower half: where a token ends, told from its characters alone. */
#pragma once

#include "simulang/tokenizer.h"

/* Steps over white space, and sets *@new_line if a line ends in it. */
const char *reins_scan_space(const char *at, gboolean *new_line);
/* The end of the word at @at, which is @at if there is none. */
const char *reins_scan_word(const char *at);
/* Sets the kind, end and unfinished of the @token that starts at .start. Every word is a name. */
void reins_scan_token(ReinsToken *token, const char *code, gboolean after_value,
		      gboolean in_substitution);
