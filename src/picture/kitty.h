/* The kitty graphics protocol. */
#pragma once

#include "picture/quantize.h"

/*
 * The escape sequences that show @picture at the cursor, as a PNG in chunks. If @replaceable, it
 * takes the place of the last such picture and leaves the cursor alone.
 */
GStrv reins_kitty_encode(const ReinsIndexed *picture, gboolean replaceable, GError **error);
/* The sequence that removes the replaceable picture. */
const char *reins_kitty_erase(void);
