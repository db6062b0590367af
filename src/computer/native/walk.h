/* Reads what frames show, a level of their trees at a time. */
#pragma once

#include "computer/native/frames.h"

/*
 * Adds the elements of @count frames to @tree, with their bounds. Each has a key. Of a long list
 * it takes the items around those in view, and many more if it is to be @thorough.
 */
void reins_walk(ReinsBus *bus, const ReinsAppFrame *frames, guint count, gboolean thorough,
		ReinsTree *tree);
