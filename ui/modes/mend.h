/* "reins check --interactive": a live console at the block that differed. */
#pragma once

#include "check/check.h"
#include "ui/modes/mode.h"

typedef struct {
	ReinsMode mode;
	ReinsCheck *check;
	guint first;      /* the console's number for the check's first block */
	guint stopped_at; /* likewise for the one that differed; 0 once that is dealt with */
	gboolean accepted;
} ReinsMendMode;

/* @check is borrowed. It has stopped, and the console's recording has its blocks from @first on. */
ReinsMendMode reins_mend_mode(ReinsCheck *check, guint first);

extern const ReinsCommandGroup reins_mend_commands;
