/*
 * libsixel's time grows with the colours in its palette times the pixels. So it is given one band
 * at a time, on several threads, with only the colours of that band, numbered from 0. The bands
 * are then joined into one image, in which the colours named most often get the shortest numbers.
 */
#include "picture/sixel.h"

#include <sixel.h>
#include <string.h>

#include "base/error.h"
#include "picture/mapping.h"
#include "picture/parallel.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sixel_dither_t, sixel_dither_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sixel_output_t, sixel_output_unref)

typedef struct {
	int count;
	guint8 colours[REINS_PALETTE_MAX]; /* the palette's index for each of the band's numbers */
	GString *text;
	SIXELSTATUS status;
} Band;

typedef struct {
	const ReinsIndexed *picture;
	Band *bands;
} Encoding;

typedef struct {
	int index;
	int uses;
} Register;

/* Such as "#12". */
typedef struct {
	char text[7];
	guint8 length;
} Name;

static guint8 *
number_colours(Band *band, const guint8 *indices, gsize count)
{
	guint8 *numbered = g_malloc(count);
	guint8 present[REINS_PALETTE_MAX] = { 0 };
	guint8 numbers[REINS_PALETTE_MAX];

	for (gsize i = 0; i < count; i++)
		present[indices[i]] = TRUE;
	for (int index = 0; index < REINS_PALETTE_MAX; index++) {
		numbers[index] = band->count;
		if (present[index])
			band->colours[band->count++] = index;
	}
	for (gsize i = 0; i < count; i++)
		numbered[i] = numbers[indices[i]];
	return numbered;
}

static int
collect(char *data, int size, void *text)
{
	g_string_append_len(text, data, size);
	return size;
}

static SIXELSTATUS
run_libsixel(Band *band, guint8 *pixels, int width, int height)
{
	g_autoptr(sixel_dither_t) dither = NULL;
	g_autoptr(sixel_output_t) output = NULL;
	SIXELSTATUS status = sixel_dither_new(&dither, band->count, NULL);

	if (SIXEL_SUCCEEDED(status))
		status = sixel_output_new(&output, collect, band->text, NULL);
	if (SIXEL_FAILED(status))
		return status;

	sixel_dither_set_pixelformat(dither, SIXEL_PIXELFORMAT_PAL8);
	sixel_dither_set_body_only(dither, TRUE);
	sixel_output_set_skip_dcs_envelope(output, TRUE);
	sixel_output_set_gri_arg_limit(output, FALSE);
	sixel_output_set_encode_policy(output, SIXEL_ENCODEPOLICY_SIZE);
	return sixel_encode(pixels, width, height, 1, dither, output);
}

static void
encode_band(int index, gpointer data)
{
	const Encoding *encoding = data;
	const ReinsIndexed *picture = encoding->picture;
	Band *band = &encoding->bands[index];
	const int top = index * REINS_BAND_HEIGHT;
	const int height = MIN(REINS_BAND_HEIGHT, picture->height - top);
	g_autofree guint8 *pixels =
		number_colours(band, picture->indices + (gsize)top * picture->width,
			       (gsize)height * picture->width);

	band->text = g_string_new(NULL);
	band->status = run_libsixel(band, pixels, picture->width, height);
}

/* Reads the "#" and number at *@cursor, and returns the palette's index for it. */
static int
read_colour(const Band *band, const char **cursor)
{
	int number = 0;

	for (++*cursor; **cursor >= '0' && **cursor <= '9'; ++*cursor)
		number = number * 10 + **cursor - '0';
	return band->colours[number];
}

static int
most_used_first(const void *a, const void *b)
{
	const Register *one = a;
	const Register *other = b;

	return one->uses != other->uses ? other->uses - one->uses : one->index - other->index;
}

static void
define_registers(GString *out, Name *names, const Encoding *encoding, int band_count)
{
	Register registers[REINS_PALETTE_MAX];

	for (int index = 0; index < REINS_PALETTE_MAX; index++)
		registers[index] = (Register){ index, 0 };
	for (const Band *band = encoding->bands; band < encoding->bands + band_count; band++)
		for (const char *at = band->text->str; (at = strchr(at, '#')) != NULL;)
			registers[read_colour(band, &at)].uses++;
	qsort(registers, REINS_PALETTE_MAX, sizeof *registers, most_used_first);

	for (int i = 0; i < REINS_PALETTE_MAX && registers[i].uses > 0; i++) {
		const guint8 *percent = encoding->picture->palette.percent[registers[i].index];
		Name *name = &names[registers[i].index];

		name->length = g_snprintf(name->text, sizeof name->text, "#%d", i);
		g_string_append_printf(out, "%s;2;%d;%d;%d", name->text, percent[0], percent[1],
				       percent[2]);
	}
}

/* What comes before a band's first colour is libsixel's header for that band alone. */
static void
append_band(GString *out, const Band *band, const Name *names)
{
	for (const char *at = strchrnul(band->text->str, '#'); *at != '\0';) {
		const Name *name = &names[read_colour(band, &at)];
		const char *next = strchrnul(at, '#');

		g_string_append_len(out, name->text, name->length);
		g_string_append_len(out, at, next - at);
		at = next;
	}
}

static char *
join_bands(const Encoding *encoding, int count, GError **error)
{
	g_autoptr(GString) out = g_string_new(NULL);
	Name names[REINS_PALETTE_MAX] = { 0 };

	/* The 1 leaves alone what lies under the unused rows of the last band. */
	g_string_printf(out, "\033P0;1;0q\"1;1;%d;%d", encoding->picture->width,
			encoding->picture->height);
	define_registers(out, names, encoding, count);
	for (int i = 0; i < count; i++) {
		if (SIXEL_FAILED(encoding->bands[i].status)) {
			g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "libsixel failed: %s",
				    sixel_helper_format_error(encoding->bands[i].status));
			return NULL;
		}
		append_band(out, &encoding->bands[i], names);
		g_string_append(out, i + 1 < count ? "-" : "\033\\");
	}
	return g_string_free(g_steal_pointer(&out), FALSE);
}

char *
reins_sixel_encode(const ReinsIndexed *picture, GError **error)
{
	const int count = (picture->height + REINS_BAND_HEIGHT - 1) / REINS_BAND_HEIGHT;
	g_autofree Band *bands = g_new0(Band, count);
	Encoding encoding = { picture, bands };

	reins_parallel_for(count, encode_band, &encoding);
	char *out = join_bands(&encoding, count, error);
	for (int i = 0; i < count; i++)
		g_string_free(bands[i].text, TRUE);
	return out;
}
