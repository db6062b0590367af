/* A recording in other forms. Each reads a block at a time. */
#pragma once

#include <stdio.h>

#include "control/client.h"
#include "recording/reader.h"

typedef struct {
	const ReinsIndex *recording;
	FILE *out;
	const char *out_path; /* NULL for standard output */
	gboolean screenshots;
	ReinsNoticeFunc warn;
	gpointer warn_data;
} ReinsExport;

/* The blocks that succeeded, as one script. */
gboolean reins_export_script(const ReinsExport *export, GError **error);
/* One page that needs nothing else. */
gboolean reins_export_page(const ReinsExport *export, GError **error);
/* Its screenshots go in files beside it, if it has a path. */
gboolean reins_export_markdown(const ReinsExport *export, GError **error);
/* A recording again, at its path. */
gboolean reins_export_recording(const ReinsExport *export, GError **error);

/* The caller's, less any secret that is known now but was not when it was recorded. */
ReinsBlock *reins_export_block(const ReinsExport *export, guint number, GError **error);
/* Why @block did not succeed, with any stack. The caller frees it. */
char *reins_export_failure(const ReinsBlock *block);
/* Such as "form.reins, recorded 2027-01-04 12:30 on local". The caller frees it. */
char *reins_export_origin(const ReinsExport *export);
