/* Reads what frames show, a level of their trees at a time. */
#pragma once

#include "computer/native/frames.h"

/*
 * Adds the elements of @count frames to @tree, with their bounds. Each has a key. Of a long list
 * it takes the items around those in view. To be @thorough, it takes far longer lists whole.
 */
void reins_walk(ReinsBus *bus, const ReinsAppFrame *frames, guint count, gboolean thorough,
		ReinsTree *tree);
