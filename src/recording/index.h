/* Where each record of a file lies, found without parsing more than the start of its line. */
#pragma once

#include "base/json.h"
#include "recording/format.h"

typedef struct {
	gint64 offset;
	guint length; /* 0 if there is no such record */
	guint line;
} ReinsSpan;

typedef struct {
	ReinsSpan parts[REINS_PART_COUNT];
	ReinsSpan screenshot;
	guint label; /* what its records call it, which is its number unless the file was edited */
	guint pictured; /* the newest block with a screenshot, this one included; or 0 */
	gint64 started_at;
	gint64 ended_at; /* 0 if it has no result */
} ReinsIndexedBlock;

/* A record about the lease or a pause. */
typedef struct {
	ReinsSpan span;
	guint after; /* this many blocks */
} ReinsIndexedEvent;

/* Others only read it. */
typedef struct {
	char *path;
	int fd;
	gint64 end; /* of the last whole record */
	guint lines;
	gboolean has_header;
	gint64 created_at;
	GArray *blocks; /* of ReinsIndexedBlock */
	GArray *events; /* of ReinsIndexedEvent */
	guint highest_label;
	GHashTable *numbers;     /* by label */
	GHashTable *screenshots; /* each id, to its ReinsSpan */
} ReinsIndex;

/* Takes ownership of @fd. @path names it in errors. */
ReinsIndex *reins_index_new(int fd, const char *path);
void reins_index_free(ReinsIndex *index);

/* Takes in the whole records that were added since the last call. */
gboolean reins_index_catch_up(ReinsIndex *index, GError **error);
/* The caller's. Errors start with the file and the line. */
cJSON *reins_index_read(const ReinsIndex *index, ReinsSpan span, GError **error);
