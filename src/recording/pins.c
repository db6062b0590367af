#include "recording/pins.h"

#include <stdlib.h>
#include <string.h>

#include "picture/image.h"
#include "recording/values.h"

/* More than JPEG moves a channel by itself. */
#define NOTICEABLE_LEVELS 40

void
reins_difference_free(ReinsDifference *difference)
{
	g_free(difference->what);
	g_free(difference->expected);
	g_free(difference->actual);
	g_free(difference);
}

/* Takes ownership of each string. */
static ReinsDifference *
difference_new(ReinsDifference difference)
{
	return g_memdup2(&difference, sizeof difference);
}

static cJSON *
pin_new(const char *kind)
{
	cJSON *pin = cJSON_CreateObject();
	cJSON_AddStringToObject(pin, "kind", kind);
	return pin;
}

static gboolean
is_kind(const cJSON *pin, const char *kind)
{
	return g_str_equal(reins_json_string(pin, "kind", ""), kind);
}

cJSON *
reins_pin_value(const cJSON *result, const cJSON *node)
{
	cJSON *pin = pin_new("value");

	cJSON_AddItemToObject(pin, "path", reins_path_to(result, node));
	cJSON_AddItemToObject(pin, "value", cJSON_Duplicate(node, TRUE));
	return pin;
}

cJSON *
reins_pin_line(const char *line)
{
	g_autofree char *essence = reins_line_essence(line);
	cJSON *pin = pin_new("line");

	cJSON_AddStringToObject(pin, "line", essence);
	return pin;
}

cJSON *
reins_pin_picture(double tolerance)
{
	cJSON *pin = pin_new("picture");

	cJSON_AddNumberToObject(pin, "tolerance", tolerance);
	return pin;
}

gboolean
reins_pin_toggle(ReinsBlock *block, cJSON *pin)
{
	cJSON *other;

	if (block->pins == NULL)
		block->pins = cJSON_CreateArray();
	cJSON_ArrayForEach (other, block->pins) {
		const gboolean same = cJSON_Compare(other, pin, TRUE);
		if (!same && !(is_kind(other, "picture") && is_kind(pin, "picture")))
			continue;

		cJSON_Delete(cJSON_DetachItemViaPointer(block->pins, other));
		if (!same)
			break;
		cJSON_Delete(pin);
		return FALSE;
	}
	return cJSON_AddItemToArray(block->pins, pin);
}

static char *
describe_value(const char *path)
{
	if (*path == '\0')
		return g_strdup("the value");
	return g_strconcat("the value at ", path, NULL);
}

char *
reins_pin_describe(const cJSON *pin)
{
	g_autofree char *path = reins_path_print(reins_json_member(pin, "path"));

	if (is_kind(pin, "value"))
		return describe_value(path);
	if (is_kind(pin, "line"))
		return g_strdup_printf("the line \"%s\"", reins_json_string(pin, "line", ""));
	if (is_kind(pin, "picture"))
		return g_strdup_printf("the picture, within %g%%",
				       reins_json_number(pin, "tolerance", 0) * 100);
	return g_strdup_printf("a pin of kind \"%s\"", reins_json_string(pin, "kind", ""));
}

static ReinsDifference *
compare_values(const char *path, const cJSON *expected, const cJSON *actual)
{
	ReinsMismatch mismatch;

	if (!reins_values_differ(expected, actual, &mismatch))
		return NULL;

	g_autofree char *inner = mismatch.place;
	g_autofree char *place =
		g_strconcat(path, *path != '\0' && *inner == 'l' ? ", " : "", inner, NULL);
	return difference_new(
		(ReinsDifference){ describe_value(place), mismatch.expected, mismatch.actual });
}

static gsize
shared_start(const char *a, const char *b)
{
	gsize length = 0;

	while (a[length] != '\0' && a[length] == b[length])
		length++;
	return length;
}

/* Keeps in *@nearest the line of @value's texts that agrees with @wanted for longest. */
static void
find_nearest_line(const cJSON *value, const char *wanted, char **nearest)
{
	g_auto(GStrv) lines = g_strsplit(cJSON_IsString(value) ? value->valuestring : "", "\n", -1);
	const cJSON *child;

	for (char **line = lines; *line != NULL; line++) {
		g_autofree char *essence = reins_line_essence(*line);

		if (*nearest == NULL || g_str_equal(essence, wanted) ||
		    shared_start(essence, wanted) > shared_start(*nearest, wanted)) {
			g_free(*nearest);
			*nearest = g_steal_pointer(&essence);
		}
	}
	cJSON_ArrayForEach (child, value)
		find_nearest_line(child, wanted, nearest);
}

static ReinsDifference *
compare_line(const char *wanted, const cJSON *result)
{
	g_autofree char *nearest = NULL;

	find_nearest_line(result, wanted, &nearest);
	if (g_strcmp0(nearest, wanted) == 0)
		return NULL;
	return difference_new(
		(ReinsDifference){ g_strdup("a line of the result"), g_strdup(wanted),
				   nearest != NULL && shared_start(nearest, wanted) > 0
					   ? g_strconcat(nearest, "  (the nearest line)", NULL)
					   : g_strdup("(no such line)") });
}

static double
fraction_changed(const ReinsImage *before, const ReinsImage *after)
{
	const gsize pixels = (gsize)before->width * before->height;
	gsize changed = 0;

	for (gsize i = 0; i < pixels; i++) {
		const guint8 *a = before->pixels + i * 4, *b = after->pixels + i * 4;
		changed += MAX(MAX(abs(a[0] - b[0]), abs(a[1] - b[1])), abs(a[2] - b[2])) >
			   NOTICEABLE_LEVELS;
	}
	return (double)changed / (double)pixels;
}

static char *
describe_image(const ReinsImage *image)
{
	return image != NULL ? g_strdup_printf("%dx%d pixels", image->width, image->height)
			     : g_strdup("(no picture)");
}

static ReinsDifference *
compare_pictures(GBytes *recorded, GBytes *actual, double tolerance)
{
	g_autoptr(ReinsImage) before = recorded != NULL ? reins_image_decode(recorded, NULL) : NULL;
	g_autoptr(ReinsImage) after = actual != NULL ? reins_image_decode(actual, NULL) : NULL;

	if (before == NULL || after == NULL || before->width != after->width ||
	    before->height != after->height)
		return difference_new((ReinsDifference){
			g_strdup("the picture"), describe_image(before), describe_image(after) });

	const double changed = fraction_changed(before, after);
	if (changed <= tolerance)
		return NULL;
	return difference_new(
		(ReinsDifference){ g_strdup("the picture"),
				   g_strdup_printf("at most %g%% of it changed", tolerance * 100),
				   g_strdup_printf("%.3g%% of it changed", changed * 100) });
}

static ReinsDifference *
compare_pin(const cJSON *pin, const ReinsResponse *recorded, const ReinsResponse *actual)
{
	const cJSON *steps = reins_json_member(pin, "path");
	g_autofree char *path = reins_path_print(steps);

	if (is_kind(pin, "value"))
		return compare_values(path, cJSON_GetObjectItemCaseSensitive(pin, "value"),
				      reins_path_follow(actual->result, steps));
	if (is_kind(pin, "line"))
		return compare_line(reins_json_string(pin, "line", ""), actual->result);
	if (is_kind(pin, "picture"))
		return compare_pictures(recorded->screenshot, actual->screenshot,
					reins_json_number(pin, "tolerance", 0));
	return difference_new((ReinsDifference){ reins_pin_describe(pin), g_strdup("that it holds"),
						 g_strdup("this reins cannot tell") });
}

static void
accept_pins(ReinsBlock *block)
{
	g_autoptr(cJSON) pins = g_steal_pointer(&block->pins);
	const ReinsResponse *response = block->response;
	const cJSON *pin;

	cJSON_ArrayForEach (pin, pins) {
		g_autoptr(ReinsDifference) difference = compare_pin(pin, response, response);
		const cJSON *node =
			reins_path_follow(response->result, reins_json_member(pin, "path"));

		if (difference == NULL)
			reins_pin_toggle(block, cJSON_Duplicate(pin, TRUE));
		else if (is_kind(pin, "value") && node != NULL)
			reins_pin_toggle(block, reins_pin_value(response->result, node));
	}
}

gboolean
reins_pins_accept_last(ReinsWriter *writer, GError **error)
{
	const ReinsIndex *recording = reins_writer_recording(writer);
	g_autoptr(ReinsBlock) block =
		reins_recording_whole_block(recording, recording->blocks->len, error);

	if (block == NULL || block->pins == NULL)
		return block != NULL;
	accept_pins(block);
	return reins_writer_amend(writer, block->number, REINS_PART_PINS, block, error);
}

ReinsDifference *
reins_blocks_compare(const ReinsBlock *recorded, const ReinsBlock *actual, gboolean strict)
{
	const cJSON *pin;

	if (!reins_block_succeeded(actual)) {
		g_autoptr(GError) failure = reins_block_failure(actual);
		return difference_new((ReinsDifference){
			g_strdup("the outcome"), g_strdup("success"), g_strdup(failure->message) });
	}
	cJSON_ArrayForEach (pin, recorded->pins) {
		ReinsDifference *difference =
			compare_pin(pin, recorded->response, actual->response);
		if (difference != NULL)
			return difference;
	}
	return strict ? compare_values("", recorded->response->result, actual->response->result)
		      : NULL;
}
