/* Coloured lines that wrap, scroll, and can be searched and filtered. Three panes are one each. */
#pragma once

#include "ui/draw/surface.h"

/* Places are offsets in the text, so they outlast a new width, or the same lines added again. */
typedef struct {
	GString *text;
	GByteArray *roles;
	GArray *lines;
	gsize cursor;
	gsize top;
	gboolean following; /* keeps the end in view */
	char *search;
	char *filter;

	/* As wrapped for box: of the first lines_wrapped lines, those that pass the filter. */
	GArray *rows;
	guint lines_wrapped;
	ReinsBox box;
} ReinsListing;

ReinsListing *reins_listing_new(void);
void reins_listing_free(ReinsListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsListing, reins_listing_free)

/* Keeps the place. */
void reins_listing_clear(ReinsListing *listing);
/* Drops lines from the start, until at most @length bytes and @lines lines are left. */
void reins_listing_trim(ReinsListing *listing, gsize length, guint lines);
/* Goes to the top, and drops the filter. */
void reins_listing_rewind(ReinsListing *listing);
/* Starts a line that is about @item, with @indent spaces before each of its rows. */
void reins_listing_start(ReinsListing *listing, gconstpointer item, int indent);
/* The same for one that has a single row, however long it is. */
void reins_listing_start_clipped(ReinsListing *listing, gconstpointer item);
/* Adds to the last line. A line end in @text starts another like it. */
void reins_listing_add(ReinsListing *listing, ReinsRole role, const char *text);
G_GNUC_PRINTF(3, 4)
void reins_listing_printf(ReinsListing *listing, ReinsRole role, const char *format, ...);
/* Adds one line of @code, counting from 1, in its colours; at most @most bytes of it. */
void reins_listing_add_code(ReinsListing *listing, const char *code, guint line, gsize most);

/* Of the cursor's line; NULL if there is none. The caller frees the text. */
gconstpointer reins_listing_item(ReinsListing *listing);
char *reins_listing_line(ReinsListing *listing);

void reins_listing_move(ReinsListing *listing, int rows);
void reins_listing_go_to_line_start(ReinsListing *listing);
/* Stays where it is if no line has @text. */
void reins_listing_go_to_text(ReinsListing *listing, const char *text);
void reins_listing_scroll(ReinsListing *listing, int rows);
/* Puts the cursor on a row of the terminal. TRUE if it was there already. */
gboolean reins_listing_point(ReinsListing *listing, int row);

/* Both ignore case. An empty @text ends them. */
void reins_listing_set_search(ReinsListing *listing, const char *text);
void reins_listing_set_filter(ReinsListing *listing, const char *text);
/* Moves to a match: the next, the previous, or for a @direction of 0 also the cursor's own. */
gboolean reins_listing_find(ReinsListing *listing, int direction);

void reins_listing_draw(ReinsListing *listing, ReinsSurface *surface, ReinsBox box,
			gboolean focused);
/* Draws where the view is in the whole, down the one column of @track, unless all is in view. */
void reins_listing_draw_thumb(const ReinsListing *listing, ReinsSurface *surface, ReinsBox track,
			      ReinsRole role);
