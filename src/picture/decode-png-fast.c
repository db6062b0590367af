/*
 * Screenshots are nearly always PNGs of 8-bit RGB or RGBA. Inflating those in one call, and
 * undoing their filters a whole pixel at a time, takes a third of the time that libspng does.
 */
#include "picture/decode.h"

#include <libdeflate.h>
#include <string.h>

#define SIGNATURE_LENGTH 8
#define CHUNK_OVERHEAD 12 /* length, type and checksum */

typedef struct libdeflate_decompressor Inflater;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inflater, libdeflate_free_decompressor)

typedef guint8 Channels __attribute__((vector_size(4)));
typedef gint16 WideChannels __attribute__((vector_size(8)));

typedef enum {
	FILTER_NONE,
	FILTER_SUB,
	FILTER_UP,
	FILTER_AVERAGE,
	FILTER_PAETH,
} Filter;

static guint32
read_word(const guint8 *at)
{
	guint32 word;

	memcpy(&word, at, sizeof word);
	return word;
}

/* The image data chunks end to end. NULL if one is damaged or the file is cut short. */
static GByteArray *
gather_data(const guint8 *data, gsize length)
{
	g_autoptr(GByteArray) packed = g_byte_array_new();

	for (gsize at = SIGNATURE_LENGTH; length - at >= CHUNK_OVERHEAD;) {
		const gsize size = GUINT32_FROM_BE(read_word(data + at));
		const guint8 *type = data + at + 4;

		if (size > length - at - CHUNK_OVERHEAD ||
		    libdeflate_crc32(0, type, 4 + size) !=
			    GUINT32_FROM_BE(read_word(type + 4 + size)))
			break;
		if (memcmp(type, "IEND", 4) == 0)
			return g_steal_pointer(&packed);
		if (memcmp(type, "IDAT", 4) == 0)
			g_byte_array_append(packed, type + 4, size);
		at += CHUNK_OVERHEAD + size;
	}
	return NULL;
}

static inline WideChannels
widen(guint32 pixel)
{
	return __builtin_convertvector((Channels)pixel, WideChannels);
}

static inline WideChannels
magnitude(WideChannels values)
{
	return (values ^ (values >> 15)) - (values >> 15);
}

static inline guint32
predict_paeth(guint32 left, guint32 up, guint32 corner)
{
	/* Most of a screenshot is flat, and takes one of these. */
	if (left == corner)
		return up;
	if (up == corner)
		return left;

	const WideChannels a = widen(left);
	const WideChannels b = widen(up);
	const WideChannels c = widen(corner);
	const WideChannels from_a = magnitude(b - c);
	const WideChannels from_b = magnitude(a - c);
	const WideChannels from_c = magnitude(a + b - c - c);
	const WideChannels take_a = (from_a <= from_b) & (from_a <= from_c);
	const WideChannels take_b = ~take_a & (from_b <= from_c);

	return (guint32) __builtin_convertvector(
		(a & take_a) | (b & take_b) | (c & ~(take_a | take_b)), Channels);
}

static inline guint32
predict(Filter filter, guint32 left, guint32 up, guint32 corner)
{
	switch (filter) {
	case FILTER_SUB:
		return left;
	case FILTER_UP:
		return up;
	case FILTER_AVERAGE:
		return (left & up) + ((left ^ up) >> 1 & 0x7f7f7f7f);
	case FILTER_PAETH:
		return predict_paeth(left, up, corner);
	default:
		return 0;
	}
}

/* Reads one byte past a row of three channels. */
static inline void
undo_filter(Filter filter, guint32 *restrict row, const guint32 *above, const guint8 *filtered,
	    int width, gsize channels)
{
	const guint32 mask = channels == 4 ? G_MAXUINT32 : GUINT32_TO_LE(0xffffff);
	guint32 left = 0;
	guint32 corner = 0;

	for (int x = 0; x < width; x++) {
		const guint32 difference = read_word(filtered + x * channels) & mask;

		left = predict(filter, left, above[x], corner);
		if (difference != 0)
			left = (guint32)((Channels)left + (Channels)difference);
		row[x] = left;
		corner = above[x];
	}
}

/* Each case names its filter again so that the compiler builds a loop for that one alone. */
__attribute__((flatten)) static gboolean
decode_row(guint32 *row, const guint32 *above, const guint8 *line, int width, gsize channels)
{
	switch (line[0]) {
	case FILTER_NONE:
		undo_filter(FILTER_NONE, row, above, line + 1, width, channels);
		return TRUE;
	case FILTER_SUB:
		undo_filter(FILTER_SUB, row, above, line + 1, width, channels);
		return TRUE;
	case FILTER_UP:
		undo_filter(FILTER_UP, row, above, line + 1, width, channels);
		return TRUE;
	case FILTER_AVERAGE:
		undo_filter(FILTER_AVERAGE, row, above, line + 1, width, channels);
		return TRUE;
	case FILTER_PAETH:
		undo_filter(FILTER_PAETH, row, above, line + 1, width, channels);
		return TRUE;
	default:
		return FALSE;
	}
}

ReinsImage *
reins_decode_png_fast(int width, int height, gsize channels, const guint8 *data, gsize length)
{
	g_autoptr(GByteArray) packed = length < G_MAXINT ? gather_data(data, length) : NULL;
	g_autoptr(Inflater) inflater = libdeflate_alloc_decompressor();
	if (packed == NULL || inflater == NULL)
		return NULL;

	/* The lines go in the image's own memory, far enough on that no row overtakes its line. */
	const gsize row_size = (gsize)width * 4;
	const gsize line_size = 1 + width * channels;
	const gsize lead = row_size + (row_size - MIN(line_size, row_size)) * (height - 1);
	g_autoptr(ReinsImage) image =
		reins_image_new(width, (lead + line_size * height) / row_size + 1);
	guint8 *lines = image->pixels + lead;

	image->height = height;
	if (libdeflate_zlib_decompress(inflater, packed->data, packed->len, lines,
				       line_size * height, NULL) != LIBDEFLATE_SUCCESS)
		return NULL;

	g_autofree guint32 *blank = g_new0(guint32, width);
	for (int y = 0; y < height; y++) {
		guint32 *row = (guint32 *)reins_image_at(image, 0, y);

		if (!decode_row(row, y > 0 ? row - width : blank, lines + y * line_size, width,
				channels))
			return NULL;
	}
	return g_steal_pointer(&image);
}
