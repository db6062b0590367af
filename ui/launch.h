/* Setting a console up, and taking it down. */
#pragma once

#include "ui/console.h"

typedef struct {
	const ReinsSettings *settings;
	ReinsOverride override;
	ReinsClient *client;   /* NULL if the mode has no computer */
	const char *machine;   /* or NULL */
	ReinsWriter *writer;   /* or NULL; the console takes it */
	gboolean unrecordable; /* so there is none, though one was wanted */
	ReinsMode *mode;       /* NULL for the usual one */
} ReinsConsoleOptions;

/* How it ended. */
typedef struct {
	GError *error;       /* reins or the computer failed */
	int signal;          /* or 0 */
	gboolean lease_open; /* still */
	char *recording; /* the path of one with blocks in it, for the caller to free; or NULL */
} ReinsParting;

/* Returns when the user leaves. The terminal is as it was by then. */
ReinsParting reins_console_run(const ReinsConsoleOptions *options);
