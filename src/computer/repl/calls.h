/* Takes the engine's calls to their bindings, on worker threads, and keeps their handles. */
#pragma once

#include "computer/computer.h"
#include "computer/repl/output.h"

typedef struct ReinsCalls ReinsCalls;

/* On the main loop, when a call has returned. @answer is NULL if its block was stopped. */
typedef void (*ReinsAnswerFunc)(guint32 id, const char *answer, gpointer data);

/* @computer and @output, which gets the calls' logs and screenshots, are borrowed. */
ReinsCalls *reins_calls_new(ReinsComputer *computer, ReinsBlockOutput *output,
			    ReinsAnswerFunc on_answer, gpointer data);
/* None may be running. */
void reins_calls_free(ReinsCalls *calls);

/* @request and the answer are as repl/channel.h describes. */
void reins_calls_start(ReinsCalls *calls, guint32 id, const char *request);
/* Cancels that call alone, which is still answered. */
void reins_calls_abort(ReinsCalls *calls, guint32 id);
/* Cancels those that have started, and drops their answers. */
void reins_calls_cancel(ReinsCalls *calls);
gboolean reins_calls_are_running(const ReinsCalls *calls);

void reins_calls_release_handle(ReinsCalls *calls, guint32 id);
void reins_calls_release_handles(ReinsCalls *calls);
