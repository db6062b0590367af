/* The blocks that reins writes itself. Any text in them is a JSON literal. Callers free them. */
#pragma once

#include "block/block.h"

#define REINS_SNIPPET_CAPTURE "await machine.pageContent(); null"

/* Gives the outline of the Page or App in the variable @handle. */
char *reins_snippet_elements(const char *handle);
/* Whether @code is one of those two, which change nothing. */
gboolean reins_snippet_only_looks(const char *code);

/* A question of reins's own, which leaves waiting logs for the user's next block. */
ReinsBlock *reins_snippet_unseen(const char *code);

/*
 * Keys and clicks on the screen do not wait for their effect, so a replay needs the time that
 * passed around them. This waits as long as passed between @before and @block, up to a second. It
 * is reins's own block, and the caller's; or NULL, if neither needs it or @before is NULL.
 */
ReinsBlock *reins_snippet_pause(const ReinsBlock *before, const ReinsBlock *block);

/* Runs @command in the computer's shell, for as long as the block's own time-out allows. */
char *reins_snippet_shell(const char *command);

/*
 * Runs the @learned code that Sai sent, with "name=value" @inputs laid over its defaults.
 * NULL if it has no code, or has no parameter of some name.
 */
char *reins_snippet_learned(const cJSON *learned, const char *const *inputs, GError **error);
