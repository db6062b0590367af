/* Probes the terminal for a command that is not the console. */
#pragma once

#include "ui/terminal/probe.h"

/* Waits two seconds at most for the answers. Standard input and output must be the terminal. */
gboolean reins_terminal_inquire(const ReinsOverride *override, ReinsProbe *probe, GError **error);
