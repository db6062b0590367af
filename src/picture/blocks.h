/* Pictures as text: each cell is a half block, whose two colours are two pixels. */
#pragma once

#include "picture/canvas.h"
#include "picture/image.h"

/* Adds to @pieces the cells of @picture that differ from @shown; all of them if that is NULL. */
void reins_blocks_encode(const ReinsCanvas *canvas, const ReinsImage *picture,
			 const ReinsImage *shown, GPtrArray *pieces);
