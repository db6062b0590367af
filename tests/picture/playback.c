#include "tests/picture/playback.h"

#include <string.h>

#define REGISTERS 256

typedef struct {
	Playback *playback;
	guint8 registers[REGISTERS][4];
	int pen;
	int left;
	int x;
	int y;
	int right; /* of what it has painted */
	int bottom;
} Sixel;

typedef struct {
	ReinsImage *image;
	int left;
	int top;
} Layer;

static void
free_layer(gpointer layer)
{
	reins_image_unref(((Layer *)layer)->image);
	g_free(layer);
}

static int
compare_numbers(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer unused)
{
	return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

static void
clear_glass(const ReinsImage *glass)
{
	memset(glass->pixels, 0, (gsize)glass->width * glass->height * 4);
}

Playback *
playback_new(int width, int height, int cell_width, int cell_height)
{
	Playback *playback = g_new0(Playback, 1);

	playback->cell_width = cell_width;
	playback->cell_height = cell_height;
	playback->glass = reins_image_new(width, height);
	playback->pictures = g_array_new(FALSE, FALSE, sizeof(ReinsRect));
	playback->layers = g_tree_new_full(compare_numbers, NULL, NULL, free_layer);
	clear_glass(playback->glass);
	return playback;
}

/* Reads numbers between semicolons, and returns how many there were. */
static int
read_numbers(const char **cursor, int numbers[5])
{
	int count = 0;

	memset(numbers, 0, 5 * sizeof *numbers);
	for (; g_ascii_isdigit(**cursor) || **cursor == ';'; ++*cursor) {
		if (**cursor == ';')
			count++;
		else if (count < 5)
			numbers[count] = numbers[count] * 10 + **cursor - '0';
	}
	return count + 1;
}

static void
choose_colour(Sixel *sixel, const char **cursor)
{
	int numbers[5];
	const int count = read_numbers(cursor, numbers);

	g_assert_cmpint(numbers[0], <, REGISTERS);
	sixel->pen = numbers[0];
	sixel->playback->highest_register = MAX(sixel->playback->highest_register, sixel->pen);
	if (count == 1)
		return;

	g_assert_cmpint(numbers[1], ==, 2);
	for (int channel = 0; channel < 3; channel++)
		sixel->registers[sixel->pen][channel] = (numbers[2 + channel] * 255 + 50) / 100;
	sixel->registers[sixel->pen][3] = 255;
}

static void
paint(Sixel *sixel, int bits, int count)
{
	const ReinsImage *glass = sixel->playback->glass;

	for (int row = 0; row < 6; row++) {
		if ((bits >> row & 1) == 0)
			continue;
		sixel->right = MAX(sixel->right, sixel->x + count);
		sixel->bottom = MAX(sixel->bottom, sixel->y + row + 1);
		g_assert_cmpint(sixel->right, <=, glass->width);
		g_assert_cmpint(sixel->bottom, <=, glass->height);
		for (int i = 0; i < count; i++)
			memcpy(reins_image_at(glass, sixel->x + i, sixel->y + row),
			       sixel->registers[sixel->pen], 4);
	}
	sixel->x += count;
}

static void
play_sixel(Playback *playback, const char **cursor)
{
	const int left = playback->column * playback->cell_width;
	const int top = playback->row * playback->cell_height;
	Sixel sixel = { .playback = playback, .left = left, .x = left, .y = top };
	int numbers[5];
	int repeat = 1;

	while (**cursor != '\033') {
		const char command = *(*cursor)++;

		g_assert_cmpint(command, !=, '\0');
		if (command >= '?' && command <= '~') {
			paint(&sixel, command - '?', repeat);
			repeat = 1;
		} else if (command == '#') {
			choose_colour(&sixel, cursor);
		} else if (command == '!' || command == '"') {
			read_numbers(cursor, numbers);
			repeat = command == '!' ? MAX(numbers[0], 1) : 1;
		} else if (command == '$' || command == '-') {
			sixel.x = left;
			sixel.y += command == '-' ? 6 : 0;
		}
	}

	const ReinsRect painted = { left, top, sixel.right - left, sixel.bottom - top };
	g_array_append_val(playback->pictures, painted);
}

static gboolean
draw_layer(G_GNUC_UNUSED gpointer number, gpointer data, gpointer glass)
{
	const Layer *layer = data;

	reins_image_copy(glass, layer->left, layer->top, layer->image,
			 reins_image_bounds(layer->image));
	return FALSE;
}

static void
place_layer(Playback *playback, int number, const char *base64)
{
	gsize length = 0;
	guint8 *data = g_base64_decode(base64, &length);
	g_autoptr(GBytes) png = g_bytes_new_take(data, length);
	const Layer layer = { reins_image_decode(png, NULL),
			      playback->column * playback->cell_width,
			      playback->row * playback->cell_height };

	g_assert_nonnull(layer.image);
	const ReinsRect painted = { layer.left, layer.top, layer.image->width,
				    layer.image->height };
	g_assert_cmpint(painted.x + painted.width, <=, playback->glass->width);
	g_assert_cmpint(painted.y + painted.height, <=, playback->glass->height);
	g_array_append_val(playback->pictures, painted);
	g_tree_insert(playback->layers, GINT_TO_POINTER(number), g_memdup2(&layer, sizeof layer));
}

/* The chunks of a picture add up in @pending, whose first keys are the ones that count. */
static void
play_kitty(Playback *playback, const char *command, GString *pending)
{
	g_autofree char *text = g_strndup(command, strcspn(command, "\033"));
	const char *payload = strchr(text, ';');

	if (payload != NULL)
		g_assert_cmpuint(strlen(payload + 1), <=, 4096);
	g_assert_true(pending->len == 0 || (payload != NULL && strstr(text, "a=T,") == NULL));
	g_string_append(pending, pending->len == 0 ? text : payload + 1);
	if (strstr(text, "m=1;") != NULL)
		return;

	const char *key = strstr(pending->str, ",i=");
	const int number = key != NULL ? g_ascii_strtoll(key + 3, NULL, 10) : 0;
	if (g_str_has_prefix(pending->str, "a=d,"))
		g_tree_remove(playback->layers, GINT_TO_POINTER(number));
	else
		place_layer(playback, number, strchr(pending->str, ';') + 1);
	g_string_truncate(pending, 0);
	clear_glass(playback->glass);
	g_tree_foreach(playback->layers, draw_layer, playback->glass);
}

void
playback_feed(Playback *playback, GBytes *stream)
{
	gsize length = 0;
	const char *data = g_bytes_get_data(stream, &length);
	g_autofree char *text = g_strndup(length > 0 ? data : "", length);
	g_autoptr(GString) pending = g_string_new(NULL);
	int saved_row = 0;
	int saved_column = 0;
	int numbers[5];

	for (const char *cursor = text; (cursor = strchr(cursor, '\033')) != NULL;) {
		const char kind = cursor[1];

		g_assert_cmpint(kind, !=, '\0');
		cursor += 2;
		read_numbers(&cursor, numbers);
		if (kind == '7') {
			saved_row = playback->row;
			saved_column = playback->column;
		} else if (kind == '8') {
			playback->row = saved_row;
			playback->column = saved_column;
		} else if (kind == '[' && *cursor == 'H') {
			playback->row = MAX(numbers[0] - 1, 0);
			playback->column = MAX(numbers[1] - 1, 0);
		} else if (kind == 'P' && *cursor == 'q') {
			cursor++;
			play_sixel(playback, &cursor);
		} else if (kind == '_' && *cursor == 'G') {
			play_kitty(playback, cursor + 1, pending);
		}
	}
	g_assert_cmpuint(pending->len, ==, 0);
}

ReinsRect
playback_extent(const Playback *playback)
{
	int left = G_MAXINT;
	int top = G_MAXINT;
	int right = 0;
	int bottom = 0;

	g_assert_cmpuint(playback->pictures->len, >, 0);
	for (guint i = 0; i < playback->pictures->len; i++) {
		const ReinsRect rect = g_array_index(playback->pictures, ReinsRect, i);

		left = MIN(left, rect.x);
		top = MIN(top, rect.y);
		right = MAX(right, rect.x + rect.width);
		bottom = MAX(bottom, rect.y + rect.height);
	}
	return (ReinsRect){ left, top, right - left, bottom - top };
}

ReinsImage *
playback_picture(const Playback *playback)
{
	static const guint8 hole[4] = { 255, 0, 255, 0 };
	const ReinsRect extent = playback_extent(playback);
	ReinsImage *picture = reins_image_new(extent.width, extent.height);
	const guint8 *end = reins_image_at(picture, 0, picture->height);

	reins_image_copy(picture, 0, 0, playback->glass, extent);
	for (guint8 *pixel = picture->pixels; pixel < end; pixel += 4)
		if (pixel[3] == 0)
			memcpy(pixel, hole, 4);
	return picture;
}

void
playback_free(Playback *playback)
{
	reins_image_unref(playback->glass);
	g_array_unref(playback->pictures);
	g_tree_unref(playback->layers);
	g_free(playback);
}
