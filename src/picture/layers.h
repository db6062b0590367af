/* A rectangle of a picture as sixel or kitty graphics, addressed to its place on the terminal. */
#pragma once

#include "picture/canvas.h"
#include "picture/image.h"

typedef struct ReinsLayer ReinsLayer;

/*
 * Encodes @area of @picture, which starts at a cell's corner, to lie on @depth earlier pieces.
 * @thrift is that of reins_quantize(), and at 256 leaves four colours. @canvas is borrowed.
 */
ReinsLayer *reins_layer_new(const ReinsCanvas *canvas, ReinsImage *picture, ReinsRect area,
			    int depth, float thrift, GError **error);
/* Its bytes as one piece. */
gsize reins_layer_length(const ReinsLayer *layer);
/* Adds it to @pieces: whole, or in up to @most strips if it is over the canvas's piece_bytes. */
gboolean reins_layer_cut(const ReinsLayer *layer, int most, GPtrArray *pieces, GError **error);
void reins_layer_free(ReinsLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsLayer, reins_layer_free)

/* @pieces are a whole frame. Has the last one remove what would still lie over them. */
void reins_layers_erase_rest(const ReinsCanvas *canvas, GPtrArray *pieces);
/* The bytes that remove a picture which text does not erase (kitty's); otherwise empty. */
GBytes *reins_canvas_erase(const ReinsCanvas *canvas);
