/* The processes that a test has started, however they have detached themselves. */
#pragma once

#include <glib.h>

/* Call first, so that orphans stay descendants. */
void family_adopt_orphans(void);

/* The living ones whose names match the regular expression, eldest first. The caller unrefs it. */
GArray *family_find(const char *pattern);
guint family_count(const char *pattern);
/* Sends @signal to the eldest of them. */
void family_signal(const char *pattern, int signal);
/* Returns once each of @pids has ended. Takes ownership of them. */
void family_outlive(GArray *pids);
