/* How "reins --ssh" reaches the socket of a far computer. */
#pragma once

#include <gio/gio.h>

/* Joins standard input and output to @connection, until the server or the reader hangs up. */
void reins_relay(GSocket *connection);
