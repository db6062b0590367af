#include <string.h>

#include "recording/export/export.h"
#include "recording/pins.h"
#include "recording/writer.h"

extern const char reins_page_html[];
extern const char reins_page_css[];
extern const char reins_page_js[];

/* With no "<", nothing in it can end the element. */
static void
print_data(FILE *out, const char *class, const cJSON *value)
{
	g_autofree char *json = reins_json_print(value);

	fprintf(out, "<script type=\"application/json\" class=\"%s\">", class);
	for (const char *at = json; *at != '\0';) {
		const gsize plain = strcspn(at, "<");

		fwrite(at, 1, plain, out);
		at += plain;
		for (; *at == '<'; at++)
			fputs("\\u003c", out);
	}
	fputs("</script>\n", out);
}

static char *
hash_for_policy(const char *text)
{
	g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
	guint8 digest[32];
	gsize length = sizeof digest;

	g_checksum_update(checksum, (const guchar *)text, -1);
	g_checksum_get_digest(checksum, digest, &length);
	return g_base64_encode(digest, length);
}

static void
print_head(FILE *out)
{
	g_autofree char *script = hash_for_policy(reins_page_js);
	g_autofree char *style = hash_for_policy(reins_page_css);

	fprintf(out,
		"<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
		"<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
		"img-src "
		"data:; script-src 'sha256-%s'; style-src 'sha256-%s'\">\n<style>%s</style>\n%s",
		script, style, reins_page_css, reins_page_html);
}

/* Returns the picture's place among those in the page, from 1. */
static guint
print_picture(const ReinsExport *export, const ReinsBlock *block, GHashTable *printed)
{
	GBytes *screenshot = block->response->screenshot;
	gpointer line = GUINT_TO_POINTER(
		reins_recording_entry(export->recording, block->number)->screenshot.line);

	if (!g_hash_table_contains(printed, line)) {
		g_autofree char *base64 = g_base64_encode(g_bytes_get_data(screenshot, NULL),
							  g_bytes_get_size(screenshot));

		fprintf(export->out,
			"<script type=\"text/plain\" "
			"class=\"picture\">data:%s;base64,%s</script>\n",
			reins_screenshot_type(screenshot), base64);
		g_hash_table_insert(printed, line,
				    GUINT_TO_POINTER(g_hash_table_size(printed) + 1));
	}
	return GPOINTER_TO_UINT(g_hash_table_lookup(printed, line));
}

static void
add_outcome(cJSON *data, const ReinsBlock *block)
{
	const ReinsResponse *response = block->response;

	if (!reins_block_succeeded(block)) {
		g_autofree char *text = reins_export_failure(block);
		cJSON_AddStringToObject(data, "error", text);
	}
	if (response == NULL)
		return;

	g_autofree char *json = response->result != NULL && !cJSON_IsString(response->result)
					? reins_json_print_indented(response->result)
					: NULL;
	cJSON_AddStringToObject(data, "result",
				json != NULL ? json : cJSON_GetStringValue(response->result));
	cJSON_AddItemReferenceToObject(data, "logs", (cJSON *)response->logs);
	cJSON_AddItemReferenceToObject(data, "variables", (cJSON *)response->variables);
	cJSON_AddNumberToObject(data, "durationMs", response->duration_ms);
}

static void
add_events(cJSON *remarks, const ReinsIndex *recording, guint after, const char *prefix)
{
	g_auto(GStrv) events = reins_recording_events(recording, after);

	for (char **event = events; *event != NULL; event++) {
		g_autofree char *remark = g_strconcat(prefix, *event, NULL);
		cJSON_AddItemToArray(remarks, cJSON_CreateString(remark));
	}
}

static void
print_block(const ReinsExport *export, const ReinsBlock *block, GHashTable *printed)
{
	g_autofree char *title = reins_block_title(block);
	g_autoptr(cJSON) data = cJSON_CreateObject();
	cJSON *remarks = cJSON_AddArrayToObject(data, "remarks");
	const cJSON *pin;

	cJSON_AddStringToObject(data, "title", title);
	cJSON_AddStringToObject(data, "code", block->code);
	cJSON_AddStringToObject(data, "note", block->note);
	cJSON_AddNumberToObject(data, "time", (double)block->started_at);
	add_events(remarks, export->recording, block->number - 1, "");
	if (block->number == export->recording->blocks->len)
		add_events(remarks, export->recording, block->number, "Afterwards: ");
	cJSON_ArrayForEach (pin, block->pins) {
		g_autofree char *words = reins_pin_describe(pin);
		g_autofree char *remark = g_strconcat("Pinned: ", words, NULL);
		cJSON_AddItemToArray(remarks, cJSON_CreateString(remark));
	}
	add_outcome(data, block);
	if (block->response != NULL && block->response->screenshot != NULL)
		cJSON_AddNumberToObject(data, "picture", print_picture(export, block, printed));
	print_data(export->out, "block", data);
}

gboolean
reins_export_page(const ReinsExport *export, GError **error)
{
	g_autoptr(GHashTable) printed = g_hash_table_new(NULL, NULL);
	g_autofree char *origin = reins_export_origin(export);
	g_autoptr(cJSON) title = cJSON_CreateString(origin);

	print_head(export->out);
	print_data(export->out, "origin", title);
	for (guint number = 1; number <= export->recording->blocks->len; number++) {
		g_autoptr(ReinsBlock) block = reins_export_block(export, number, error);
		if (block == NULL)
			return FALSE;
		print_block(export, block, printed);
	}
	fprintf(export->out, "<script>%s</script>\n</html>\n", reins_page_js);
	return TRUE;
}
