/* The two ways to serve: in the background on the user's socket, or here on a loopback port. */
#pragma once

#include "computer/computer.h"

/* Returns a connection to the user's socket, once it is served: by a new daemon, if none was up. */
GSocket *reins_daemon_reach(const ReinsComputerOptions *options, GError **error);

/* Serves lease after lease until a signal comes. @address is HOST:PORT, on loopback. */
gboolean reins_daemon_listen(const ReinsComputerOptions *options, const char *address,
			     const char *token, GError **error);
