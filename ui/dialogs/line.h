/* One line, edited by libedit as the user's ~/.editrc has it. libedit draws nothing itself. */
#pragma once

#include "ui/terminal/key.h"

typedef struct ReinsLine ReinsLine;

/* Waits for the next key that libedit should have. 0 gives up on the line. */
typedef ReinsKey (*ReinsKeyFunc)(ReinsLine *line, gpointer data);

/*
 * The line once Enter is pressed, or NULL. @history, of strings, may be NULL. libedit's vi mode
 * starts an editor and its own commands reach that mode, so a @confined line has neither.
 */
char *reins_line_read(const char *initial, const GPtrArray *history, gboolean confined,
		      ReinsKeyFunc next_key, gpointer data);

/* For @next_key. The caller frees the text, in which @cursor is a byte offset. */
char *reins_line_text(const ReinsLine *line, gsize *cursor);
/* Takes away @characters before the cursor, and puts @text there. */
void reins_line_replace(ReinsLine *line, int characters, const char *text);
gboolean reins_line_is_vi(const ReinsLine *line);
