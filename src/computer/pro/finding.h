/* Finding the one element that a call means. */
#pragma once

#include "computer/pro/element.h"
#include "computer/pro/query.h"

/*
 * In the frontmost window, or inside @root unless that is NULL. The window is given a moment to
 * show it, since it may still be answering the step before.
 */
ReinsUiElement reins_pro_find(ReinsCall *call, const ReinsQuery *query, const ReinsUiElement *root,
			      GError **error);
