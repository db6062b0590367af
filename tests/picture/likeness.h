/* How like its source a painted picture is. Slow and plain, to judge the fast code by. */
#pragma once

#include "picture/image.h"

/* Lanczos3 in floating point, across and then down. */
ReinsImage *likeness_reference(const ReinsImage *source, int width, int height);

/* Structural similarity (Wang and others, 2004) of BT.601 luma, in a Gaussian window of 11. */
double likeness_ssim(const ReinsImage *one, const ReinsImage *other);
/* In decibels over red, green and blue; 99 for equal pictures. */
double likeness_psnr(const ReinsImage *one, const ReinsImage *other);
/* The greatest difference in any channel of any pixel. */
int likeness_worst(const ReinsImage *one, const ReinsImage *other);
