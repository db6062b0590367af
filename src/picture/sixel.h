/* Sixel graphics, encoded by libsixel. */
#pragma once

#include "picture/quantize.h"

/* One escape sequence, which sets every pixel of @picture and no other. */
char *reins_sixel_encode(const ReinsIndexed *picture, GError **error);
