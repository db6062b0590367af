#include "mcp/result.h"

#include "base/text.h"
#include "recording/writer.h"
#include "session/errand.h"

static cJSON *
add_content(cJSON *result, const char *type)
{
	cJSON *item = cJSON_CreateObject();

	cJSON_AddStringToObject(item, "type", type);
	cJSON_AddItemToArray(cJSON_GetObjectItem(result, "content"), item);
	return item;
}

static cJSON *
result_new(const char *text)
{
	cJSON *result = cJSON_CreateObject();

	cJSON_AddArrayToObject(result, "content");
	cJSON_AddStringToObject(add_content(result, "text"), "text", text);
	return result;
}

void
reins_result_add_note(cJSON *result, const char *note)
{
	g_autofree char *visible = reins_text_visible(note);
	cJSON_AddStringToObject(add_content(result, "text"), "text", visible);
}

cJSON *
reins_result_of_failure(const char *message)
{
	g_autofree char *visible = reins_text_visible(message);
	cJSON *result = result_new(visible);

	cJSON_AddTrueToObject(result, "isError");
	return result;
}

cJSON *
reins_result_of_object(cJSON *object)
{
	g_autofree char *text = reins_json_print_indented(object);
	cJSON *result = result_new(text);

	cJSON_AddItemToObject(result, "structuredContent", object);
	return result;
}

static char *
print_response(const ReinsResponse *response)
{
	g_autoptr(cJSON) object = cJSON_CreateObject();
	const cJSON *variable;

	reins_json_add_copy(object, "result",
			    cJSON_GetObjectItemCaseSensitive(response->body, "result"));
	cJSON_AddItemToObject(object, "logs",
			      response->logs != NULL ? cJSON_Duplicate(response->logs, TRUE)
						     : cJSON_CreateArray());
	reins_json_add_copy(object, "error", reins_json_member(response->body, "error"));

	cJSON *variables = cJSON_AddArrayToObject(object, "variables");
	cJSON_ArrayForEach (variable, response->variables) {
		if (!g_str_has_prefix(reins_json_string(variable, "name", ""),
				      REINS_OWN_VARIABLE_PREFIX))
			cJSON_AddItemToArray(variables, cJSON_Duplicate(variable, TRUE));
	}
	cJSON_AddNumberToObject(object, "duration_ms", response->duration_ms);
	if (response->screenshot_omitted)
		cJSON_AddTrueToObject(object, "screenshot_omitted");
	return reins_json_print_indented(object);
}

static void
add_image(cJSON *result, GBytes *screenshot)
{
	g_autofree char *base64 =
		g_base64_encode(g_bytes_get_data(screenshot, NULL), g_bytes_get_size(screenshot));
	cJSON *image = add_content(result, "image");

	cJSON_AddStringToObject(image, "data", base64);
	cJSON_AddStringToObject(image, "mimeType", reins_screenshot_type(screenshot));
}

cJSON *
reins_result_of_response(const ReinsResponse *response)
{
	g_autofree char *text = print_response(response);
	cJSON *result = result_new(text);

	if (response->screenshot != NULL)
		add_image(result, response->screenshot);
	if (response->screenshot_omitted)
		reins_result_add_note(result,
				      "The block's screenshot was omitted for its size. Work "
				      "from a snapshot's outline, or capture one tab.");
	if (reins_response_result_may_be_cut(response))
		reins_result_add_note(result, "The result may have been cut: the limit is 256 KB.");
	if (reins_response_logs_may_be_cut(response))
		reins_result_add_note(result,
				      "The logs may have been cut: the limit is 200 lines of "
				      "2,000 characters.");
	return result;
}
