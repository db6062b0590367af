/* Where reins keeps things. Every result is the caller's. */
#pragma once

#include <glib.h>

/* @name in reins's XDG folder of that kind, which is made, for its owner alone, if missing. */
char *reins_path_runtime(const char *name, GError **error);
char *reins_path_state(const char *name, GError **error);
/* @name in reins's XDG configuration folder, which may not exist. */
char *reins_path_config(const char *name);
/* @relative, from the folder of the running program. */
char *reins_path_beside_program(const char *relative);

/* The name of the local computer's socket in the runtime folder. */
#define REINS_COMPUTER_SOCKET "computer.sock"
