#include "computer/backend.h"

const ReinsBackend *
reins_backend_of(const ReinsComputer *computer)
{
	return reins_computer_options(computer)->backend;
}

const ReinsBinding *
reins_binding_find(const ReinsBinding *const *tables, const char *name)
{
	for (const ReinsBinding *const *table = tables; *table != NULL; table++) {
		for (const ReinsBinding *binding = *table; binding->name != NULL; binding++) {
			if (g_str_equal(binding->name, name))
				return binding;
		}
	}
	return NULL;
}
