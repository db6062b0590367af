/* A toolkit's table is a flat run of cells, and only those in view have a place. */
#pragma once

#include "computer/tree/tree.h"

/*
 * A copy in which such cells are in rows, as a page's are, and those out of view are where they
 * would be if the table went on. A row has the key of its first cell.
 */
ReinsTree *reins_tree_with_rows(const ReinsTree *tree);
