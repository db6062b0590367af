#include "picture/scale-kernels.h"

#include "picture/parallel.h"

#define HALF (1 << (REINS_FILTER_BITS - 1))

static guint8
to_byte(int sum)
{
	return CLAMP(sum >> REINS_FILTER_BITS, 0, 255);
}

static void
down_plain(guint8 *out, const guint8 *rows, gsize stride, gsize length, const gint16 *weights,
	   int count)
{
	enum {
		CHUNK = 256
	};

	for (gsize start = 0; start < length; start += CHUNK) {
		const int size = MIN(CHUNK, length - start);
		int sums[CHUNK] = { 0 };

		for (int tap = 0; tap < count; tap++)
			for (int i = 0; i < size; i++)
				sums[i] += weights[tap] * rows[tap * stride + start + i];
		for (int i = 0; i < size; i++)
			out[start + i] = to_byte(sums[i] + HALF);
	}
}

static void
across_from(int start, guint8 *out, const guint8 *row, const ReinsFilter *filter)
{
	for (gsize x = start; x < (gsize)filter->count; x++) {
		const gint16 *weights = filter->weights + x * filter->taps;
		const guint8 *pixels = row + (gsize)filter->first[x] * 4;
		int sums[4] = { HALF, HALF, HALF, HALF };

		for (int tap = 0; tap < filter->used[x]; tap++)
			for (int channel = 0; channel < 4; channel++)
				sums[channel] += weights[tap] * pixels[tap * 4 + channel];
		for (int channel = 0; channel < 4; channel++)
			out[x * 4 + channel] = to_byte(sums[channel]);
	}
}

static void
across_plain(guint8 *out, const guint8 *row, const ReinsFilter *filter)
{
	across_from(0, out, row, filter);
}

#ifdef REINS_X86_VECTORS
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

/* Adds the products of 16-bit neighbours, which is why taps are taken two at a time. */
AVX2 static inline __m256i
accumulate(__m256i sums, __m256i values, __m256i weights)
{
	return _mm256_add_epi32(sums, _mm256_madd_epi16(values, weights));
}

AVX2 static inline __m256i
to_words(__m256i low, __m256i high)
{
	return _mm256_packs_epi32(_mm256_srai_epi32(low, REINS_FILTER_BITS),
				  _mm256_srai_epi32(high, REINS_FILTER_BITS));
}

AVX2 static void
down_avx2(guint8 *out, const guint8 *rows, gsize stride, gsize length, const gint16 *weights,
	  int count)
{
	const __m256i zero = _mm256_setzero_si256();
	gsize x = 0;

	for (; x + 32 <= length; x += 32) {
		__m256i a = _mm256_set1_epi32(HALF);
		__m256i b = a;
		__m256i c = a;
		__m256i d = a;

		for (int tap = 0; tap < count; tap += 2) {
			const guint8 *upper = rows + tap * stride + x;
			const guint8 *lower = tap + 1 < count ? upper + stride : upper;
			const __m256i one = _mm256_loadu_si256((const __m256i *)upper);
			const __m256i other = _mm256_loadu_si256((const __m256i *)lower);
			const __m256i pair = _mm256_broadcastd_epi32(_mm_loadu_si32(weights + tap));
			const __m256i low = _mm256_unpacklo_epi8(one, other);
			const __m256i high = _mm256_unpackhi_epi8(one, other);

			a = accumulate(a, _mm256_unpacklo_epi8(low, zero), pair);
			b = accumulate(b, _mm256_unpackhi_epi8(low, zero), pair);
			c = accumulate(c, _mm256_unpacklo_epi8(high, zero), pair);
			d = accumulate(d, _mm256_unpackhi_epi8(high, zero), pair);
		}
		_mm256_storeu_si256((__m256i *)(out + x),
				    _mm256_packus_epi16(to_words(a, b), to_words(c, d)));
	}
	down_plain(out + x, rows + x, stride, length - x, weights, count);
}

/* Adds four taps to @sums: the first two in its low half and the others in its high half. */
AVX2 static inline __m256i
accumulate_across(__m256i sums, const guint8 *pixels, const gint16 *weights)
{
	const __m256i by_channel =
		_mm256_setr_epi8(0, -1, 4, -1, 1, -1, 5, -1, 2, -1, 6, -1, 3, -1, 7, -1, 8, -1, 12,
				 -1, 9, -1, 13, -1, 10, -1, 14, -1, 11, -1, 15, -1);
	const __m256i by_pair = _mm256_setr_epi8(0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 4,
						 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7);
	const __m256i four = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)pixels));
	const __m256i pairs = _mm256_broadcastq_epi64(_mm_loadu_si64(weights));

	return accumulate(sums, _mm256_shuffle_epi8(four, by_channel),
			  _mm256_shuffle_epi8(pairs, by_pair));
}

/* The finished sums of two pixels, one in each half. */
AVX2 static inline __m256i
join(__m256i one, __m256i other)
{
	const __m256i sums = _mm256_add_epi32(_mm256_blend_epi32(one, other, 0xf0),
					      _mm256_permute2x128_si256(one, other, 0x21));
	return _mm256_add_epi32(sums, _mm256_set1_epi32(HALF));
}

AVX2 static void
across_avx2(guint8 *out, const guint8 *row, const ReinsFilter *filter)
{
	const gsize taps = filter->taps;
	int x = 0;

	for (; x + 4 <= filter->count; x += 4) {
		const int *first = filter->first + x;
		const gint16 *weights = filter->weights + x * taps;
		__m256i a = _mm256_setzero_si256();
		__m256i b = a;
		__m256i c = a;
		__m256i d = a;

		for (gsize tap = 0; tap < taps; tap += 4) {
			a = accumulate_across(a, row + (first[0] + tap) * 4, weights + tap);
			b = accumulate_across(b, row + (first[1] + tap) * 4, weights + taps + tap);
			c = accumulate_across(c, row + (first[2] + tap) * 4,
					      weights + 2 * taps + tap);
			d = accumulate_across(d, row + (first[3] + tap) * 4,
					      weights + 3 * taps + tap);
		}
		const __m256i words = to_words(join(a, c), join(b, d));
		_mm_storeu_si128((__m128i *)(out + (gsize)x * 4),
				 _mm_packus_epi16(_mm256_castsi256_si128(words),
						  _mm256_extracti128_si256(words, 1)));
	}
	across_from(x, out, row, filter);
}
#endif

const ReinsScaleKernels *
reins_scale_kernels_best(void)
{
	static const ReinsScaleKernels plain = { down_plain, across_plain };
#ifdef REINS_X86_VECTORS
	static const ReinsScaleKernels avx2 = { down_avx2, across_avx2 };

	if (__builtin_cpu_supports("avx2"))
		return &avx2;
#endif
	return &plain;
}
