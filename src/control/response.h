/* What came back from one block. */
#pragma once

#include "base/json.h"

/* The other members point into @body, and are NULL where it has nothing. */
typedef struct {
	cJSON *body; /* as it was sent, less the screenshot's data */
	const cJSON *result;
	const cJSON *logs;      /* an array of strings */
	const cJSON *variables; /* an array of { name, type, preview? } */
	const char *error_kind; /* "exception", "timeout", "interrupted" or a newer word */
	const char *error_message;
	const char *error_stack;
	double duration_ms;
	GBytes *screenshot; /* JPEG or PNG, owned */
	gboolean screenshot_omitted;
} ReinsResponse;

/* Takes ownership of @body. */
ReinsResponse *reins_response_new(cJSON *body);
void reins_response_free(ReinsResponse *response);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsResponse, reins_response_free)

/* The service marks no cut, so these go by how near its limit the content is. */
gboolean reins_response_result_may_be_cut(const ReinsResponse *response);
gboolean reins_response_logs_may_be_cut(const ReinsResponse *response);

/* The line of the block at which it threw, from 1, or 0 if the stack does not tell. */
guint reins_response_error_line(const ReinsResponse *response);

/* Decodes the image in @observations, and takes its data out. NULL if there is none. */
GBytes *reins_take_screenshot(const cJSON *observations);
