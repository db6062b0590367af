#include "picture/palette.h"

#include <math.h>
#include <string.h>

#include "picture/detail.h"
#include "picture/parallel.h"

#define SLOT_BITS 15
#define MAX_SAMPLES (1 << (SLOT_BITS - 1))
#define AXES 3

/* Some pixels of nearly one colour. Each axis has a weight of its own. */
typedef struct {
	float at[AXES];
	float weight[AXES];
} Sample;

typedef struct {
	double weight[AXES];
	double sum[AXES];
} Moments;

typedef struct {
	Sample *samples;
	int count;
	int axis; /* of the best cut */
	float cut;
	double gain;
} Box;

static int
gather(Sample *samples, const ReinsImage *image, const guint8 *detail)
{
	g_autofree guint32 *keys = g_new0(guint32, 1 << SLOT_BITS);
	g_autofree guint16 *places = g_new(guint16, 1 << SLOT_BITS);
	const gsize pixels = (gsize)image->width * image->height;
	const int step = CLAMP((int)(pixels / 60000), 1, image->width);
	const float k = 1500, dark = 300;
	const int flat = 4;
	int count = 0;

	for (int y = 0; y < image->height; y++) {
		const guint32 *row = (const guint32 *)reins_image_at(image, 0, y);
		const guint8 *details = detail + (gsize)y * image->width;
		for (int x = (y * 0x9e3779b1U >> 16) % step; x < image->width; x += step) {
			const guint32 pixel = GUINT32_FROM_LE(row[x]);
			guint32 key = details[x] < flat ? (pixel & 0xfefefe) | 1 << 24
							: (pixel & 0xf8f8f8) | 2 << 24;
			if (count >= MAX_SAMPLES - 4096)
				key = (pixel & 0xf0f0f0) | 3 << 24;
			guint slot = key * 0x9e3779b1U >> (32 - SLOT_BITS);
			while (keys[slot] != key && keys[slot] != 0)
				slot = (slot + 1) % (1 << SLOT_BITS);
			if (keys[slot] == 0) {
				keys[slot] = key;
				places[slot] = count;
				samples[count++] = (Sample){ 0 };
			}
			Sample *sample = &samples[places[slot]];
			const ReinsColour colour = reins_colour_from_pixel(row[x]);
			const float weight = reins_detail_weight(details[x], colour.luma, k, dark);
			sample->at[0] += weight * colour.luma;
			sample->at[1] += colour.blue;
			sample->at[2] += colour.red;
			sample->weight[0] += weight;
			sample->weight[1] += 1;
		}
	}
	for (int i = 0; i < count; i++) {
		samples[i].weight[2] = samples[i].weight[1];
		for (int axis = 0; axis < AXES; axis++) {
			samples[i].at[axis] /= samples[i].weight[axis];
			samples[i].weight[axis] *= step;
		}
	}
	return count;
}

static void
add_sample(Moments *moments, const Sample *sample)
{
	for (int axis = 0; axis < AXES; axis++) {
		moments->weight[axis] += sample->weight[axis];
		moments->sum[axis] += sample->weight[axis] * sample->at[axis];
	}
}

static Box
make_box(Sample *samples, int count)
{
	Box box = { .samples = samples, .count = count };
	Moments moments = { 0 };
	double squares[AXES] = { 0 };

	for (int i = 0; i < count; i++) {
		add_sample(&moments, &samples[i]);
		for (int axis = 0; axis < AXES; axis++)
			squares[axis] += (double)samples[i].weight[axis] * samples[i].at[axis] *
					 samples[i].at[axis];
	}
	for (int axis = 0; axis < AXES && count > 1; axis++) {
		const double mean = moments.sum[axis] / moments.weight[axis];
		const double gain = squares[axis] - mean * moments.sum[axis];

		if (gain > box.gain)
			box = (Box){ samples, count, axis, mean, gain };
	}
	return box;
}

static int
partition(const Box *box)
{
	int below = 0;

	for (int i = 0; i < box->count; i++) {
		const Sample sample = box->samples[i];

		box->samples[i] = box->samples[below];
		box->samples[below] = sample;
		below += sample.at[box->axis] <= box->cut;
	}
	return below;
}

static int
split_boxes(Box *boxes, int limit, float price)
{
	int count = 1;

	while (count < limit) {
		Box *worst = boxes;

		for (int i = 1; i < count; i++)
			if (boxes[i].gain > worst->gain)
				worst = &boxes[i];
		if (worst->gain <= price)
			break;
		const int below = partition(worst);
		if (below == 0 || below == worst->count) {
			worst->gain = 0;
			continue;
		}
		boxes[count++] = make_box(worst->samples + below, worst->count - below);
		*worst = make_box(worst->samples, below);
	}
	return count;
}

static void
add_colour(ReinsPalette *palette, ReinsColour colour)
{
	const int index = palette->count;
	guint8 *percent = palette->percent[index];
	float rgb[3];

	reins_colour_to_rgb(colour, rgb);
	for (int channel = 0; channel < 3; channel++)
		percent[channel] = (CLAMP(lrintf(rgb[channel]), 0, 255) * 100 + 127) / 255;
	for (int other = 0; other < index; other++)
		if (memcmp(palette->percent[other], percent, 3) == 0)
			return;

	colour = reins_colour_from_rgb(reins_percent_to_byte(percent[0]),
				       reins_percent_to_byte(percent[1]),
				       reins_percent_to_byte(percent[2]));
	for (int place = index; place < (index == 0 ? REINS_PALETTE_MAX : index + 1); place++) {
		palette->luma[place] = colour.luma;
		palette->blue[place] = colour.blue;
		palette->red[place] = colour.red;
	}
	palette->count++;
}

typedef struct {
	Moments moments;
	const Sample *heaviest;
} Cluster;

static void
join(Cluster *cluster, const Sample *sample)
{
	add_sample(&cluster->moments, sample);
	if (cluster->heaviest == NULL || sample->weight[0] > cluster->heaviest->weight[0])
		cluster->heaviest = sample;
}

static void
take_centres(ReinsPalette *palette, const Cluster *clusters, int count)
{
	palette->count = 0;
	for (int i = 0; i < count; i++) {
		const Moments *moments = &clusters[i].moments;
		const Sample *heaviest = clusters[i].heaviest;
		float at[AXES];

		if (heaviest == NULL)
			continue;
		for (int axis = 0; axis < AXES; axis++)
			at[axis] = 2 * heaviest->weight[0] > moments->weight[0]
					   ? heaviest->at[axis]
					   : moments->sum[axis] / moments->weight[axis];
		add_colour(palette, (ReinsColour){ at[0], at[1], at[2] });
	}
}

REINS_VECTORISED static void
refine(ReinsPalette *palette, const Sample *samples, int count)
{
	Cluster clusters[REINS_PALETTE_MAX] = { 0 };

	for (const Sample *sample = samples; sample < samples + count; sample++) {
		const ReinsColour colour = { sample->at[0], sample->at[1], sample->at[2] };

		join(&clusters[reins_palette_nearest(palette, colour,
						     sample->weight[0] / sample->weight[1])],
		     sample);
	}
	take_centres(palette, clusters, palette->count);
}

void
reins_palette_choose(ReinsPalette *palette, const ReinsImage *image, const guint8 *detail,
		     int limit, float price)
{
	g_autofree Sample *samples = g_new(Sample, MAX_SAMPLES);
	const int count = gather(samples, image, detail);
	Box boxes[REINS_PALETTE_MAX] = { make_box(samples, count) };
	Cluster clusters[REINS_PALETTE_MAX] = { 0 };
	const int colours = split_boxes(boxes, CLAMP(limit, 2, REINS_PALETTE_MAX), price);

	for (int box = 0; box < colours; box++)
		for (int i = 0; i < boxes[box].count; i++)
			join(&clusters[box], &boxes[box].samples[i]);
	take_centres(palette, clusters, colours);
	for (int i = 0; i < 2; i++)
		refine(palette, samples, count);
}
