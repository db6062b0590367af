#include "computer/pragma/vocabulary.h"

#include "base/error.h"
#include "computer/pragma/pragma.h"
#include "computer/vocabulary/vocabulary.h"

static gboolean
needs_no_driver(const char *name)
{
	static const char *const names[] = { "wait", "callLLM", "showMessageToUser",
					     "$lastVisualObservation", NULL };
	return g_strv_contains(names, name) || g_str_has_prefix(name, "Snapshot.");
}

const ReinsBinding *
reins_pragma_binding_find(const char *name, GError **error)
{
	static const ReinsBinding *const tables[] = {
		reins_pragma_operation_bindings,
		reins_pragma_activity_bindings,
		reins_pragma_input_bindings,
		reins_pragma_window_bindings,
		NULL,
	};
	const ReinsBinding *binding =
		reins_binding_find_in(needs_no_driver(name) ? reins_vocabularies : tables, name);

	if (binding == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "this cannot be done through Pragma, which only reads and drives apps; "
			    "the calls of computer are all that it offers");
	return binding;
}

cJSON *
reins_fields_new(const char *name, const char *value)
{
	cJSON *fields = cJSON_CreateObject();

	if (value != NULL)
		cJSON_AddStringToObject(fields, name, value);
	return fields;
}

gboolean
reins_pragma_act(ReinsCall *call, const char *op, const cJSON *fields, GError **error)
{
	g_autoptr(cJSON) result = reins_pragma_call(call, op, fields, error);
	return result != NULL;
}
