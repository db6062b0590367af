/* Finding a value in text that has escaped it or cut it short. */
#pragma once

#include <glib.h>

/* Anything shorter is met by chance: it is masked only as a whole value and a whole word. */
#define REINS_MASK_SHORTEST_PART 4

/*
 * @text with @mask wherever it has @value: as it is, escaped for JSON (any number of times), a URL
 * or HTML, or cut short. NULL if that is nowhere.
 */
char *reins_mask(const char *text, const char *value, const char *mask);
