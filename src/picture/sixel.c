/*
 * libsixel's time grows with the colours in its palette times the pixels, so it is given few of
 * each: one band at a time, on several threads, with long runs of one column cut short, and drawn
 * with a few pens that each hold different colours along the band. The runs and colours are put
 * back in its text, and the bands are joined into one image, in which the colours named most
 * often have the shortest numbers.
 */
#include "picture/sixel.h"

#include <sixel.h>
#include <string.h>

#include "base/error.h"
#include "picture/mapping.h"
#include "picture/parallel.h"

/* libsixel ends a stroke at a gap of this many columns, and bridges a shorter one. */
#define STRETCH 10
#define MAX_PENS (2 * STRETCH * REINS_BAND_HEIGHT)
#define NEVER (-2)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sixel_dither_t, sixel_dither_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sixel_output_t, sixel_output_unref)

/* The columns of a band that libsixel is shown. */
typedef struct {
	int count;
	int *x; /* in the picture; after the last comes the picture's width */
} Columns;

typedef struct {
	int count;
	guint8 (*colours)[MAX_PENS]; /* what each pen holds, stretch by stretch */
	int pen_used[MAX_PENS];      /* the last stretch in which it was */
	int colour_used[REINS_PALETTE_MAX];
	guint8 pen_of[REINS_PALETTE_MAX];
} Pens;

typedef struct {
	guint offset;
	guint8 colour;
} Change;

typedef struct {
	char *text;      /* which names no colours */
	GArray *changes; /* where in it they change */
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

/* Leaves out those that follow a whole stretch of their like. */
static Columns
pick_columns(const guint8 *indices, int width, int height)
{
	Columns columns = { 0, g_new(int, width + 1) };
	g_autofree guint8 *differs = g_malloc0(width);
	int run = 0;

	for (const guint8 *row = indices; row < indices + (gsize)height * width; row += width)
		for (int x = 1; x < width; x++)
			differs[x] |= row[x] ^ row[x - 1];
	for (int x = 0; x < width; x++) {
		run = differs[x] != 0 ? 1 : run + 1;
		columns.x[columns.count] = x;
		columns.count += run <= STRETCH;
	}
	columns.x[columns.count] = width;
	return columns;
}

/* A colour keeps its pen from the stretch before, or else takes one that was idle there. */
static void
give_pen(Pens *pens, int colour, int stretch)
{
	int pen = pens->pen_of[colour];

	if (pens->colour_used[colour] != stretch - 1) {
		pen = 0;
		while (pen < pens->count && pens->pen_used[pen] >= stretch - 1)
			pen++;
		pens->count = MAX(pens->count, pen + 1);
	}
	pens->pen_of[colour] = pen;
	pens->pen_used[pen] = pens->colour_used[colour] = stretch;
	pens->colours[stretch][pen] = colour;
}

/* For each pixel of @columns, its pen. */
static guint8 *
share_pens(Pens *pens, Columns columns, const guint8 *indices, gsize width, gsize height)
{
	guint8 *drawn = g_malloc_n(columns.count, height);

	for (int colour = 0; colour < REINS_PALETTE_MAX; colour++)
		pens->colour_used[colour] = NEVER;
	for (int column = 0; column < columns.count; column++) {
		const guint8 *pixels = indices + columns.x[column];
		const int stretch = column / STRETCH;

		for (gsize y = 0; y < height; y++) {
			const int colour = pixels[y * width];

			if (pens->colour_used[colour] != stretch)
				give_pen(pens, colour, stretch);
			drawn[y * columns.count + column] = pens->pen_of[colour];
		}
	}
	return drawn;
}

static int
collect(char *data, int size, void *text)
{
	g_string_append_len(text, data, size);
	return size;
}

static SIXELSTATUS
run_libsixel(GString *out, guint8 *pixels, int width, int height, int colours)
{
	g_autoptr(sixel_dither_t) dither = NULL;
	g_autoptr(sixel_output_t) output = NULL;
	SIXELSTATUS status = sixel_dither_new(&dither, colours, NULL);

	if (SIXEL_SUCCEEDED(status))
		status = sixel_output_new(&output, collect, out, NULL);
	if (SIXEL_FAILED(status))
		return status;

	sixel_dither_set_pixelformat(dither, SIXEL_PIXELFORMAT_PAL8);
	sixel_dither_set_body_only(dither, TRUE);
	sixel_output_set_skip_dcs_envelope(output, TRUE);
	sixel_output_set_gri_arg_limit(output, FALSE);
	sixel_output_set_encode_policy(output, SIXEL_ENCODEPOLICY_SIZE);
	return sixel_encode(pixels, width, height, 1, dither, output);
}

static int
read_number(const char **cursor)
{
	int number = 0;

	for (; **cursor >= '0' && **cursor <= '9'; ++*cursor)
		number = number * 10 + **cursor - '0';
	return number;
}

static char *
write_number(char *out, int number)
{
	int length = 1;

	for (int rest = number; rest >= 10; rest /= 10)
		length++;
	for (int i = length - 1; i >= 0; i--, number /= 10)
		out[i] = '0' + number % 10;
	return out + length;
}

/* What comes before the first pen in libsixel's @text is its header, for this band alone. */
static void
restore(Band *band, const GString *text, const Pens *pens, Columns columns)
{
	/* At worst, each "!10~" gains seven digits. */
	char *out = band->text = g_malloc(3 * text->len + 1);
	int colour = -1;
	int pen = 0;
	guint column = 0;

	for (const char *at = strchrnul(text->str, '#'); *at != '\0';) {
		const char command = *at++;

		if (command == '#') {
			pen = read_number(&at);
			continue;
		}

		const int repeats = command == '!' ? read_number(&at) : 1;
		const int sixel = command == '!' ? *at++ : command;
		const int held = pens->colours[column / STRETCH][pen];
		if (held != colour && sixel > '?') {
			colour = held;
			g_array_append_vals(band->changes, &(Change){ out - band->text, colour },
					    1);
		}
		if (command == '!') {
			*out++ = '!';
			out = write_number(out, columns.x[column + repeats] - columns.x[column]);
		}
		*out++ = sixel;
		column = sixel == '$' ? 0 : column + repeats;
	}
	*out = '\0';
}

static void
encode_band(int index, gpointer data)
{
	const Encoding *encoding = data;
	const ReinsIndexed *picture = encoding->picture;
	Band *band = &encoding->bands[index];
	const int top = index * REINS_BAND_HEIGHT;
	const int height = MIN(REINS_BAND_HEIGHT, picture->height - top);
	const guint8 *indices = picture->indices + (gsize)top * picture->width;
	const Columns columns = pick_columns(indices, picture->width, height);
	Pens pens = { .colours = g_malloc0_n(columns.count / STRETCH + 1, MAX_PENS) };
	g_autofree guint8 *drawn = share_pens(&pens, columns, indices, picture->width, height);
	g_autoptr(GString) text = g_string_new(NULL);

	band->status = run_libsixel(text, drawn, columns.count, height, pens.count);
	band->changes = g_array_new(FALSE, FALSE, sizeof(Change));
	if (SIXEL_SUCCEEDED(band->status))
		restore(band, text, &pens, columns);
	g_free(pens.colours);
	g_free(columns.x);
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
		for (guint i = 0; i < band->changes->len; i++)
			registers[g_array_index(band->changes, Change, i).colour].uses++;
	qsort(registers, REINS_PALETTE_MAX, sizeof *registers, most_used_first);

	for (int i = 0; i < REINS_PALETTE_MAX && registers[i].uses > 0; i++) {
		const guint8 *percent = encoding->picture->palette.percent[registers[i].index];
		Name *name = &names[registers[i].index];

		name->length = g_snprintf(name->text, sizeof name->text, "#%d", i);
		g_string_append_printf(out, "%s;2;%d;%d;%d", name->text, percent[0], percent[1],
				       percent[2]);
	}
}

static void
append_band(GString *out, const Band *band, const Name *names)
{
	gsize done = 0;

	for (guint i = 0; i < band->changes->len; i++) {
		const Change change = g_array_index(band->changes, Change, i);

		g_string_append_len(out, band->text + done, change.offset - done);
		g_string_append_len(out, names[change.colour].text, names[change.colour].length);
		done = change.offset;
	}
	g_string_append(out, band->text + done);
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
	for (int i = 0; i < count; i++) {
		g_free(bands[i].text);
		g_array_unref(bands[i].changes);
	}
	return out;
}
