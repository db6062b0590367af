/* Selectors for an app's elements: button[name="Save"], and :nth-match(2) among those alike. */
#pragma once

#include "computer/tree/tree.h"

/* The caller frees it. */
char *reins_selector_make(const ReinsTree *tree, const ReinsElement *element);
/* Marks what @selector matches as REINS_STATE_MATCHED. Text that is no selector matches nothing. */
void reins_selector_mark(ReinsTree *tree, const char *selector);
