/*
 * What "reins watch" follows besides the recording. It is all in files, which viewers only read,
 * so none of them can slow the session or reach into it.
 */
#pragma once

#include "base/json.h"

/* Each is the recording's path with this added. They last as long as the session. */
#define REINS_LIVE_STAGE ".live"
#define REINS_LIVE_SCREEN ".screen"

typedef struct ReinsLive ReinsLive;

/* Makes the recording at @path the newest that is live. Freeing removes its live files. */
ReinsLive *reins_live_begin(const char *path);
void reins_live_free(ReinsLive *live);
/* Replaces one of its live files, or with no @bytes removes it. A failure costs only the viewers.
 */
void reins_live_publish(const ReinsLive *live, const char *suffix, GBytes *bytes);

/* The path of the newest recording that is being written, or NULL. The caller frees it. */
char *reins_live_find(void);

/* Tells a live file from the one before it. */
typedef struct {
	guint64 inode;
	gint64 changed_at;
} ReinsLiveStamp;

/* FALSE if it is still as at *@stamp. Otherwise sets *@bytes, to NULL if it is gone. */
gboolean reins_live_fetch(const char *path, const char *suffix, ReinsLiveStamp *stamp,
			  GBytes **bytes);
