/* One run of reins-engine, as the server sees it. */
#pragma once

#include "computer/repl/channel.h"

typedef struct ReinsEngine ReinsEngine;

/* On the main loop. A NULL @message means that the engine has gone: end it. */
typedef void (*ReinsMessageFunc)(const ReinsMessage *message, gpointer data);

ReinsEngine *reins_engine_start(ReinsMessageFunc on_message, gpointer data, GError **error);
/* Never waits. */
void reins_engine_send(ReinsEngine *engine, ReinsMessageKind kind, guint32 id, const char *text);
/* Kills and frees it. Returns how it ended, such as "died (Killed)", for the caller to free. */
char *reins_engine_end(ReinsEngine *engine);
