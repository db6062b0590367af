/* Snapshots as JavaScript gets them, from a page, an app or the whole screen. */
#pragma once

#include "computer/call.h"
#include "computer/tree/tree.h"

/* A Snapshot, whose calls have @tree as their self. */
cJSON *reins_snapshot_new(ReinsCall *call, ReinsTree *tree);
/* { snapshot, refs, title }, after the call's interactive, compact, maxDepth and maxChars. */
cJSON *reins_snapshot_result(ReinsCall *call, ReinsTree *tree, const char *title);
