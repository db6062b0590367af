#include "computer/vocabulary/vocabulary.h"

#include "computer/pro/bindings.h"

const ReinsBinding *const reins_vocabularies[] = {
	reins_global_bindings,     reins_shell_bindings,
	reins_input_bindings,      reins_screen_bindings,
	reins_snapshot_bindings,   reins_browser_bindings,
	reins_page_bindings,       reins_window_bindings,
	reins_app_bindings,        reins_sight_bindings,
	reins_pro_input_bindings,  reins_pro_waiting_bindings,
	reins_pro_search_bindings, reins_pro_content_bindings,
	reins_pro_table_bindings,  reins_pro_sheet_bindings,
	reins_pro_file_bindings,   reins_pro_asking_bindings,
	reins_pro_act_bindings,    NULL,
};

const ReinsBinding *
reins_binding_find(const char *name)
{
	return reins_binding_find_in(reins_vocabularies, name);
}

const ReinsBinding *
reins_binding_find_in(const ReinsBinding *const *tables, const char *name)
{
	for (const ReinsBinding *const *table = tables; *table != NULL; table++) {
		for (const ReinsBinding *binding = *table; binding->name != NULL; binding++) {
			if (g_str_equal(binding->name, name))
				return binding;
		}
	}
	return NULL;
}
