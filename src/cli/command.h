/* What the subcommands share. Each is a file of its own with one entry point. */
#pragma once

#include <glib.h>

typedef enum {
	REINS_EXIT_DONE = 0,
	REINS_EXIT_BLOCK_FAILED = 1,
	REINS_EXIT_USAGE = 2,
	REINS_EXIT_COMPUTER = 3,
} ReinsExit;

/* Prints @error on stderr and returns the exit status that it calls for. */
ReinsExit reins_cli_fail(const GError *error);

/* @argv starts with the subcommand's name. */
ReinsExit reins_cli_show(int argc, char **argv);
