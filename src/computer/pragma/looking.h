/* Screenshots and inspections through Pragma, as the panes want them. */
#pragma once

#include "computer/call.h"

/* Pragma's Screenshot for @fields, with its base64. It becomes the block's, and knows its place. */
cJSON *reins_pragma_screenshot(ReinsCall *call, const cJSON *fields, GError **error);
/* A Snapshot for JavaScript, which also has the members of Pragma's. */
cJSON *reins_pragma_inspect(ReinsCall *call, const cJSON *fields, GError **error);

/*
 * The fields that capture the primary display with one pixel to a screen unit, so that a point of
 * the picture is that point of the screen.
 */
cJSON *reins_pragma_whole_screen(ReinsCall *call, GError **error);
/* That picture, outside any block. */
GBytes *reins_pragma_capture(ReinsComputer *computer, const char **mime_type,
			     GCancellable *cancellable, GError **error);
