/* The words of a command's argument. Callers free the results. */
#pragma once

#include <glib.h>

/* Quotes keep spaces in a word. A backslash is itself, as in a Windows path. */
GStrv reins_words_split(const char *argument);
/* All of @argument as one path here: without quotes around it, and with a leading ~ as home. */
char *reins_words_path(const char *argument);
/* The paths in the folder that @typed has reached. */
GStrv reins_words_complete_path(const char *typed);
