#include "computer/server/reply.h"

#define HELD "reins-held"

void
reins_reply_later(SoupServerMessage *request)
{
	g_object_set_data_full(G_OBJECT(request), HELD, g_object_ref(request), g_object_unref);
	soup_server_message_pause(request);
}

void
reins_reply_text(SoupServerMessage *request, guint status, GString *json)
{
	g_autoptr(SoupServerMessage) held = g_object_steal_data(G_OBJECT(request), HELD);

	soup_server_message_set_status(request, status, NULL);
	if (json != NULL) {
		const gsize length = json->len;
		soup_server_message_set_response(request, "application/json; charset=utf-8",
						 SOUP_MEMORY_TAKE, g_string_free(json, FALSE),
						 length);
	}
	if (held != NULL)
		soup_server_message_unpause(held);
}

void
reins_reply(SoupServerMessage *request, guint status, cJSON *body)
{
	g_autofree char *json = reins_json_print(body);

	cJSON_Delete(body);
	reins_reply_text(request, status, g_string_new(json));
}

cJSON *
reins_error_body(const char *code, const char *format, ...)
{
	cJSON *body = cJSON_CreateObject();
	va_list arguments;

	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	cJSON_AddStringToObject(body, "error", code);
	cJSON_AddStringToObject(body, "message", message);
	return body;
}

void
reins_reply_failure(SoupServerMessage *request, const ReinsBackend *backend, const GError *error)
{
	reins_reply(request, SOUP_STATUS_FAILED_DEPENDENCY,
		    reins_error_body(backend->failure_code, "%s", error->message));
}

void
reins_reply_no_lease(SoupServerMessage *request, const char *reason)
{
	if (reason == NULL) {
		reins_reply(request, SOUP_STATUS_NOT_FOUND,
			    reins_error_body("control_not_open", "No lease is open."));
		return;
	}
	cJSON *body = reins_error_body("control_closed", "The lease has ended (%s).", reason);
	cJSON_AddStringToObject(body, "reason", reason);
	reins_reply(request, SOUP_STATUS_GONE, body);
}
