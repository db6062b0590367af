/* Warnings of the traps that people fall into. */
#pragma once

#include "simulang/reading.h"

/* The first that applies, or NULL. The caller frees it. */
char *reins_hint(const ReinsReading *reading, gboolean on_sai);
