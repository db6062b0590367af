#include "picture/detail.h"

#include <string.h>

#include "picture/parallel.h"

#define REACH 2
#define SPAN (2 * REACH + 1)
#define ROWS_PER_JOB 48

typedef struct {
	const ReinsImage *image;
	guint8 *detail;
} Measuring;

/* The first and last pixels are repeated into the margins. */
static void
read_luma(guint8 *restrict luma, const guint32 *restrict pixels, int width)
{
	for (int x = 0; x < width; x++) {
		const guint32 pixel = GUINT32_FROM_LE(pixels[x]);

		luma[REACH + x] =
			(2 * (pixel & 0xff) + 5 * (pixel >> 8 & 0xff) + (pixel >> 16 & 0xff)) / 8;
	}
	memset(luma, luma[REACH], REACH);
	memset(luma + REACH + width, luma[REACH + width - 1], REACH);
}

/* The extremes of SPAN values, @step apart, from each of @count places. */
static void
find_extremes(guint8 *restrict least, guint8 *restrict most, const guint8 *restrict lows,
	      const guint8 *restrict highs, gsize step, gsize count)
{
	for (gsize i = 0; i < count; i++) {
		guint8 low = lows[i];
		guint8 high = highs[i];

#pragma GCC unroll 4
		for (int tap = 1; tap < SPAN; tap++) {
			low = MIN(low, lows[i + tap * step]);
			high = MAX(high, highs[i + tap * step]);
		}
		least[i] = low;
		most[i] = high;
	}
}

REINS_VECTORISED static void
measure_rows(int job, gpointer data)
{
	const Measuring *measuring = data;
	const ReinsImage *image = measuring->image;
	const int width = image->width;
	const int top = job * ROWS_PER_JOB;
	const int rows = MIN(ROWS_PER_JOB, image->height - top);
	const gsize stride = width + 2 * REACH;
	g_autofree guint8 *luma = g_malloc0_n(rows + 2 * REACH, stride);
	g_autofree guint8 *lows = g_malloc(stride);
	g_autofree guint8 *highs = g_malloc(stride);
	g_autofree guint8 *least = g_malloc(stride);

	for (int row = 0; row < rows + 2 * REACH; row++) {
		const int y = CLAMP(top + row - REACH, 0, image->height - 1);

		read_luma(luma + row * stride, (const guint32 *)reins_image_at(image, 0, y), width);
	}
	for (int row = 0; row < rows; row++) {
		guint8 *detail = measuring->detail + (gsize)(top + row) * width;

		find_extremes(lows, highs, luma + row * stride, luma + row * stride, stride,
			      stride);
		find_extremes(least, detail, lows, highs, 1, width);
		for (int x = 0; x < width; x++)
			detail[x] -= least[x];
	}
}

guint8 *
reins_detail_measure(const ReinsImage *image)
{
	Measuring measuring = { image, g_malloc_n(image->width, image->height) };

	reins_parallel_for((image->height + ROWS_PER_JOB - 1) / ROWS_PER_JOB, measure_rows,
			   &measuring);
	return measuring.detail;
}
