/* One of Pragma's snapshots as the tree that pages and apps have. */
#pragma once

#include "base/json.h"
#include "computer/tree/tree.h"

/* Its refs are Pragma's element ids. */
ReinsTree *reins_tree_of_inspection(const cJSON *snapshot);
