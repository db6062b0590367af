/* Text being edited, with its cursor, selection and undo. Places are byte offsets. */
#pragma once

#include <glib.h>

typedef enum {
	REINS_MOTION_CHARACTER_BACK,
	REINS_MOTION_CHARACTER_FORWARD,
	REINS_MOTION_WORD_BACK,
	REINS_MOTION_WORD_FORWARD,
	REINS_MOTION_LINE_START,
	REINS_MOTION_LINE_END,
	REINS_MOTION_TEXT_START,
	REINS_MOTION_TEXT_END,
} ReinsMotion;

/* Others only read it. */
typedef struct {
	GString *text;
	gsize cursor;
	gsize anchor;   /* the selection's other end; the cursor if there is none */
	guint revision; /* changes with the text */
	GQueue done;
	GQueue undone;
	gboolean typing; /* so the next typed character joins the last undo step */
} ReinsBuffer;

ReinsBuffer *reins_buffer_new(void);
void reins_buffer_free(ReinsBuffer *buffer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsBuffer, reins_buffer_free)

/* Where @motion leads from @from. */
gsize reins_buffer_reach(const ReinsBuffer *buffer, gsize from, ReinsMotion motion);
void reins_buffer_move(ReinsBuffer *buffer, gsize to, gboolean select);
/* Selects the next @wanted from @from on, in any case, going round the end. */
void reins_buffer_find(ReinsBuffer *buffer, gsize from, const char *wanted);
/* The caller frees it. NULL if nothing is selected. */
char *reins_buffer_selection(const ReinsBuffer *buffer);

/* One undo step, which leaves the cursor after @text. The two places may come in either order. */
void reins_buffer_replace(ReinsBuffer *buffer, gsize one, gsize other, const char *text);
/* In place of the selection. */
void reins_buffer_insert(ReinsBuffer *buffer, const char *text);
/* The same, but a word's characters are undone together. */
void reins_buffer_type(ReinsBuffer *buffer, gunichar character);
/* Each is FALSE if there was nothing to do. */
gboolean reins_buffer_undo(ReinsBuffer *buffer);
gboolean reins_buffer_redo(ReinsBuffer *buffer);
