/* The blocks that are over, numbered from 1. They are kept on disk, so memory does not grow. */
#pragma once

#include "session/block.h"
#include "ui/screen/shot.h"

typedef struct ReinsTimeline ReinsTimeline;

ReinsTimeline *reins_timeline_new(void);
void reins_timeline_free(ReinsTimeline *timeline);

void reins_timeline_append(ReinsTimeline *timeline, const ReinsBlock *block);
guint reins_timeline_count(const ReinsTimeline *timeline);
/* The caller's, without its screenshot. NULL if there is no such block. */
ReinsBlock *reins_timeline_load(const ReinsTimeline *timeline, guint number);
/* The newest screenshot as of block @number, for the caller to clear. */
ReinsShot reins_timeline_shot(const ReinsTimeline *timeline, guint number);
