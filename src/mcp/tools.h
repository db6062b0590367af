/* The tools, with the names, inputs and limits of Simular's own server. */
#pragma once

#include "mcp/request.h"

#define REINS_REFERENCE_URI "sai://simulang/reference"

typedef enum {
	REINS_TOOL_MACHINES,
	REINS_TOOL_OPEN,
	REINS_TOOL_EXEC,
	REINS_TOOL_INTERRUPT,
	REINS_TOOL_CLOSE,
	REINS_TOOL_LIVE_LINK,
} ReinsTool;

/* The strings are borrowed from @request, and NULL where it has none. */
typedef struct {
	ReinsRequest *request;
	ReinsTool tool;
	const char *machine_id;
	const char *code;
	guint timeout_ms;
} ReinsToolCall;

/* Without @control there are only the two that need no lease. */
cJSON *reins_tools_list(gboolean control);
/* What the host tells the model about them. */
const char *reins_tools_instructions(gboolean control);

/* Takes ownership of @request. NULL if that is at fault, and has been told so. */
ReinsToolCall *reins_tool_call_new(ReinsRequest *request, gboolean control);

/* Each of these frees @call. */
void reins_tool_call_answer(ReinsToolCall *call, cJSON *result);
void reins_tool_call_fail(ReinsToolCall *call, const GError *error);
void reins_tool_call_refuse(ReinsToolCall *call, const char *reason);
