/* Pictures to test with. */
#pragma once

#include "picture/painter.h"
#include "tests/support/sandbox.h"

/* Where the sample page has a red line, one pixel wide, and each of its coloured words. */
#define SAMPLE_LINE_X 701
#define SAMPLE_WORDS 4
ReinsRect sample_word_area(int word);

/* Runs ImageMagick on @arguments, split as a shell would. @name may start with "FORMAT:". */
const char *sample_make(Sandbox *sandbox, const char *arguments, const char *name);
/* 1280x800: a page of small type, coloured words on a dark panel, a gradient and a thin line. */
const char *sample_page(Sandbox *sandbox, const char *name);
GBytes *sample_read(const char *path);
ReinsImage *sample_load(const char *path);
ReinsImage *sample_noise(GRand *random, int width, int height);

/* 1000x620 at the top left, in cells of 10x20, with all the colours there are. */
ReinsCanvas sample_canvas(ReinsGraphics graphics);
/* All its pieces. */
GBytes *sample_frame_bytes(const ReinsFrame *frame);
