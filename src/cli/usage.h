/* A command's own options, and its --help. */
#pragma once

#include <glib.h>

typedef struct {
	const char *arguments; /* as --help names them; NULL if it takes none */
	const char *summary;
	const GOptionEntry *options; /* may be NULL */
} ReinsUsage;

/* Takes its options, and the @shared ones unless that is NULL, out of @argv. */
gboolean reins_usage_parse(const ReinsUsage *usage, const GOptionEntry *shared, int *argc,
			   char ***argv, GError **error);
