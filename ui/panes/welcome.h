/* What a newcomer is shown before any block has run. */
#pragma once

#include "ui/draw/listing.h"
#include "ui/keys/keymap.h"

void reins_welcome_list(ReinsListing *listing, const ReinsKeymap *keymap);
/* The first example if @text is empty, the next if it is one, and otherwise NULL. */
const char *reins_welcome_next_example(const char *text, gboolean on_pragma);
