/* The colours of code. */
#pragma once

#include "simulang/reading.h"

/* A ReinsRole for each byte of the code and for its terminator. The caller frees them. */
guint8 *reins_highlight(const ReinsReading *reading);
/* The offsets of the bracket beside @cursor and of its partner. FALSE if there is no such pair. */
gboolean reins_highlight_brackets(const ReinsReading *reading, gsize cursor, gsize pair[2]);
