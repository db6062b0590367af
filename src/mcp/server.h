/* The Model Context Protocol, both with the handshake of its earlier revisions and without. */
#pragma once

#include "mcp/fleet.h"

/* Serves standard input and output until the one ends or a signal comes, then lets go. */
void reins_mcp_serve(const ReinsMcpOptions *options);
