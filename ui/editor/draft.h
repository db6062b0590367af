/* The editor's text on disk, so that it outlives a crash. Each open console has its own file. */
#pragma once

#include <glib.h>

typedef struct ReinsDraft ReinsDraft;

/* Takes a file that no console holds, one with text if there is one, and gives that as @text. */
ReinsDraft *reins_draft_open(char **text, GError **error);
gboolean reins_draft_save(ReinsDraft *draft, const char *text, GError **error);
void reins_draft_close(ReinsDraft *draft);
