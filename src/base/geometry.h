/* Places on a screen, a page or a picture, in pixels. */
#pragma once

typedef struct {
	int x;
	int y;
} ReinsPoint;

typedef struct {
	int x;
	int y;
	int width;
	int height;
} ReinsRect;
