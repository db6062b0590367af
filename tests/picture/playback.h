/* Plays graphics sequences as a terminal would, sharing no code with what made them. */
#pragma once

#include "picture/image.h"

typedef struct {
	int cell_width;
	int cell_height;
	ReinsImage *glass; /* a pixel's fourth byte is 255 once it is painted, and 0 until then */
	GArray *pictures;  /* the ReinsRect painted by each picture */
	GTree *layers;     /* kitty's pictures, by their number */
	int highest_register;
	int row; /* of the cursor */
	int column;
} Playback;

/* Painting past @width or @height is an assertion failure. */
Playback *playback_new(int width, int height, int cell_width, int cell_height);
void playback_feed(Playback *playback, GBytes *stream);
/* The least rectangle around all that is painted. */
ReinsRect playback_extent(const Playback *playback);
/* That rectangle's pixels, with magenta in any hole. */
ReinsImage *playback_picture(const Playback *playback);
void playback_free(Playback *playback);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playback, playback_free)
