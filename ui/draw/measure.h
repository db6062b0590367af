/* How text lies in a terminal's cells. */
#pragma once

#include <glib.h>

/* What stands in the cells for a character that cannot be shown as itself. */
typedef struct {
	char text[12];
} ReinsStandIn;

/* FALSE if @character is shown as itself. A tab is not this function's business. */
gboolean reins_character_stand_in(gunichar character, ReinsStandIn *stand_in);
/* The cells that @character takes when it comes @column cells into a row. */
int reins_character_width(gunichar character, int column);
int reins_span_width(const char *start, const char *end);
int reins_drawn_width(const char *text);

/* The end of what a reader takes for one character: accents, flags and joined emoji included. */
const char *reins_cluster_end(const char *start);
/* The start of the cluster before @at, in @text. */
const char *reins_cluster_before(const char *text, const char *at);

/* Where the row that starts at @start ends: at a line's end, or after a word if it must wrap. */
const char *reins_row_end(const char *start, int width);
/* The cluster of the row from @start to @end that lies under @column, or @end. */
const char *reins_row_at(const char *start, const char *end, int column);
