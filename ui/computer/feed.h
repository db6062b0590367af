/* Screenshots that nobody asked for one by one. They are no blocks of the user's. */
#pragma once

#include "block/block.h"
#include "ui/screen/shot.h"

typedef struct ReinsConsole ReinsConsole;

typedef enum {
	REINS_REFRESH_OFF,
	REINS_REFRESH_BLOCKS, /* after each block that took none itself */
	REINS_REFRESH_LIVE,
} ReinsRefresh;

extern const char *const reins_refresh_names[]; /* ends with NULL */

typedef struct {
	ReinsRefresh mode;
	gboolean chosen; /* else it is off only until there is something to see */
	ReinsShot shot;  /* the newest, unless a block has taken one since */
	char *hash;
	gint64 confirmed_at; /* when the screen was last seen to be as in the shot */
	gboolean owed;
	gboolean waiting;
	gint64 not_before; /* monotonic */
	guint captures;    /* that Sai has counted as blocks */
} ReinsFeed;

gboolean reins_feed_set_mode(ReinsConsole *console, const char *name, GError **error);
/* The mode in force, which driving raises. */
ReinsRefresh reins_feed_mode(const ReinsConsole *console);
/* The one after that, going round those that this computer allows. */
ReinsRefresh reins_feed_next_mode(const ReinsConsole *console);
void reins_feed_block_over(ReinsConsole *console, const ReinsBlock *block);
/* Captures if one is due. */
void reins_feed_tick(ReinsConsole *console);
/* Shows @image, which is of the whole screen. */
void reins_feed_take(ReinsConsole *console, GBytes *image);
void reins_feed_clear(ReinsFeed *feed);
