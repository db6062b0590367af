#include "computer/pragma/pragma.h"

#include "base/error.h"
#include "base/paths.h"
#include "computer/backends/backends.h"
#include "computer/pragma/gateway.h"
#include "computer/pragma/looking.h"
#include "computer/pragma/vocabulary.h"
#include "computer/vocabulary/vocabulary.h"

static void
describe(const ReinsComputerOptions *options G_GNUC_UNUSED, cJSON *row)
{
	cJSON_AddStringToObject(row, "name", "pragma");
}

static gboolean
needs_no_driver(const char *name)
{
	static const char *const names[] = { "wait", "callLLM", "showMessageToUser",
					     "$lastVisualObservation", NULL };
	return g_strv_contains(names, name) || g_str_has_prefix(name, "Snapshot.");
}

static const ReinsCallBinding *
find_binding(const char *name, GError **error)
{
	static const ReinsCallBinding *const borrowed[] = {
		reins_global_bindings,
		reins_snapshot_bindings,
		reins_sight_bindings,
		NULL,
	};
	static const ReinsCallBinding *const own[] = {
		reins_pragma_operation_bindings,
		reins_pragma_activity_bindings,
		reins_pragma_input_bindings,
		reins_pragma_window_bindings,
		NULL,
	};
	const ReinsCallBinding *binding =
		reins_binding_find(needs_no_driver(name) ? borrowed : own, name);

	if (binding == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "this cannot be done through Pragma, which only reads and drives apps; "
			    "the calls of computer are all that it offers");
	return binding;
}

static gboolean
check(const ReinsComputerOptions *options, GError **error)
{
	return reins_gateway_check(options->gateway, error);
}

const ReinsBackend reins_pragma_backend = {
	.socket_name = REINS_PRAGMA_SOCKET,
	.failure_code = "pragma_unavailable",
	.describe = describe,
	.find_binding = find_binding,
	.capture = reins_pragma_capture,
	.check = check,
	.start = reins_pragma_start,
	.end = reins_pragma_end,
	.cancel_task = reins_pragma_cancel_task,
};
