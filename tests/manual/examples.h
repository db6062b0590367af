/* The examples in README.md, docs/ and the manual pages, as a reader would copy them. */
#pragma once

#include <glib.h>

typedef struct {
	char *file; /* without its folder */
	char *text;
} Example;

/* Displays, and JavaScript statements within a sentence. Drawings are left out. */
GPtrArray *examples_gather(void);
/* The code within sentences and tables that names a command: "reins ..." or ":...". */
GPtrArray *examples_gather_mentions(void);
