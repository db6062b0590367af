/* A session's recording. A write that fails is told at once, and the session goes on. */
#pragma once

#include "recording/live.h"
#include "recording/writer.h"
#include "session/lease.h"

typedef struct {
	ReinsWriter *writer; /* NULL if nothing is recorded */
	ReinsLive *live;     /* NULL if it cannot be watched */
	gboolean paused;
	gboolean failing;          /* the last write did */
	ReinsLeaseState announced; /* the lease's state as last written */
	ReinsNoticeFunc notice;
	gpointer data;
} ReinsRecorder;

/* Records with @writer, which it takes, from now on. */
void reins_recorder_take(ReinsRecorder *recorder, ReinsWriter *writer);
/* Borrowed; NULL if there is none. */
const ReinsIndex *reins_recorder_recording(const ReinsRecorder *recorder);
/* No block is recorded while it is paused. */
void reins_recorder_pause(ReinsRecorder *recorder, gboolean paused);
/* Writes the note, pins or refs that @block has now, if it is in the recording. */
gboolean reins_recorder_amend(ReinsRecorder *recorder, ReinsBlock *block, ReinsPart part);
/* Records nothing more, and hands the writer, or NULL, to the caller. */
ReinsWriter *reins_recorder_release(ReinsRecorder *recorder);

/* Before a block is sent, and once it is over. */
void reins_recorder_begin(ReinsRecorder *recorder, ReinsBlock *block);
void reins_recorder_end(ReinsRecorder *recorder, ReinsBlock *block);
void reins_recorder_follow(ReinsRecorder *recorder, const ReinsLease *lease);
