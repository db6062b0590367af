/* Appends to a recording. Each record is in the file, whole or not at all, when its call returns.
 */
#pragma once

#include "recording/reader.h"

typedef struct ReinsWriter ReinsWriter;

/* Makes @path or appends to it, less any record that was cut off. Refuses a second writer. */
ReinsWriter *reins_writer_open(const char *path, GError **error);
/* A new one in the folder of recordings, which is removed again if it is given no block. */
ReinsWriter *reins_writer_open_default(GError **error);
/* One with no name, which is gone when it is freed unless it has been saved. */
ReinsWriter *reins_writer_open_scratch(GError **error);
void reins_writer_free(ReinsWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsWriter, reins_writer_free)

/* Borrowed, and always up to date. */
const ReinsIndex *reins_writer_recording(const ReinsWriter *writer);
/* Puts a copy at @path. A file that is there keeps its contents until the copy is whole. */
gboolean reins_writer_save(const ReinsWriter *writer, const char *path, GError **error);

/* Writes the code of @block, and its refs, note and pins. Returns its number, or 0. */
guint reins_writer_begin(ReinsWriter *writer, const ReinsBlock *block, GError **error);
/* Writes what became of @block, which was begun as @number. */
gboolean reins_writer_end(ReinsWriter *writer, guint number, const ReinsBlock *block,
			  GError **error);
/* Both of the above, for a block that is over. */
guint reins_writer_add(ReinsWriter *writer, const ReinsBlock *block, GError **error);
/* Replaces the refs, note or pins of block @number with those of @block. */
gboolean reins_writer_amend(ReinsWriter *writer, guint number, ReinsPart part,
			    const ReinsBlock *block, GError **error);

/* @event is a word such as "opened" or "paused". @computer and @reason may be NULL. */
gboolean reins_writer_event(ReinsWriter *writer, const char *event, const char *computer,
			    const char *reason, GError **error);
/* Copies the events that follow block @after of @source. */
gboolean reins_writer_copy_events(ReinsWriter *writer, const ReinsIndex *source, guint after,
				  GError **error);

/* "image/png" or "image/jpeg", by its first bytes. */
const char *reins_screenshot_type(GBytes *screenshot);
