#include "computer/pragma/vocabulary.h"

#include "computer/pragma/pragma.h"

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
