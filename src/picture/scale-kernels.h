/* The inner loops of scaling, in plain C and in AVX2. Both give the same bytes. */
#pragma once

#include <glib.h>

#define REINS_FILTER_BITS 14

/* How each of @count new pixels along one axis is mixed from the old ones. */
typedef struct {
	int count;
	int taps;        /* weights kept for each: a multiple of 4, padded with zeros */
	int *first;      /* the old pixel that the first weight is for */
	int *used;       /* the weights before the padding */
	gint16 *weights; /* in fixed point, adding up to exactly 1 */
} ReinsFilter;

typedef struct {
	/* Mixes @count rows, @stride bytes apart, into one of @length bytes. */
	void (*down)(guint8 *out, const guint8 *rows, gsize stride, gsize length,
		     const gint16 *weights, int count);
	/* Mixes the pixels of @row, which has room after it for the filter's padding. */
	void (*across)(guint8 *out, const guint8 *row, const ReinsFilter *filter);
} ReinsScaleKernels;

const ReinsScaleKernels *reins_scale_kernels_best(void);
