#include "computer/sight/model.h"

#include <libsoup/soup.h>
#include <string.h>

#include "base/credential.h"
#include "base/error.h"

#define ROUTE "/chat/completions"
#define ANSWER_MAX_BYTES (16 * 1024 * 1024)
#define QUOTED_BYTES 300

gboolean
reins_model_is_set(const ReinsComputer *computer)
{
	return reins_computer_options(computer)->settings->model_url != NULL;
}

static cJSON *
add_part(cJSON *content, const char *type)
{
	cJSON *part = cJSON_CreateObject();

	cJSON_AddStringToObject(part, "type", type);
	cJSON_AddItemToArray(content, part);
	return part;
}

/* Without an image the content is a string, which is all that some servers take. */
static cJSON *
compose_content(const ReinsModelPrompt *prompt)
{
	g_autofree char *text = g_strjoin("\n\n", prompt->text, prompt->context, NULL);
	if (prompt->images == NULL || prompt->images[0] == NULL)
		return cJSON_CreateString(text);

	cJSON *content = cJSON_CreateArray();
	cJSON_AddStringToObject(add_part(content, "text"), "text", text);
	for (const char *const *image = prompt->images; *image != NULL; image++) {
		g_autofree char *url = g_strdup_printf(
			"data:image/%s;base64,%s",
			g_str_has_prefix(*image, REINS_PNG_IN_BASE64) ? "png" : "jpeg", *image);
		cJSON_AddStringToObject(
			cJSON_AddObjectToObject(add_part(content, "image_url"), "image_url"), "url",
			url);
	}
	return content;
}

static GBytes *
compose_body(const char *model, const ReinsModelPrompt *prompt)
{
	g_autoptr(cJSON) body = cJSON_CreateObject();
	cJSON *message = cJSON_CreateObject();

	if (model != NULL)
		cJSON_AddStringToObject(body, "model", model);
	cJSON_AddStringToObject(message, "role", "user");
	cJSON_AddItemToObject(message, "content", compose_content(prompt));
	cJSON_AddItemToArray(cJSON_AddArrayToObject(body, "messages"), message);

	char *json = reins_json_print(body);
	return g_bytes_new_take(json, strlen(json));
}

static GUri *
find_endpoint(const ReinsComputerOptions *options, GError **error)
{
	const char *base = options->settings->model_url;
	if (base == NULL) {
		g_set_error_literal(error, REINS_ERROR, REINS_ERROR_FAILED, REINS_MODEL_ADVICE);
		return NULL;
	}

	g_autoptr(GUri) uri = g_uri_parse(base, SOUP_HTTP_URI_FLAGS, NULL);
	const char *scheme = uri != NULL ? g_uri_get_scheme(uri) : "";
	if ((!g_str_equal(scheme, "http") && !g_str_equal(scheme, "https")) ||
	    g_uri_get_host(uri) == NULL || *g_uri_get_host(uri) == '\0') {
		g_set_error(
			error, REINS_ERROR, REINS_ERROR_INVALID,
			"the setting [model] url must start with http:// or https:// and a host");
		return NULL;
	}
	if (options->model_key != NULL &&
	    !reins_credential_check(options->model_key, "REINS_MODEL_KEY", error))
		return NULL;
	if (options->model_key != NULL && g_str_equal(scheme, "http") &&
	    !reins_host_is_loopback(g_uri_get_host(uri))) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "REINS_MODEL_KEY is not sent over plain HTTP to %s: use https://",
			    g_uri_get_host(uri));
		return NULL;
	}

	const char *given = g_uri_get_path(uri);
	g_autofree char *path =
		g_build_path("/", given, g_str_has_suffix(given, ROUTE) ? NULL : ROUTE, NULL);
	return soup_uri_copy(uri, SOUP_URI_PATH, path, SOUP_URI_NONE);
}

static GString *
read_bounded(GInputStream *stream, GCancellable *cancellable, GError **error)
{
	g_autoptr(GString) body = g_string_new(NULL);
	char chunk[16384];
	gssize count;

	while ((count = g_input_stream_read(stream, chunk, sizeof chunk, cancellable, error)) > 0) {
		g_string_append_len(body, chunk, count);
		if (body->len > ANSWER_MAX_BYTES) {
			g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
				    "its answer is over the limit of 16 MB");
			return NULL;
		}
	}
	return count == 0 ? g_steal_pointer(&body) : NULL;
}

static GString *
post(SoupMessage *message, const char *key, GCancellable *cancellable, GError **error)
{
	/* The block's own time-out is the only one. */
	g_autoptr(SoupSession) session = soup_session_new_with_options(
		"timeout", 0, "user-agent", "reins/" PACKAGE_VERSION, NULL);

	if (reins_host_is_loopback(g_uri_get_host(soup_message_get_uri(message))))
		soup_session_set_proxy_resolver(session, NULL);
	soup_message_add_flags(message, SOUP_MESSAGE_NO_REDIRECT);
	if (key != NULL) {
		g_autofree char *bearer = g_strconcat("Bearer ", key, NULL);
		soup_message_headers_replace(soup_message_get_request_headers(message),
					     "Authorization", bearer);
	}

	g_autoptr(GInputStream) stream = soup_session_send(session, message, cancellable, error);
	return stream != NULL ? read_bounded(stream, cancellable, error) : NULL;
}

/* Some services quote the key in their complaint. */
static char *
quote_complaint(const char *complaint, const char *key)
{
	g_autoptr(GString) text = reins_credential_mask(key, "[key]", complaint, strlen(complaint));
	return g_utf8_make_valid(text->str, (gssize)MIN(text->len, QUOTED_BYTES));
}

static char *
read_answer(const GString *body, guint status, const char *key, GError **error)
{
	g_autoptr(cJSON) answer = reins_json_parse(body->str, body->len, NULL);
	const cJSON *choice = cJSON_GetArrayItem(reins_json_member(answer, "choices"), 0);
	const char *content =
		reins_json_string(reins_json_member(choice, "message"), "content", NULL);
	if (SOUP_STATUS_IS_SUCCESSFUL(status) && content != NULL)
		return g_strdup(content);

	g_autofree char *complaint = quote_complaint(
		reins_json_string(reins_json_member(answer, "error"), "message", body->str), key);
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "it gave no answer (HTTP %u): %s",
		    status, complaint);
	return NULL;
}

char *
reins_model_ask(const ReinsComputer *computer, const ReinsModelPrompt *prompt,
		GCancellable *cancellable, GError **error)
{
	const ReinsComputerOptions *options = reins_computer_options(computer);
	g_autoptr(GUri) endpoint = find_endpoint(options, error);
	if (endpoint == NULL)
		return NULL;

	g_autoptr(SoupMessage) message = soup_message_new_from_uri("POST", endpoint);
	g_autoptr(GBytes) request = compose_body(options->settings->model_name, prompt);
	soup_message_set_request_body_from_bytes(message, "application/json", request);

	g_autoptr(GString) body = post(message, options->model_key, cancellable, error);
	char *answer = body != NULL ? read_answer(body, soup_message_get_status(message),
						  options->model_key, error)
				    : NULL;
	if (answer == NULL)
		g_prefix_error(error, "asking the model at %s: ", g_uri_get_host(endpoint));
	return answer;
}

/* Models wrap their JSON in code fences, and think aloud before it. */
cJSON *
reins_model_ask_for(const ReinsComputer *computer, const ReinsModelPrompt *prompt, const char *name,
		    GCancellable *cancellable, GError **error)
{
	g_autofree char *answer = reins_model_ask(computer, prompt, cancellable, error);
	if (answer == NULL)
		return NULL;

	const char *after_thoughts = g_strrstr(answer, "</think>");
	const char *start = strchr(after_thoughts != NULL ? after_thoughts : answer, '{');
	const char *end = start != NULL ? strrchr(start, '}') : NULL;
	g_autoptr(cJSON) object =
		end != NULL ? reins_json_parse(start, end + 1 - start, NULL) : NULL;
	cJSON *member = cJSON_DetachItemFromObjectCaseSensitive(object, name);
	if (member != NULL)
		return member;

	g_autofree char *quoted = quote_complaint(answer, NULL);
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
		    "the model did not answer in the form that it was asked for: %s", quoted);
	return NULL;
}
