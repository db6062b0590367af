/* Where an example is run. */
#pragma once

#include "tests/support/screen.h"

/* A row of the table in manual.c. */
typedef struct Recipe Recipe;
typedef void Stage(const Recipe *recipe, const char *example);

struct Recipe {
	const char *file;
	const char *cue; /* words that only this example of the file has */
	Stage *stage;
	const char *before;   /* code that gives the example what it takes for granted */
	const char *after;    /* code that brings out what it did */
	const char *expected; /* in what the last of those prints */
};

/* These run JavaScript: on the local computer, with site.html for every site, and on Pragma's. */
Stage in_repl;
Stage in_pragma_repl;
Stage with_pragma_task;
Stage as_slides;

/* These run commands, after prelude.sh. */
Stage in_shell;
Stage with_free_port;
Stage with_many_computers;
Stage in_terminal;
Stage beside_mac;
Stage with_audience;
Stage as_failing_check;

/* The example is the file ~/example, for the commands in @after. */
Stage as_file;
Stage as_settings;
Stage as_authorized_key;
