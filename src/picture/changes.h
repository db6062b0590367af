/* Where two pictures differ. */
#pragma once

#include "picture/image.h"

#define REINS_MAX_PATCHES 4

/*
 * Fills @patches with a few rectangles that cover every visible difference between two images of
 * one size, and returns how many. They lie on the grid of cells, cut off at the image's edge.
 */
int reins_changes_cover(const ReinsImage *before, const ReinsImage *after, int cell_width,
			int cell_height, ReinsRect patches[REINS_MAX_PATCHES]);

/* @picture shows @area of @after. Outlines on it the parts that are not as they were @before. */
void reins_changes_outline(ReinsImage *picture, const ReinsImage *before, const ReinsImage *after,
			   ReinsRect area);
