/*
 * The person's stop on all their agents. It is a file in the state folder, so it holds for agents
 * that start later, and across a restart.
 */
#pragma once

#include <gio/gio.h>

gboolean reins_stop_set(GError **error);
gboolean reins_stop_lift(GError **error);
gboolean reins_stop_holds(void);

/* @changed is called from the main loop until the result, which may be NULL, is unreffed. */
GFileMonitor *reins_stop_watch(void (*changed)(gpointer data), gpointer data);

/*
 * An agent takes a pass, then looks for the stop, and keeps the pass until its block is over. So
 * once the stop is set and no pass is out, no agent's block runs or will.
 */
int reins_stop_take_pass(GError **error); /* a descriptor to close, or -1 */
gboolean reins_stop_any_pass_is_out(void);
