/* The blocks of a recording, numbered from 1. Each is read from the file when it is asked for. */
#pragma once

#include "block/block.h"
#include "recording/index.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsIndex, reins_index_free)

/* Opens the recording at @path, also while it is being written. The caller owns the result. */
ReinsIndex *reins_recording_open(const char *path, GError **error);
/* Whether some program has it open for writing. */
gboolean reins_recording_is_live(const ReinsIndex *recording);

/* Borrowed until the index catches up. NULL if there is no such block. */
const ReinsIndexedBlock *reins_recording_entry(const ReinsIndex *recording, guint number);
/* The caller's, without its screenshot. One that has no result is of unknown outcome. */
ReinsBlock *reins_recording_block(const ReinsIndex *recording, guint number, GError **error);
/* As above, with its screenshot. */
ReinsBlock *reins_recording_whole_block(const ReinsIndex *recording, guint number, GError **error);
/* The caller's. NULL if block @number took none, or it is damaged. */
GBytes *reins_recording_screenshot(const ReinsIndex *recording, guint number);
/* The place in its events of the first that follows block @after, or a later block. */
guint reins_recording_first_event(const ReinsIndex *recording, guint after);
/* The one at @place, in words, for the caller to free. NULL if it is not worth telling. */
char *reins_recording_event(const ReinsIndex *recording, guint place);
/* Those that follow block @after, in words. The caller frees them. */
GStrv reins_recording_events(const ReinsIndex *recording, guint after);
/* When it was begun, in local time, to the minute. The caller frees it. */
char *reins_recording_date(const ReinsIndex *recording);
/* The name of the first computer that it was made on, or "". The caller frees it. */
char *reins_recording_computer(const ReinsIndex *recording);

/* The folder of the recordings that were given no name. It is made if missing. */
char *reins_recordings_folder(GError **error);
