/* A buffer of code as a pane shows it: coloured, numbered, wrapped and scrolled to the cursor. */
#pragma once

#include "simulang/reading.h"
#include "ui/draw/surface.h"
#include "ui/editor/buffer.h"
#include "ui/editor/knowledge.h"

typedef struct {
	ReinsBuffer *buffer;
	const ReinsKnowledge *knowledge;
	guint faulty_line; /* from 1, or 0; for as long as the text is at faulty_revision */
	guint faulty_revision;

	/* As of read_revision, which lags behind a long text while it is being typed in. */
	ReinsReading *reading;
	guint8 *roles;
	gsize read_length;
	char *hint;
	guint read_revision;
	guint read_knowledge;

	ReinsBox box; /* where its text was last drawn */
	gsize top;
	int goal_column; /* of a run of moves up and down, which ended at goal_cursor */
	gsize goal_cursor;
} ReinsSource;

ReinsSource *reins_source_new(const ReinsKnowledge *knowledge);
void reins_source_free(ReinsSource *source);

/* Replaces the text, in one undo step. A @faulty_line is marked, and takes the cursor. */
void reins_source_set(ReinsSource *source, const char *code, guint faulty_line);
void reins_source_blame(ReinsSource *source, guint faulty_line);

const ReinsReading *reins_source_read(ReinsSource *source);
/* NULL if the text has changed, and is too long to read between two keys. */
const ReinsReading *reins_source_glance(ReinsSource *source);

/* Moves by rows as they are wrapped. FALSE if the cursor was on the last row that way. */
gboolean reins_source_move_rows(ReinsSource *source, int rows, gboolean select);
/* The place in the text under a cell of the terminal. */
gsize reins_source_offset_at(const ReinsSource *source, int row, int column);

/* Leaves the surface's cursor at the buffer's if @focused. */
void reins_source_draw(ReinsSource *source, ReinsSurface *surface, ReinsBox box, gboolean focused);
