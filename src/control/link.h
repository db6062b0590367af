/* Connections to reins-computer: to its socket here, or through one ssh process each. */
#pragma once

#include <gio/gio.h>

#include "control/endpoint.h"

typedef struct ReinsLink ReinsLink;

/* @endpoint must outlive the link. */
ReinsLink *reins_link_new(const ReinsEndpoint *endpoint);
void reins_link_free(ReinsLink *link);

/* From now on ssh fails rather than ask on the terminal for a password. */
void reins_link_forbid_prompts(ReinsLink *link);

/* A connected socket for the caller to keep, or -1 if the link must be raised first. */
int reins_link_take(ReinsLink *link);

/* Starts the computer, and ssh. Cancel @cancellable before freeing the link. */
void reins_link_raise(ReinsLink *link, GCancellable *cancellable, GAsyncReadyCallback callback,
		      gpointer data);
gboolean reins_link_raise_finish(GAsyncResult *result, GError **error);
