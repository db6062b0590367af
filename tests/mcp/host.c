#include "tests/mcp/host.h"

#include <stdlib.h>
#include <string.h>

struct Host {
	GSubprocess *server;
	GDataInputStream *output;
	GPtrArray *messages;
	GPtrArray *awaited; /* the messages that the test has taken */
	GPtrArray *strings;
	int last_id;
};

Host *
host_start(const char *const *argv)
{
	Host *host = g_new0(Host, 1);

	host->server = g_subprocess_newv(
		argv, G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL);
	g_assert_nonnull(host->server);
	host->output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(host->server));
	host->messages = g_ptr_array_new_with_free_func((GDestroyNotify)cJSON_Delete);
	host->awaited = g_ptr_array_new();
	host->strings = g_ptr_array_new_with_free_func(g_free);
	return host;
}

void
host_free(Host *host)
{
	g_output_stream_close(g_subprocess_get_stdin_pipe(host->server), NULL, NULL);

	g_autofree char *more = g_data_input_stream_read_line(host->output, NULL, NULL, NULL);
	g_assert_cmpstr(more, ==, NULL);
	g_assert_cmpuint(host->awaited->len, ==, host->messages->len);
	g_assert_true(g_subprocess_wait_check(host->server, NULL, NULL));
	g_ptr_array_unref(host->strings);
	g_ptr_array_unref(host->awaited);
	g_ptr_array_unref(host->messages);
	g_object_unref(host->output);
	g_object_unref(host->server);
	g_free(host);
}

void
host_signal(Host *host, int number)
{
	g_subprocess_send_signal(host->server, number);
	g_assert_true(g_subprocess_wait(host->server, NULL, NULL));
}

void
host_send(Host *host, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *line = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_assert_true(g_output_stream_printf(g_subprocess_get_stdin_pipe(host->server), NULL, NULL,
					     NULL, "%s\n", g_strdelimit(line, "'", '"')));
}

static cJSON *
receive(Host *host)
{
	gsize length;
	g_autofree char *line = g_data_input_stream_read_line(host->output, &length, NULL, NULL);

	g_assert_nonnull(line);
	g_assert_true(g_utf8_validate(line, (gssize)length, NULL));
	cJSON *message = reins_json_parse(line, length, NULL);
	g_assert_cmpstr(reins_json_string(message, "jsonrpc", NULL), ==, "2.0");
	g_ptr_array_add(host->messages, message);
	return message;
}

const cJSON *
host_next(Host *host)
{
	cJSON *message = receive(host);

	g_ptr_array_add(host->awaited, message);
	return message;
}

const cJSON *
host_await(Host *host, int id)
{
	for (guint i = 0;; i++) {
		cJSON *message = i < host->messages->len ? host->messages->pdata[i] : receive(host);
		if (cJSON_HasObjectItem(message, "method") &&
		    !g_ptr_array_find(host->awaited, message, NULL))
			g_ptr_array_add(host->awaited, message);
		if (reins_json_number(message, "id", -1) == id) {
			g_ptr_array_add(host->awaited, message);
			return message;
		}
	}
}

int
host_ask(Host *host, const char *method, const char *params)
{
	host_send(host, "{'jsonrpc':'2.0','id':%d,'method':'%s','params':%s}", ++host->last_id,
		  method, params);
	return host->last_id;
}

int
host_ask_tool(Host *host, const char *tool, const char *arguments)
{
	g_autofree char *params = g_strdup_printf("{'name':'%s','arguments':%s}", tool, arguments);
	return host_ask(host, "tools/call", params);
}

int
host_ask_exec(Host *host, const char *machine_id, const char *code)
{
	g_autoptr(GString) arguments = g_string_new(code);

	g_string_replace(arguments, "'", "\\u0027", 0);
	g_string_prepend(arguments, "','code':'");
	g_string_prepend(arguments, machine_id);
	g_string_prepend(arguments, "{'machine_id':'");
	return host_ask_tool(host, "sai_control_exec", g_string_append(arguments, "'}")->str);
}

void
host_cancel(Host *host, int id)
{
	host_send(host,
		  "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':%d}}",
		  id);
}

static const char *
keep(Host *host, char *text)
{
	g_ptr_array_add(host->strings, g_strdelimit(text, "\"", '\''));
	return text;
}

static const char *
text_of(Host *host, int id, gboolean failed)
{
	const cJSON *response = host_await(host, id);
	const cJSON *result = reins_json_member(response, "result");
	const cJSON *content = reins_json_member(result, "content");
	const cJSON *item;
	GString *text = g_string_new(NULL);

	if (content == NULL || reins_json_is_true(result, "isError") != failed)
		g_error("expected %s in %s", failed ? "a failure" : "a success",
			reins_json_print(response));
	cJSON_ArrayForEach (item, content)
		g_string_append(text, reins_json_string(item, "text", ""));
	return keep(host, g_string_free(text, FALSE));
}

const char *
host_success(Host *host, int id)
{
	return text_of(host, id, FALSE);
}

const char *
host_failure(Host *host, int id)
{
	return text_of(host, id, TRUE);
}

const char *
host_show(Host *host, const cJSON *json, const char *path)
{
	g_auto(GStrv) steps = g_strsplit(path, ".", -1);

	for (char **step = steps; *step != NULL; step++)
		json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(*step, NULL, 10))
					   : cJSON_GetObjectItemCaseSensitive(json, *step);
	return json != NULL ? keep(host, reins_json_print(json)) : NULL;
}
