/* A line typed at the foot of the window. */
#pragma once

#include "ui/console.h"

/* All but the label may be left out. */
typedef struct {
	const char *label;
	const char *preface; /* shown above the line */
	const char *initial;
	gboolean hidden;    /* shows a dot for each character */
	GPtrArray *history; /* of strings, to which the line is added */
	/* What @word, the last of @line, could be. May give more than those that fit. */
	GStrv (*complete)(ReinsConsole *console, const char *line, const char *word);
	/* A few words to show beside @line, or NULL. */
	char *(*explain)(ReinsConsole *console, const char *line);
	void (*changed)(ReinsConsole *console, const char *line);
} ReinsPrompt;

/* The caller's; NULL if the user gave up. */
char *reins_prompt(ReinsConsole *console, const ReinsPrompt *prompt);
