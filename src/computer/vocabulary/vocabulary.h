/* The tables that bind the calls of simulang/description.h to the drivers. */
#pragma once

#include "computer/call.h"

extern const ReinsBinding reins_global_bindings[];
extern const ReinsBinding reins_shell_bindings[];
extern const ReinsBinding reins_input_bindings[];
extern const ReinsBinding reins_screen_bindings[];
extern const ReinsBinding reins_snapshot_bindings[];
extern const ReinsBinding reins_browser_bindings[];
extern const ReinsBinding reins_page_bindings[];
extern const ReinsBinding reins_window_bindings[];
extern const ReinsBinding reins_app_bindings[];
extern const ReinsBinding reins_sight_bindings[];
