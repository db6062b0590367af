/* The console's side of the session: sending blocks, and taking in their answers. */
#pragma once

#include "ui/console.h"

/* What the user wrote, as it may be written down. The caller frees it. */
char *reins_runner_conceal(const char *text, gpointer console);

/* Queues @code as a block. If it cannot, says why. */
gboolean reins_runner_run(ReinsConsole *console, const char *code);
/* The same, but hands it to @done, with the console, in place of reins_runner_take(). */
gboolean reins_runner_run_then(ReinsConsole *console, const char *code, ReinsBlockFunc done);
/* The same for what the user wrote, which enters the history, and may be a !command. */
gboolean reins_runner_submit(ReinsConsole *console, const char *text);
/* Submits what is in the editor, and empties it. */
void reins_runner_submit_editor(ReinsConsole *console);
/* Runs these earlier blocks in turn, with their refs looked up, until one fails. */
void reins_runner_repeat(ReinsConsole *console, const guint *numbers, guint count);
/* Asks for another value for the secret of that name. */
void reins_runner_ask_again(ReinsConsole *console, const char *secret);

/* Adds a block that is over to the timeline. A ReinsBlockFunc for a ReinsConsole. */
void reins_runner_take(ReinsBlock *block, gpointer data);
/* Shows and records a block of a rehearsal, marked as such, in place of running it. */
void reins_runner_stand_in(ReinsConsole *console, ReinsBlock *block);
/* The path of the recording, if that has blocks. The caller frees it. */
char *reins_runner_recorded_path(const ReinsConsole *console);
