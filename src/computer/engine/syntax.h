/* Checks a block as it was written, so that a mistake is reported in the user's own terms. */
#pragma once

#include "computer/engine/values.h"

/* NULL if @code is valid. Otherwise what is wrong, to be freed, and the byte at which it starts. */
char *reins_syntax_mistake(JSContextRef context, const char *code, gsize *offset);
