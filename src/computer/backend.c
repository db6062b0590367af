#include "computer/backend.h"

const ReinsBackend *
reins_backend_of(const ReinsComputer *computer)
{
	return reins_computer_options(computer)->backend;
}

const ReinsCallBinding *
reins_binding_find(const ReinsCallBinding *const *tables, const char *name)
{
	for (const ReinsCallBinding *const *table = tables; *table != NULL; table++) {
		for (const ReinsCallBinding *binding = *table; binding->name != NULL; binding++) {
			if (g_str_equal(binding->name, name))
				return binding;
		}
	}
	return NULL;
}
