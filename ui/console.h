/* The console: the state that the rest of ui/ shares, and what any part may ask of it. */
#pragma once

#include "base/settings.h"
#include "mcp/stop.h"
#include "session/session.h"
#include "ui/computer/feed.h"
#include "ui/computer/news.h"
#include "ui/computer/stage.h"
#include "ui/draw/listing.h"
#include "ui/editor/editor.h"
#include "ui/keys/keymap.h"
#include "ui/layout.h"
#include "ui/modes/mode.h"
#include "ui/panes/value.h"
#include "ui/screen/display.h"
#include "ui/screen/viewport.h"
#include "ui/terminal/output.h"
#include "ui/timeline.h"

/* A dialog, which is drawn over everything else for as long as it takes the events. */
typedef struct {
	void (*draw)(ReinsConsole *console, gpointer data);
	gpointer data;
} ReinsOverlay;

struct ReinsConsole {
	const ReinsSettings *settings;
	ReinsMode *mode;
	ReinsPowers powers;
	ReinsKeymap *keymap;
	GPtrArray *prompt_history;

	ReinsTerminal *terminal;
	ReinsOutput output;
	ReinsSurface surface;
	ReinsLayout layout;
	ReinsPaneId focus;
	gboolean zoomed;
	ReinsOverlay overlay;
	ReinsMouse grab; /* the press that the mouse is being dragged from */
	ReinsDivider grabbed_divider;
	ReinsPaneId grabbed_pane;
	char *notice; /* until the next key */
	ReinsRole notice_role;
	gboolean keybar_shown; /* in the last frame */

	ReinsClient *client;
	ReinsSession *session;
	ReinsLeaseState lease_state; /* as last seen */
	gint64 last_heartbeat;       /* likewise */
	guint timeout_ms;
	gboolean variables_lost; /* with a lease, and the user has yet to be offered a rerun */
	char *errand;            /* what is being fetched or sent, or NULL */
	double errand_progress;
	GFileMonitor *stop_watch; /* or NULL */

	GQueue repeats; /* of ReinsBlock, each to run if the one before succeeds */
	ReinsStage stage;
	gint64 unpaused_at; /* real time */
	char *pressed;      /* the key that the banner shows, or NULL */

	ReinsTimeline *timeline;
	char *sought;     /* among its blocks, or NULL */
	gboolean unsaved; /* the timeline has changes that no recording has */
	guint shown;      /* the number of the block that the panes are about, or 0 */
	ReinsBlock *block;
	ReinsBlock *block_before;
	gboolean in_past; /* so the code pane has that block, and new ones do not take the panes */
	guint refs_from;  /* the block that took the newest snapshot */

	ReinsKnowledge *knowledge;
	ReinsEditor *editor;
	ReinsSource *exhibit;      /* what the code pane has when it is not the editor */
	const char *exhibit_title; /* NULL if that is the shown block's code */
	ReinsListing *listings[REINS_PANE_COUNT];
	ReinsListing *past_logs; /* of the one earlier block */
	ReinsFolds folds;
	guint logs_through;

	ReinsSlide *slide;
	ReinsViewport viewport;
	ReinsDisplay *display;
	ReinsFeed feed;
	ReinsNews news;
	gboolean driving;

	gint64 last_key; /* monotonic */
	gboolean warned_of_release;
	gboolean dirty;
	guint wake_timer;
	gint64 wake_at;
	GQueue posts;
	gboolean closing; /* leave once the lease is closed */
	gboolean leaving;
	GError *failure;
};

/* Asks for a new frame. Takes a ReinsConsole, as a callback would. */
void reins_console_touch(gpointer console);
/* While drawing: asks for another frame after this long. */
void reins_console_wake(ReinsConsole *console, gint64 milliseconds);
/* Runs a command line once no dialog is open. Callbacks use this, as they may not open one. */
void reins_console_post(ReinsConsole *console, const char *line);

G_GNUC_PRINTF(3, 4)
void reins_console_say(ReinsConsole *console, ReinsRole role, const char *format, ...);
void reins_console_complain(ReinsConsole *console, const GError *error);
/* Adds a line of reins's own to the logs, where it outlasts the next key. */
void reins_console_note(ReinsConsole *console, const char *message);
/* Puts @text on the clipboard, and says so. */
void reins_console_copy(ReinsConsole *console, const char *text);

void reins_console_focus(ReinsConsole *console, ReinsPaneId pane);
/* Turns the panes to block @number. */
void reins_console_show(ReinsConsole *console, guint number, gboolean in_past);
/* The lease has these now, though no block of the user's has said so. */
void reins_console_set_variables(ReinsConsole *console, const cJSON *variables);
/* Turns them to the newest block, and lets them follow again. */
void reins_console_leave_past(ReinsConsole *console);
/* Goes to the block before, or for a positive @direction after: from the last, to the editor. */
void reins_console_step(ReinsConsole *console, int direction);
/* Whether the code pane is the editor. */
gboolean reins_console_is_editing(const ReinsConsole *console);
/* Comes back to the editor, with no completion on offer, so that its text may be changed. */
void reins_console_edit(ReinsConsole *console);
/* The same, and adds @code as a last line, with the cursor @back bytes before its end. */
void reins_console_offer_line(ReinsConsole *console, const char *code, gsize back);

/* Where a key would act now. */
ReinsWhere reins_console_where(const ReinsConsole *console);
/* Whether @key would be typed into the editor. */
gboolean reins_console_takes_as_text(const ReinsConsole *console, ReinsKey key);
/* What an audience reads about the shown block. Borrowed, or NULL. */
const char *reins_console_caption(const ReinsConsole *console);
