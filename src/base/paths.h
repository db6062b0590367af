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
/* @name among the files that come with reins: where it is installed, or else in its source. */
char *reins_path_shipped(const char *name);
/* The first of the programs @names, as in "a|b", that is on PATH; or NULL. */
char *reins_path_of_program(const char *names);

/* The sockets, in the runtime folder, of the local computer and of the one that drives Pragma. */
#define REINS_COMPUTER_SOCKET "computer.sock"
#define REINS_PRAGMA_SOCKET "pragma.sock"
