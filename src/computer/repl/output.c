#include "computer/repl/output.h"

#include "base/json.h"
#include "base/text.h"
#include "control/protocol.h"

#define HALF_THE_LINES (REINS_LOGS_MAX_LINES / 2)

ReinsScreenshot *
reins_screenshot_new(GBytes *image, const char *mime_type)
{
	ReinsScreenshot *screenshot = g_atomic_rc_box_new0(ReinsScreenshot);

	screenshot->mime_type = mime_type;
	screenshot->base64 =
		g_base64_encode(g_bytes_get_data(image, NULL), g_bytes_get_size(image));
	return screenshot;
}

static void
screenshot_clear(gpointer screenshot)
{
	g_free(((ReinsScreenshot *)screenshot)->base64);
	g_free(((ReinsScreenshot *)screenshot)->place);
}

void
reins_screenshot_unref(ReinsScreenshot *screenshot)
{
	g_atomic_rc_box_release_full(screenshot, screenshot_clear);
}

void
reins_screenshot_write(const ReinsScreenshot *screenshot, GString *json)
{
	g_string_append_printf(json, "\"screenshot\":{\"mimeType\":\"%s\",\"base64\":\"",
			       screenshot->mime_type);
	g_string_append(json, screenshot->base64);
	g_string_append_c(json, '"');
	if (screenshot->place != NULL)
		g_string_append_printf(json, ",\"place\":%s", screenshot->place);
	g_string_append_c(json, '}');
}

static char *
cut_line(const char *text)
{
	const char *end = text;
	const char *next = text;

	for (guint units = 0; *next != '\0'; end = next) {
		units += reins_text_next(&next) > 0xFFFF ? 2 : 1;
		if (units > REINS_LOG_MAX_UNITS)
			break;
	}
	return g_strndup(text, end - text);
}

void
reins_block_output_log(ReinsBlockOutput *output, const char *text)
{
	g_queue_push_tail(output->lines.length < HALF_THE_LINES ? &output->lines
								: &output->last_lines,
			  cut_line(text));
	if (output->last_lines.length > HALF_THE_LINES) {
		g_free(g_queue_pop_head(&output->last_lines));
		output->lines_dropped++;
	}
}

void
reins_block_output_show(ReinsBlockOutput *output, ReinsScreenshot *screenshot)
{
	g_clear_pointer(&output->screenshot, reins_screenshot_unref);
	output->screenshot = g_atomic_rc_box_acquire(screenshot);
}

static void
write_line(gpointer line, gpointer data)
{
	GString *json = data;
	g_autofree char *quoted = reins_json_quote(line);

	if (json->str[json->len - 1] != '[')
		g_string_append_c(json, ',');
	g_string_append(json, quoted);
}

void
reins_block_output_drain(ReinsBlockOutput *output, GString *json)
{
	if (output->lines_dropped > 0) {
		g_free(output->last_lines.head->data);
		output->last_lines.head->data = g_strdup_printf(
			"[%" G_GUINT64_FORMAT " lines left out]", output->lines_dropped + 1);
	}
	g_string_append(json, "\"logs\":[");
	g_queue_foreach(&output->lines, write_line, json);
	g_queue_foreach(&output->last_lines, write_line, json);
	g_string_append(json, "],\"observations\":{");
	if (output->screenshot != NULL)
		reins_screenshot_write(output->screenshot, json);
	g_string_append_c(json, '}');
	reins_block_output_clear(output);
}

void
reins_block_output_clear(ReinsBlockOutput *output)
{
	g_queue_clear_full(&output->lines, g_free);
	g_queue_clear_full(&output->last_lines, g_free);
	g_clear_pointer(&output->screenshot, reins_screenshot_unref);
	output->lines_dropped = 0;
}
