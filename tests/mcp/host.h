/* The host's end of "reins mcp". In the JSON given to these, ' stands for ". */
#pragma once

#include "base/json.h"
#include "tests/support/sandbox.h"

typedef struct Host Host;

Host *host_start(const char *const *argv);
#define HOST(...) host_start((const char *const[]){ __VA_ARGS__, NULL })
/* Ends its input, and checks that it exits with 0 and says no more. */
void host_free(Host *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Host, host_free)
/* Returns once it has exited. */
void host_signal(Host *host, int number);

/* Sends one line. */
G_GNUC_PRINTF(2, 3) void host_send(Host *host, const char *format, ...);
/* The next message. This and the results below are borrowed from @host. */
const cJSON *host_next(Host *host);

/* Each returns the id of its request. */
int host_ask(Host *host, const char *method, const char *params);
int host_ask_tool(Host *host, const char *tool, const char *arguments);
/* @code has no double quote, and stands as it is. */
int host_ask_exec(Host *host, const char *machine_id, const char *code);
void host_cancel(Host *host, int id);

/* The response to @id, whole. Others that come first are kept. */
const cJSON *host_await(Host *host, int id);
/* All the text in a result that must be a success, or else a failure, with ' for ". */
const char *host_success(Host *host, int id);
const char *host_failure(Host *host, int id);

/* The part of @json at @path, such as "result.tools.0.name", as JSON with ' for ". */
const char *host_show(Host *host, const cJSON *json, const char *path);
