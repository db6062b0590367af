#include "picture/scale.h"

#include <math.h>

#include "picture/parallel.h"
#include "picture/scale-kernels.h"

#define LOBES 3
#define ROWS_PER_JOB 32

typedef struct {
	const ReinsImage *source;
	ReinsRect area;
	ReinsImage *target;
	ReinsFilter down;
	ReinsFilter across;
} Scaling;

static float
lanczos(float x)
{
	const float angle = (float)G_PI * x;

	if (fabsf(x) < 1e-4F)
		return 1;
	return LOBES * sinf(angle) * sinf(angle / LOBES) / (angle * angle);
}

/* Rounds the running total, not each weight, so that a flat colour stays exactly itself. */
static void
round_weights(gint16 *weights, const float *exact, int count)
{
	double total = 0;
	double sum = 0;
	int given = 0;

	for (int i = 0; i < count; i++)
		total += exact[i];
	for (int i = 0; i < count; i++) {
		sum += exact[i];
		weights[i] = lrint(sum / total * (1 << REINS_FILTER_BITS)) - given;
		given += weights[i];
	}
}

static ReinsFilter
make_filter(int from, int to)
{
	const double step = (double)from / to;
	const double stretch = MAX(step, 1);
	const int taps = ((int)MIN(ceil(2 * LOBES * stretch), from) + 3) / 4 * 4;
	const ReinsFilter filter = { to, taps, g_new(int, to), g_new(int, to),
				     g_new0(gint16, (gsize)to * taps) };
	g_autofree float *exact = g_new(float, taps);

	for (int i = 0; i < to; i++) {
		const double centre = (i + 0.5) * step;
		const int first = MAX(centre - LOBES * stretch + 0.5, 0);
		const int end = MIN(centre + LOBES * stretch + 0.5, from);

		filter.first[i] = first;
		filter.used[i] = MIN(end - first, taps);
		for (int tap = 0; tap < filter.used[i]; tap++)
			exact[tap] = lanczos((first + tap + 0.5 - centre) / stretch);
		round_weights(filter.weights + (gsize)i * taps, exact, filter.used[i]);
	}
	return filter;
}

static void
clear_filter(ReinsFilter *filter)
{
	g_free(filter->first);
	g_free(filter->used);
	g_free(filter->weights);
}

/* Downward first: that pass is the cheaper, and leaves fewer rows for the other. */
static void
scale_rows(int job, gpointer data)
{
	const Scaling *scaling = data;
	const ReinsScaleKernels *kernels = reins_scale_kernels_best();
	const ReinsFilter *down = &scaling->down;
	const ReinsRect area = scaling->area;
	const int end = MIN((job + 1) * ROWS_PER_JOB, down->count);
	g_autofree guint8 *row = g_malloc0_n(area.width + scaling->across.taps, 4);

	for (int y = job * ROWS_PER_JOB; y < end; y++) {
		kernels->down(row, reins_image_at(scaling->source, area.x, area.y + down->first[y]),
			      (gsize)scaling->source->width * 4, (gsize)area.width * 4,
			      down->weights + (gsize)y * down->taps, down->used[y]);
		kernels->across(reins_image_at(scaling->target, 0, y), row, &scaling->across);
	}
}

ReinsImage *
reins_scale(const ReinsImage *source, ReinsRect area, int width, int height)
{
	ReinsImage *target = reins_image_new(width, height);

	if (width == area.width && height == area.height) {
		reins_image_copy(target, 0, 0, source, area);
		return target;
	}

	Scaling scaling = { source, area, target, make_filter(area.height, height),
			    make_filter(area.width, width) };
	reins_parallel_for((height + ROWS_PER_JOB - 1) / ROWS_PER_JOB, scale_rows, &scaling);
	clear_filter(&scaling.down);
	clear_filter(&scaling.across);
	return target;
}
