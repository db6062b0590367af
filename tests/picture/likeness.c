#include "tests/picture/likeness.h"

#include <math.h>

#define WINDOW 11
#define SIGMA 1.5

/* The local means that the similarity is made of. */
enum {
	ONE,
	OTHER,
	PRODUCT,
	SQUARES,
	MOMENTS
};

static double
sinc(double x)
{
	return x == 0 ? 1 : sin(G_PI * x) / (G_PI * x);
}

/* Scales each row to @length pixels and makes a column of it, so two calls scale a picture. */
static ReinsImage *
scale_and_turn(const ReinsImage *source, int length)
{
	ReinsImage *target = reins_image_new(source->height, length);
	const double step = (double)source->width / length;
	const double stretch = MAX(step, 1);
	g_autofree double *weights = g_new(double, source->width);

	for (int i = 0; i < length; i++) {
		const double centre = (i + 0.5) * step;
		const int first = MAX(lround(centre - 3 * stretch), 0);
		const int end = MIN(lround(centre + 3 * stretch), source->width);
		double total = 0;

		for (int x = first; x < end; x++) {
			const double distance = (x + 0.5 - centre) / stretch;

			weights[x] = sinc(distance) * sinc(distance / 3);
			total += weights[x];
		}
		for (int y = 0; y < source->height; y++) {
			double sums[4] = { 0 };

			for (int x = first; x < end; x++)
				for (int channel = 0; channel < 4; channel++)
					sums[channel] +=
						weights[x] * reins_image_at(source, x, y)[channel];
			for (int channel = 0; channel < 4; channel++)
				reins_image_at(target, y, i)[channel] =
					CLAMP(sums[channel] / total + 0.5, 0, 255);
		}
	}
	return target;
}

ReinsImage *
likeness_reference(const ReinsImage *source, int width, int height)
{
	g_autoptr(ReinsImage) turned = scale_and_turn(source, width);

	return scale_and_turn(turned, height);
}

static double
luma(const guint8 *pixel)
{
	return 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
}

/* In place: each of @count values becomes the mean of the window that starts at it. */
static void
blur(double (*values)[MOMENTS], gsize count, gsize step)
{
	double taps[WINDOW];
	double total = 0;

	for (int tap = 0; tap < WINDOW; tap++) {
		taps[tap] = exp(-pow(tap - (WINDOW - 1) / 2.0, 2) / (2 * SIGMA * SIGMA));
		total += taps[tap];
	}
	for (gsize i = 0; i + (WINDOW - 1) * step < count; i++) {
		double sums[MOMENTS] = { 0 };

		for (int tap = 0; tap < WINDOW; tap++)
			for (int moment = 0; moment < MOMENTS; moment++)
				sums[moment] += taps[tap] * values[i + tap * step][moment];
		for (int moment = 0; moment < MOMENTS; moment++)
			values[i][moment] = sums[moment] / total;
	}
}

static double
similarity(const double *means)
{
	const double c1 = 2.55 * 2.55;
	const double c2 = 7.65 * 7.65;
	const double product = means[ONE] * means[OTHER];
	const double squares = means[ONE] * means[ONE] + means[OTHER] * means[OTHER];

	return (2 * product + c1) / (squares + c1) * (2 * (means[PRODUCT] - product) + c2) /
	       (means[SQUARES] - squares + c2);
}

double
likeness_ssim(const ReinsImage *one, const ReinsImage *other)
{
	const gsize count = (gsize)one->width * one->height;
	const int columns = one->width - WINDOW + 1;
	const int rows = one->height - WINDOW + 1;
	double(*means)[MOMENTS] = g_malloc0_n(count, sizeof *means);
	double sum = 0;

	for (gsize i = 0; i < count; i++) {
		const double a = luma(one->pixels + i * 4);
		const double b = luma(other->pixels + i * 4);

		means[i][ONE] = a;
		means[i][OTHER] = b;
		means[i][PRODUCT] = a * b;
		means[i][SQUARES] = a * a + b * b;
	}
	blur(means, count, 1);
	blur(means, count, one->width);
	for (int y = 0; y < rows; y++)
		for (int x = 0; x < columns; x++)
			sum += similarity(means[(gsize)y * one->width + x]);
	g_free(means);
	return sum / columns / rows;
}

double
likeness_psnr(const ReinsImage *one, const ReinsImage *other)
{
	const gsize count = (gsize)one->width * one->height;
	double sum = 0;

	for (gsize i = 0; i < count * 4; i++) {
		const int difference = i % 4 == 3 ? 0 : one->pixels[i] - other->pixels[i];

		sum += difference * difference;
	}
	return sum == 0 ? 99 : MIN(10 * log10(255.0 * 255 * 3 * count / sum), 99);
}

int
likeness_worst(const ReinsImage *one, const ReinsImage *other)
{
	int worst = 0;

	g_assert_cmpint(one->width, ==, other->width);
	g_assert_cmpint(one->height, ==, other->height);
	for (gsize i = 0; i < (gsize)one->width * one->height * 4; i++)
		if (i % 4 != 3)
			worst = MAX(worst, ABS(one->pixels[i] - other->pixels[i]));
	return worst;
}
