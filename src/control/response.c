#include "control/response.h"

#include <string.h>

#include "base/text.h"
#include "control/protocol.h"

static const cJSON *
array_member(const cJSON *object, const char *name)
{
	const cJSON *member = reins_json_member(object, name);
	return cJSON_IsArray(member) ? member : NULL;
}

GBytes *
reins_take_screenshot(const cJSON *observations)
{
	cJSON *screenshot = cJSON_GetObjectItemCaseSensitive(observations, "screenshot");
	g_autoptr(cJSON) base64 = cJSON_DetachItemFromObjectCaseSensitive(screenshot, "base64");
	if (!cJSON_IsString(base64))
		return NULL;

	gsize length;
	guchar *bytes = g_base64_decode(base64->valuestring, &length);
	return g_bytes_new_take(bytes, length);
}

ReinsResponse *
reins_response_new(cJSON *body)
{
	const cJSON *observations = reins_json_member(body, "observations");
	const cJSON *error = reins_json_member(body, "error");
	ReinsResponse *response = g_new(ReinsResponse, 1);

	*response = (ReinsResponse){
		.body = body,
		.result = reins_json_member(body, "result"),
		.logs = array_member(body, "logs"),
		.variables = array_member(body, "variables"),
		.duration_ms = reins_json_number(body, "durationMs", 0),
		.screenshot = reins_take_screenshot(observations),
		.screenshot_omitted = reins_json_is_true(observations, "screenshotOmitted"),
	};
	if (error != NULL) {
		response->error_kind = reins_json_string(error, "kind", "error");
		response->error_message = cJSON_IsString(error)
						  ? error->valuestring
						  : reins_json_string(error, "message", "");
		response->error_stack = reins_json_string(error, "stack", NULL);
	}
	return response;
}

void
reins_response_free(ReinsResponse *response)
{
	cJSON_Delete(response->body);
	g_bytes_unref(response->screenshot);
	g_free(response);
}

gboolean
reins_response_result_may_be_cut(const ReinsResponse *response)
{
	return cJSON_IsString(response->result) &&
	       strlen(response->result->valuestring) >= REINS_RESULT_MAX_BYTES / 100 * 97;
}

gboolean
reins_response_logs_may_be_cut(const ReinsResponse *response)
{
	const cJSON *line;

	cJSON_ArrayForEach (line, response->logs) {
		if (cJSON_IsString(line) &&
		    reins_text_utf16_length(line->valuestring) >= REINS_LOG_MAX_UNITS)
			return TRUE;
	}
	return cJSON_GetArraySize(response->logs) >= REINS_LOGS_MAX_LINES;
}

guint
reins_response_error_line(const ReinsResponse *response)
{
	/* Sai documents no form for a stack, so only reins-computer's frames are trusted. */
	g_autoptr(GRegex) frame = g_regex_new(
		"^ *at (?:.* \\()?block:(\\d{1,6}):", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;

	if (response->error_stack == NULL ||
	    !g_regex_match(frame, response->error_stack, 0, &match))
		return 0;
	g_autofree char *line = g_match_info_fetch(match, 1);
	return g_ascii_strtoull(line, NULL, 10);
}
