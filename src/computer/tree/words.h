/* How alike a description and a label are. */
#pragma once

#include <glib.h>

/* The words of @text without case or accents; a text with none gives its symbols, as for "+/-". */
char **reins_words_of(const char *text);

/*
 * From 0 to 1, which is for the same words. It is over 0.75 only if each word of @wanted is in
 * @label, give or take a plural or a slip of one letter: so "Item 12" is not like "Item 13", nor
 * "Enable sound" like "Disable sound". Below that, it goes by spelling.
 */
double reins_words_similarity(char *const *wanted, char *const *label);
