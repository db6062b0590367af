/* Runs a command to its end, or ends it with its whole process group. */
#pragma once

#include <gio/gio.h>

#define REINS_SHELL_OUTPUT_MAX_BYTES (16 * 1024 * 1024)

typedef struct {
	const char *const *argv; /* looked up on PATH */
	char **environment;
	const char *folder; /* or NULL */
	GBytes *attachment; /* what it can read from descriptor 3, or NULL */
	double seconds;
} ReinsShellCommand;

typedef struct {
	char *out; /* text */
	char *err;
	int status; /* -1 if a signal ended it */
	gboolean timed_out;
	gboolean truncated;
} ReinsShellOutcome;

/* Returns when the command does. What it leaves in the background runs on, unheard. */
ReinsShellOutcome *reins_shell_run(const ReinsShellCommand *command, GCancellable *cancellable,
				   GError **error);
void reins_shell_outcome_free(ReinsShellOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsShellOutcome, reins_shell_outcome_free)
