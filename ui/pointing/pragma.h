/* The calls that pointing writes when the computer is Pragma's. The caller frees each. */
#pragma once

#include "ui/console.h"

/* For pixels of the picture shown. NULL unless that came with its place on the screen. */
char *reins_pragma_pointer_call(const ReinsConsole *console, ReinsPoint from, ReinsPoint to,
				ReinsButton button);
/* For an element. The cursor belongs @from_end bytes before its end. */
char *reins_pragma_element_call(const ReinsMention *mention, gsize *from_end);
