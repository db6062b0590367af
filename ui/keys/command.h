/* A command, as the keys, the prompt, the key bar and the help know it. */
#pragma once

#include <glib.h>

typedef struct ReinsConsole ReinsConsole;

/* Where a key acts. */
typedef enum {
	REINS_IN_COMPLETION = 1 << 0,
	REINS_IN_EDITOR = 1 << 1,
	REINS_IN_PAST = 1 << 2, /* the code of an earlier block */
	REINS_IN_LIST = 1 << 3,
	REINS_IN_SCREEN = 1 << 4,
	REINS_ANYWHERE = (1 << 5) - 1,
} ReinsWhere;

/* A console lacks the commands that need a power which it was not given. */
typedef enum {
	REINS_POWER_COMPUTER = 1 << 0, /* to write code and run it */
	REINS_POWER_ACCOUNT = 1 << 1,  /* to reach the user's files and programs */
	REINS_POWER_LOOKING = 1 << 2,  /* at a recording, with no computer */
	/* Each of the rest is one mode's own. */
	REINS_POWER_VIEW = 1 << 3,
	REINS_POWER_PRESENT = 1 << 4,
	REINS_POWER_MEND = 1 << 5,
	REINS_POWER_REHEARSAL = 1 << 6, /* a demo's, if it has one */
} ReinsPowers;

typedef struct {
	ReinsConsole *console;
	int detail;           /* the command's own */
	const char *argument; /* empty if there is none */
	gboolean shifted;
} ReinsOrder;

typedef struct {
	const char *name;
	const char *keys; /* separated by spaces, or NULL */
	const char *summary;
	void (*run)(const ReinsOrder *order);
	int detail;
	ReinsPowers needs;
	const char *label;    /* puts it on the key bar */
	const char *argument; /* as help names it; in brackets if it may be left out */
	/* What an argument that starts with @typed could be. May give more than those that fit. */
	GStrv (*complete)(const char *typed);
} ReinsCommand;

typedef struct {
	const char *title;
	ReinsWhere where;
	ReinsPowers needs;
	ReinsPowers bar_needs; /* if set: first on the key bar with this power, else not on it */
	const ReinsCommand *commands; /* ends with a NULL name */
} ReinsCommandGroup;

static inline gboolean
reins_command_needs_argument(const ReinsCommand *command)
{
	return command->argument != NULL && command->argument[0] != '[';
}
