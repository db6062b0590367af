/* The block being written: its source, with indentation, completion, history and a saved draft. */
#pragma once

#include "ui/editor/completion.h"
#include "ui/editor/draft.h"
#include "ui/editor/source.h"

typedef struct {
	ReinsSource *source;
	ReinsBuffer *buffer;         /* the source's */
	ReinsCompletion *completion; /* on offer, or NULL */
	char *killed;
	gboolean marking;      /* moves select, as after Emacs's mark */
	char *path;            /* of the file last opened or saved */
	guint path_revision;   /* of the text that is in it */
	guint broken_revision; /* of a text that failed, and gives way to an added line */

	GPtrArray *history;  /* NULL until it is wanted */
	guint history_depth; /* how far back the text is from; 0 if it is not */
	char *set_aside;     /* the text from before that */
	guint history_revision;

	ReinsDraft *draft;
	guint saved_revision;
	/* Gives the text as it may be written down. Must be set before a draft is opened. */
	char *(*conceal)(const char *text, gpointer data);
	gpointer conceal_data;
} ReinsEditor;

ReinsEditor *reins_editor_new(const ReinsKnowledge *knowledge);
void reins_editor_free(ReinsEditor *editor);

/* Brings back the text that an earlier console left, and keeps a draft from now on. */
gboolean reins_editor_open_draft(ReinsEditor *editor, GError **error);
/* Fails at most once. */
gboolean reins_editor_save_draft(ReinsEditor *editor, GError **error);

/* Also forgets its file, which the next text must not be saved over. */
void reins_editor_clear(ReinsEditor *editor);
void reins_editor_type(ReinsEditor *editor, gunichar character);
void reins_editor_break_line(ReinsEditor *editor);
/* Shifts the selected lines, or the cursor's, by one level: right if @direction is positive. */
void reins_editor_indent(ReinsEditor *editor, int direction);
/* Adds @code as a line at the end, with the cursor @back bytes before its end. */
void reins_editor_add_line(ReinsEditor *editor, const char *code, gsize back);
/* Whether Enter should run the text rather than continue it. */
gboolean reins_editor_is_finished(const ReinsEditor *editor);

/* Offers what fits at the cursor; unless @asked, only if that is likely to be welcome. */
void reins_editor_offer(ReinsEditor *editor, gboolean asked);
void reins_editor_accept(ReinsEditor *editor);
void reins_editor_withdraw(ReinsEditor *editor);

gboolean reins_editor_remember(ReinsEditor *editor, const char *code, GError **error);
/* Steps to an older entry, or with a negative @steps to a newer. FALSE if there is none. */
gboolean reins_editor_browse(ReinsEditor *editor, int steps);
