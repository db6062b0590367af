/*
 * The blocks that are over, numbered from 1. They are read from the recording, so memory does not
 * grow. Those that it lacks, as during a pause, are in a scratch recording that has no name.
 */
#pragma once

#include "recording/writer.h"
#include "ui/screen/shot.h"

typedef struct ReinsTimeline ReinsTimeline;

/* Starts with the blocks of @recording, which is borrowed and may be NULL. */
ReinsTimeline *reins_timeline_new(const ReinsIndex *recording);
void reins_timeline_free(ReinsTimeline *timeline);

void reins_timeline_append(ReinsTimeline *timeline, ReinsBlock *block);
/* Takes in what another program has added. Unless @ended, a last block with no result is left. */
void reins_timeline_catch_up(ReinsTimeline *timeline, gboolean ended);

guint reins_timeline_count(const ReinsTimeline *timeline);
/* The caller's, perhaps without its screenshot. NULL if there is no such block. */
ReinsBlock *reins_timeline_load(const ReinsTimeline *timeline, guint number);
/* The newest block with a screenshot, up to block @number; or 0. */
guint reins_timeline_pictured(const ReinsTimeline *timeline, guint number);
/* That screenshot, for the caller to clear. */
ReinsShot reins_timeline_shot(const ReinsTimeline *timeline, guint number);
/* What happened between it and the next, in words. The caller frees them. */
GStrv reins_timeline_events(const ReinsTimeline *timeline, guint number);

typedef struct {
	gboolean succeeded;
	gboolean dropped; /* so it is left out of what is saved */
} ReinsBlockStanding;

ReinsBlockStanding reins_timeline_standing(ReinsTimeline *timeline, guint number);
void reins_timeline_drop(ReinsTimeline *timeline, guint number, gboolean dropped);
/* Block @number is @block from now on: the one that was loaded, with another note or pins. */
void reins_timeline_revise(ReinsTimeline *timeline, guint number, ReinsBlock *block);
/* Adds block @number to @writer, with its screenshot and the events around it. */
gboolean reins_timeline_copy(const ReinsTimeline *timeline, guint number, ReinsWriter *writer,
			     GError **error);
/* A scratch recording of every block that was not dropped. */
ReinsWriter *reins_timeline_gather(const ReinsTimeline *timeline, GError **error);
