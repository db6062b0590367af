/* Runs blocks, one at a time, in an engine that is started again whenever it is lost. */
#pragma once

#include "computer/computer.h"

typedef struct ReinsRepl ReinsRepl;

/* Gets, and takes, the protocol's response to a block. */
typedef void (*ReinsResponseFunc)(GString *response, gpointer data);

/* @computer is borrowed. */
ReinsRepl *reins_repl_new(ReinsComputer *computer, ReinsResponseFunc on_response, gpointer data,
			  GError **error);
/* Ends the engine and cancels its calls. A running block gets no response. */
void reins_repl_abandon(ReinsRepl *repl);
gboolean reins_repl_has_calls(const ReinsRepl *repl);
/* Once it is abandoned and has no calls. */
void reins_repl_free(ReinsRepl *repl);

/* No block may be running. */
void reins_repl_run(ReinsRepl *repl, const char *code);
/*
 * Ends the running block with an error of @kind, a constant, and with it every timer and call,
 * those of earlier blocks too. Only the first stop of a block counts.
 */
void reins_repl_stop(ReinsRepl *repl, const char *kind, const char *message);

/* The response to a block that never started. */
GString *reins_response_of_refusal(const char *kind, const char *message);
