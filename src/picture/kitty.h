/* The kitty graphics protocol. */
#pragma once

#include "picture/quantize.h"

/* Pictures are numbered from 0. One replaces the last of its number, and covers lower numbers. */
#define REINS_KITTY_LAYERS 64
/* In place of a number: the picture stays, and moves the cursor as text does. */
#define REINS_KITTY_AS_TEXT (-1)

/* The escape sequences that show @picture at the cursor, as a PNG in chunks. */
GStrv reins_kitty_encode(const ReinsIndexed *picture, int layer, GError **error);
/* The sequences that remove the pictures from number @first_layer up. */
char *reins_kitty_erase(int first_layer);
