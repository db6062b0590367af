/* Finds the variables that a script would lack, because the blocks that set them are left out. */
#pragma once

#include "block/block.h"

typedef struct ReinsNeeds ReinsNeeds;

ReinsNeeds *reins_needs_new(void);
void reins_needs_free(ReinsNeeds *needs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsNeeds, reins_needs_free)

/* Give it each block in turn. Returns the warnings about @block, for the caller to free. */
GStrv reins_needs_follow(ReinsNeeds *needs, const ReinsBlock *block);
