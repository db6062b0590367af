/* Runs a command to its end, or ends it with its whole process group. */
#pragma once

#include <gio/gio.h>

#define REINS_COMMAND_OUTPUT_MAX_BYTES (16 * 1024 * 1024)

typedef struct {
	const char *const *argv; /* looked up on PATH */
	char **environment;
	const char *folder; /* or NULL */
	GBytes *attachment; /* what it can read from descriptor 3, or NULL */
	double seconds;
} ReinsCommand;

typedef struct {
	char *out; /* text */
	char *err;
	int status; /* -1 if a signal ended it */
	gboolean timed_out;
	gboolean truncated;
} ReinsCommandOutcome;

/* Returns when the command does. What it leaves in the background runs on, unheard. */
ReinsCommandOutcome *reins_command_run(const ReinsCommand *command, GCancellable *cancellable,
				       GError **error);
void reins_command_outcome_free(ReinsCommandOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsCommandOutcome, reins_command_outcome_free)
