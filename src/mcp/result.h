/* The results of tools, in the shapes that Simular's own server gives. Callers own them. */
#pragma once

#include "control/response.h"

/* Takes ownership of @object. */
cJSON *reins_result_of_object(cJSON *object);
/* A block that threw has this kind too: it is no failure of the tool. */
cJSON *reins_result_of_response(const ReinsResponse *response);
cJSON *reins_result_of_failure(const char *message);

/* Adds a remark for the model, after what is there. */
void reins_result_add_note(cJSON *result, const char *note);
