/* Finding what a call means in the frontmost window, and waiting for it. */
#pragma once

#include "computer/pro/element.h"
#include "computer/pro/query.h"

/* Where to search: @root as it is now, or if that is NULL, a whole scene with a NULL element. */
ReinsUiElement reins_pro_read(const ReinsCall *call, const ReinsUiElement *root,
			      gboolean thoroughly, GError **error);

/*
 * In the frontmost window, or inside @root unless that is NULL. The window is given a moment to
 * show it, since it may still be answering the step before.
 */
ReinsUiElement reins_pro_find(ReinsCall *call, const ReinsQuery *query, const ReinsUiElement *root,
			      GError **error);
