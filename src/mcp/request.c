#include "mcp/request.h"

#include "base/text.h"

#define PROGRESS_EVERY_MS 1000

static const cJSON *
identifier(const cJSON *object, const char *name)
{
	const cJSON *member = reins_json_member(object, name);
	return cJSON_IsString(member) || cJSON_IsNumber(member) ? member : NULL;
}

ReinsRequest *
reins_request_new(ReinsHost *host, cJSON *message)
{
	ReinsRequest *request = g_new(ReinsRequest, 1);
	const cJSON *params = reins_json_member(message, "params");
	const cJSON *meta = reins_json_member(params, "_meta");

	*request = (ReinsRequest){
		.host = host,
		.link.data = request,
		.message = message,
		.id = identifier(message, "id"),
		.params = params,
		.meta = meta,
		.stateless = reins_json_member(meta, REINS_META("protocolVersion")) != NULL,
	};
	g_queue_push_tail_link(&host->pending, &request->link);
	return request;
}

void
reins_request_free(ReinsRequest *request)
{
	g_queue_unlink(&request->host->pending, &request->link);
	g_clear_handle_id(&request->progress_timer, g_source_remove);
	cJSON_Delete(request->message);
	g_free(request);
}

static void
send_unless_cancelled(const ReinsRequest *request, cJSON *message)
{
	if (request->cancelled)
		cJSON_Delete(message);
	else
		reins_transport_send(request->host->transport, message);
}

static gboolean
send_progress(gpointer data)
{
	ReinsRequest *request = data;
	cJSON *message = cJSON_CreateObject();
	cJSON *params = cJSON_AddObjectToObject(message, "params");

	cJSON_AddStringToObject(message, "method", "notifications/progress");
	reins_json_add_copy(params, "progressToken", identifier(request->meta, "progressToken"));
	cJSON_AddNumberToObject(params, "progress", ++request->progress);
	cJSON_AddStringToObject(params, "message", request->status);
	send_unless_cancelled(request, message);
	return G_SOURCE_CONTINUE;
}

void
reins_request_report(ReinsRequest *request, const char *status)
{
	request->status = status;
	if (request->progress_timer == 0 && identifier(request->meta, "progressToken") != NULL)
		request->progress_timer = g_timeout_add(PROGRESS_EVERY_MS, send_progress, request);
}

static void
respond(ReinsRequest *request, const char *name, cJSON *outcome)
{
	cJSON *message = cJSON_CreateObject();

	reins_json_add_copy(message, "id", request->id);
	cJSON_AddItemToObject(message, name, outcome);
	send_unless_cancelled(request, message);
	reins_request_free(request);
}

cJSON *
reins_server_info(void)
{
	cJSON *info = cJSON_CreateObject();

	cJSON_AddStringToObject(info, "name", PACKAGE_NAME);
	cJSON_AddStringToObject(info, "version", PACKAGE_VERSION);
	return info;
}

void
reins_request_answer(ReinsRequest *request, cJSON *result)
{
	if (request->stateless) {
		cJSON_AddStringToObject(result, "resultType", "complete");
		cJSON_AddItemToObject(cJSON_AddObjectToObject(result, "_meta"),
				      REINS_META("serverInfo"), reins_server_info());
	}
	respond(request, "result", result);
}

void
reins_request_reject(ReinsRequest *request, ReinsRpcError code, cJSON *data, const char *format,
		     ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_autofree char *visible = reins_text_visible(message);
	cJSON *error = cJSON_CreateObject();
	cJSON_AddNumberToObject(error, "code", code);
	cJSON_AddStringToObject(error, "message", visible);
	if (data != NULL)
		cJSON_AddItemToObject(error, "data", data);
	respond(request, "error", error);
}
