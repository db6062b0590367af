#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "recording/export/export.h"
#include "recording/pins.h"
#include "recording/writer.h"

static void
print_prose(FILE *out, const char *before, const char *text, const char *after)
{
	g_autofree char *visible = reins_text_visible(text);

	fputs(before, out);
	for (const char *at = visible; *at != '\0'; at++) {
		if (strchr("\\`*_[]<>#|~&!@$", *at) != NULL)
			fputc('\\', out);
		fputc(*at == '\n' || *at == '\r' ? ' ' : *at, out);
	}
	fputs(after, out);
}

static void
print_fenced(FILE *out, const char *caption, const char *language, const char *text)
{
	g_autofree char *visible = reins_text_visible(text);
	gsize longest = 2;

	for (const char *at = visible; (at = strchr(at, '`')) != NULL; at += strspn(at, "`"))
		longest = MAX(longest, strspn(at, "`"));

	g_autofree char *fence = g_strnfill(longest + 1, '`');
	if (caption != NULL)
		fprintf(out, "%s:\n\n", caption);
	fprintf(out, "%s%s\n%s\n%s\n\n", fence, language, g_strchomp(visible), fence);
}

static void
print_response(FILE *out, const ReinsResponse *response)
{
	g_autoptr(GString) logs = g_string_new(NULL);
	const cJSON *line;

	cJSON_ArrayForEach (line, response->logs)
		g_string_append_printf(logs, "%s\n", cJSON_IsString(line) ? line->valuestring : "");
	if (logs->len > 0)
		print_fenced(out, "Logs", "text", logs->str);
	if (cJSON_IsString(response->result)) {
		print_fenced(out, "Result", "text", response->result->valuestring);
	} else if (response->result != NULL) {
		g_autofree char *json = reins_json_print_indented(response->result);
		print_fenced(out, "Result", "json", json);
	}
}

static gboolean
save_screenshot(const ReinsExport *export, const ReinsBlock *block, GError **error)
{
	GBytes *screenshot = block->response->screenshot;
	const gboolean png = g_str_equal(reins_screenshot_type(screenshot), "image/png");
	const gsize stem =
		strlen(export->out_path) - (g_str_has_suffix(export->out_path, ".md") ? 3 : 0);
	g_autofree char *path = g_strdup_printf("%.*s-%u.%s", (int)stem, export->out_path,
						block->number, png ? "png" : "jpg");
	g_autofree char *name = g_path_get_basename(path);
	g_autofree char *link = g_uri_escape_string(name, NULL, FALSE);

	fprintf(export->out, "![The screenshot of block %u](%s)\n\n", block->number, link);
	return reins_file_write(path, g_bytes_get_data(screenshot, NULL),
				g_bytes_get_size(screenshot), error);
}

static gboolean
print_block(const ReinsExport *export, const ReinsBlock *block, GError **error)
{
	const ReinsResponse *response = block->response;
	FILE *out = export->out;
	const cJSON *pin;

	fprintf(out, "## Block %u: %s", block->number,
		reins_block_succeeded(block) ? "ok" : "failed");
	if (response != NULL)
		fprintf(out, ", %.0f ms", response->duration_ms);
	fputs("\n\n", out);
	if (block->note != NULL)
		print_prose(out, "> ", block->note, "\n\n");
	print_fenced(out, NULL, "js", block->code);
	if (response != NULL)
		print_response(out, response);
	if (!reins_block_succeeded(block)) {
		g_autofree char *text = reins_export_failure(block);
		print_fenced(out, "Error", "text", text);
	}
	cJSON_ArrayForEach (pin, block->pins) {
		g_autofree char *words = reins_pin_describe(pin);
		print_prose(out, "Pinned: ", words, "\n\n");
	}
	return response == NULL || response->screenshot == NULL || export->out_path == NULL ||
	       save_screenshot(export, block, error);
}

static void
print_events(const ReinsExport *export, guint after)
{
	g_auto(GStrv) events = reins_recording_events(export->recording, after);

	for (char **event = events; *event != NULL; event++)
		print_prose(export->out, "*", *event, "*\n\n");
}

gboolean
reins_export_markdown(const ReinsExport *export, GError **error)
{
	g_autofree char *origin = reins_export_origin(export);

	print_prose(export->out, "# ", origin, "\n\n");
	print_events(export, 0);
	for (guint number = 1; number <= export->recording->blocks->len; number++) {
		g_autoptr(ReinsBlock) block = reins_export_block(export, number, error);

		if (block == NULL || !print_block(export, block, error))
			return FALSE;
		print_events(export, number);
	}
	return TRUE;
}
