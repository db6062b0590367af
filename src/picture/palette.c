#include "picture/palette.h"

#include <math.h>
#include <string.h>

#include "picture/detail.h"
#include "picture/parallel.h"

#define SLOT_BITS 15
#define MAX_SAMPLES (1 << (SLOT_BITS - 1))
#define AXES 3
#define PIXELS_TALLIED 40000
#define FLAT 4 /* the detail below which an area is flat */
#define SCATTER 0x9e3779b1U
#define SPARE_LEVELS 3
#define SPARES (SPARE_LEVELS * SPARE_LEVELS * SPARE_LEVELS)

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

/* Finds the sample for a key, by open addressing. */
typedef struct {
	guint32 keys[1 << SLOT_BITS];
	guint16 places[1 << SLOT_BITS];
	Sample *samples;
	int count;
} Histogram;

typedef struct {
	Moments moments;
	const Sample *heaviest;
} Cluster;

/* Never 0. Flat areas are told apart finely, and all of them coarsely once room runs short. */
static guint32
key_of(const Histogram *histogram, guint32 pixel, int detail)
{
	if (histogram->count >= MAX_SAMPLES - 16 * 16 * 16)
		return (pixel & 0xf0f0f0) | 3 << 24;
	return detail < FLAT ? (pixel & 0xfefefe) | 1 << 24 : (pixel & 0xf8f8f8) | 2 << 24;
}

static void
tally(Histogram *histogram, guint32 pixel, int detail)
{
	const guint32 key = key_of(histogram, GUINT32_FROM_LE(pixel), detail);
	guint slot = key * SCATTER >> (32 - SLOT_BITS);

	while (histogram->keys[slot] != key && histogram->keys[slot] != 0)
		slot = (slot + 1) % (1 << SLOT_BITS);
	if (histogram->keys[slot] == 0) {
		histogram->keys[slot] = key;
		histogram->places[slot] = histogram->count++;
	}

	Sample *sample = &histogram->samples[histogram->places[slot]];
	const ReinsColour colour = reins_colour_from_pixel(pixel);
	const float weight = reins_detail_weight(detail);
	sample->at[0] += weight * colour.luma;
	sample->at[1] += colour.blue;
	sample->at[2] += colour.red;
	sample->weight[0] += weight;
	sample->weight[1] += 1;
}

/* Every row is looked at, each from another column, so that no thin line is stepped over. */
static int
gather(Sample *samples, const ReinsImage *image, const guint8 *detail)
{
	g_autofree Histogram *histogram = g_new0(Histogram, 1);
	const gsize pixels = (gsize)image->width * image->height;
	const int step = CLAMP((int)(pixels / PIXELS_TALLIED), 1, image->width);

	histogram->samples = samples;
	for (int y = 0; y < image->height; y++) {
		const guint32 *row = (const guint32 *)reins_image_at(image, 0, y);
		const guint8 *details = detail + (gsize)y * image->width;

		for (int x = (y * SCATTER >> 16) % step; x < image->width; x += step)
			tally(histogram, row[x], details[x]);
	}
	for (Sample *sample = samples; sample < samples + histogram->count; sample++) {
		sample->weight[2] = sample->weight[1];
		for (int axis = 0; axis < AXES; axis++) {
			sample->at[axis] /= sample->weight[axis];
			sample->weight[axis] *= step;
		}
	}
	return histogram->count;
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

/* Halves the box of greatest error at its mean, for as long as that pays. */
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

static void
join(Cluster *cluster, const Sample *sample)
{
	add_sample(&cluster->moments, sample);
	if (cluster->heaviest == NULL || sample->weight[0] > cluster->heaviest->weight[0])
		cluster->heaviest = sample;
}

/* A colour that is most of its cluster, such as a background, is kept as it is. */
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

/* For a speck that the samples missed. A colour that no pixel takes costs no bytes. */
static void
add_spares(ReinsPalette *palette)
{
	const float step = 255.0F / (SPARE_LEVELS - 1);

	for (int red = 0; red < SPARE_LEVELS; red++)
		for (int green = 0; green < SPARE_LEVELS; green++)
			for (int blue = 0; blue < SPARE_LEVELS; blue++)
				add_colour(palette, reins_colour_from_rgb(red * step, green * step,
									  blue * step));
}

void
reins_palette_choose(ReinsPalette *palette, const ReinsImage *image, const guint8 *detail,
		     int limit, float price)
{
	g_autofree Sample *samples = g_new0(Sample, MAX_SAMPLES);
	const int count = gather(samples, image, detail);
	Box boxes[REINS_PALETTE_MAX] = { make_box(samples, count) };
	Cluster clusters[REINS_PALETTE_MAX] = { 0 };
	const gboolean roomy = limit >= REINS_PALETTE_MAX;
	const int colours =
		split_boxes(boxes, roomy ? REINS_PALETTE_MAX - SPARES : MAX(limit, 2), price);

	for (int box = 0; box < colours; box++)
		for (int i = 0; i < boxes[box].count; i++)
			join(&clusters[box], &boxes[box].samples[i]);
	take_centres(palette, clusters, colours);
	refine(palette, samples, count);
	if (roomy)
		add_spares(palette);
}
