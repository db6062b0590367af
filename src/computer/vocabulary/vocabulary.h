/* The tables that bind the calls of simulang/description.h to the drivers. */
#pragma once

#include "computer/call.h"

extern const ReinsCallBinding reins_global_bindings[];
extern const ReinsCallBinding reins_shell_bindings[];
extern const ReinsCallBinding reins_input_bindings[];
extern const ReinsCallBinding reins_screen_bindings[];
extern const ReinsCallBinding reins_snapshot_bindings[];
extern const ReinsCallBinding reins_browser_bindings[];
extern const ReinsCallBinding reins_page_bindings[];
extern const ReinsCallBinding reins_window_bindings[];
extern const ReinsCallBinding reins_app_bindings[];
extern const ReinsCallBinding reins_sight_bindings[];
