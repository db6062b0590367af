/* The calls that work when Pragma is the driver. */
#pragma once

#include "computer/call.h"

extern const ReinsCallBinding reins_pragma_operation_bindings[];
extern const ReinsCallBinding reins_pragma_activity_bindings[];
extern const ReinsCallBinding reins_pragma_input_bindings[];
extern const ReinsCallBinding reins_pragma_window_bindings[];

/* For the bindings: an object with @value as its one member, or with none if that is NULL. */
cJSON *reins_fields_new(const char *name, const char *value);
/* Calls @op, and drops its result. */
gboolean reins_pragma_act(ReinsCall *call, const char *op, const cJSON *fields, GError **error);
