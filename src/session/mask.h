/* Finding a value in text that has escaped it or cut it short. */
#pragma once

#include <glib.h>

/* A start of a value that is shorter than this tells too little to be worth masking. */
#define REINS_MASK_SHORTEST_PART 4

/*
 * @text with @mask wherever it has @value: as it is, escaped for JSON (any number of times), a URL
 * or HTML, or cut short. NULL if that is nowhere.
 */
char *reins_mask(const char *text, const char *value, const char *mask);
