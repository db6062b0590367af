/* Whatever a host sends, all that comes back is JSON-RPC, a message a line. No computer answers. */
#include <string.h>
#include <unistd.h>

#include "mcp/server.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/service.h"

static void
ignore(const char *message G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

static ReinsClient *
unanswered_client(void)
{
	static ReinsClient *client;
	static Service *service;

	if (service == NULL) {
		service = service_start();
		service_refuse_connections(service);
		client = reins_client_new(
			reins_endpoint_new_sai(g_getenv("SAI_API_URL"), SERVICE_KEY, NULL));
	}
	return client;
}

static void
assert_messages(int fd)
{
	const off_t length = lseek(fd, 0, SEEK_END);
	g_autofree char *text = g_malloc0(length + 1);
	char *rest = NULL;

	g_assert_cmpint(pread(fd, text, length, 0), ==, length);
	assert_inert(text);
	for (char *line = strtok_r(text, "\n", &rest); line != NULL;
	     line = strtok_r(NULL, "\n", &rest)) {
		g_autoptr(cJSON) message = reins_json_parse(line, strlen(line), NULL);
		g_assert_cmpstr(reins_json_string(message, "jsonrpc", NULL), ==, "2.0");
	}
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const int input = file_in_memory(data, size);
	const int output = file_in_memory(data, 0);

	dup2(input, STDIN_FILENO);
	dup2(output, STDOUT_FILENO);
	reins_mcp_serve(&(ReinsMcpOptions){
		.client = unanswered_client(), .control = TRUE, .log = ignore });
	assert_messages(output);
	close(input);
	close(output);
	return 0;
}
