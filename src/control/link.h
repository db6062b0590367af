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

/* The Unix socket to dial. Borrowed. */
const char *reins_link_path(const ReinsLink *link);
/* Call just before dialling it. FALSE if the link must be raised first. */
gboolean reins_link_reserve(ReinsLink *link);

/* Starts the computer, and ssh. Cancel @cancellable before freeing the link. */
void reins_link_raise(ReinsLink *link, GCancellable *cancellable, GAsyncReadyCallback callback,
		      gpointer data);
gboolean reins_link_raise_finish(GAsyncResult *result, GError **error);
