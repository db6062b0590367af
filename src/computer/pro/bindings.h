/* The Simular Pro dialect's tables. Those that do just what machine's do are bound beside them. */
#pragma once

#include "computer/call.h"

extern const ReinsCallBinding reins_pro_input_bindings[];
extern const ReinsCallBinding reins_pro_waiting_bindings[];
extern const ReinsCallBinding reins_pro_search_bindings[];
extern const ReinsCallBinding reins_pro_content_bindings[];
extern const ReinsCallBinding reins_pro_table_bindings[];
extern const ReinsCallBinding reins_pro_sheet_bindings[];
extern const ReinsCallBinding reins_pro_file_bindings[];
extern const ReinsCallBinding reins_pro_asking_bindings[];
extern const ReinsCallBinding reins_pro_act_bindings[];

/* The argument @name, or NULL for an empty string, which is how the dialect leaves one out. */
static inline const char *
reins_pro_word(const ReinsCall *call, const char *name)
{
	const char *word = reins_call_string(call, name, "");
	return *word != '\0' ? word : NULL;
}
