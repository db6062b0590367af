/* The outcome of a check, for people and for other programs. It goes to standard output. */
#pragma once

#include "check/check.h"

typedef struct {
	const char *name;
	void (*step)(const ReinsCheck *check, guint number); /* as it ends; may be NULL */
	void (*finish)(const ReinsCheck *check, const char *computer);
} ReinsReport;

/* By its name: text, tap, junit or json. */
const ReinsReport *reins_report_find(const char *name, GError **error);
