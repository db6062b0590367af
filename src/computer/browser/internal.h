/* What the files of this folder share. All that changes here is under the connection's lock. */
#pragma once

#include "computer/browser/cdp.h"
#include "computer/browser/page.h"
#include "computer/tree/refs.h"

#define REINS_ANSWER_SECONDS 30
/* The parameters of Page.enable. */
#define REINS_PAGE_EVENTS "\"enableFileChooserOpenedEvent\":true"

struct ReinsBrowser {
	ReinsCdp *cdp;
	GSubprocess *process;
	GMutex input; /* one pointer and one keyboard serve every tab */

	GPtrArray *tabs;       /* the open ones, the oldest first */
	GHashTable *sessions;  /* the tab of each session, its frames' sessions too */
	guint tabs_opened;     /* ever */
	gboolean handed_a_tab; /* until then, the blank one that it starts with is spare */
};

/* A frame's way from one document to the next. Each is a time, or 0 if it has not happened. */
typedef struct {
	gint64 requested; /* by the page; such a request may come to nothing */
	gint64 started;
	gint64 parsed;
} ReinsLoad;

/* The size in pixels of a tab's viewport, which is 0 unless it is in front. */
typedef struct {
	int width;
	int height;
} ReinsViewSize;

/* A tab's browser outlives it while it is open, and so does each reference that is handed out. */
struct ReinsTab {
	ReinsBrowser *browser;
	char *id;
	char *target; /* also the id of its main frame */
	char *session;
	ReinsRefs *refs;

	char *url;
	gboolean closed;
	gboolean crashed;
	gboolean unreachable;  /* it shows the browser's error page */
	guint arrivals;        /* counts the addresses that it has come to */
	ReinsViewSize view;    /* as the page last told it */
	gint64 last_change;    /* when it last had cause to look different */
	GHashTable *loads;     /* ReinsLoad by frame, for those that are loading */
	GHashTable *documents; /* ReinsDocument by frame, for those that have been looked into */
	GHashTable *remotes;   /* session by frame, for those in another process */
	guint popups_due;      /* what tabs_opened will be once its pop-ups are open */
	gint64 asked_for_file; /* when the page last did */
	char *dragged;         /* the JSON of what a drag in progress carries */

	gboolean accepts_dialogs;
	char *prompt_text;
	GPtrArray *news;
};

/* tab.c. The lock must be held. */
ReinsTab *reins_tab_new(ReinsBrowser *browser, const char *target, const char *session);
/* Drops the browser's own hold on @tab. */
void reins_tab_release(gpointer tab);
void reins_tab_tell(ReinsTab *tab, const char *format, ...) G_GNUC_PRINTF(2, 3);

ReinsBrowser *reins_browser_ref(ReinsBrowser *browser);

/* events.c: the ReinsCdpListener of a browser. */
void reins_browser_hear(gpointer data, const char *session, const char *event,
			const cJSON *parameters);

/* tab.c */
#define REINS_PAGE_CDP(page) ((page)->tab->browser->cdp)
/* Runs a command of the DevTools protocol, and returns its result for the caller to free. */
#define REINS_PAGE_ASK(page, session, error, ...)                                                  \
	reins_page_finish(page, reins_cdp_send(REINS_PAGE_CDP(page), session, __VA_ARGS__), error)
cJSON *reins_page_finish(const ReinsPage *page, ReinsCdpRequest *request, GError **error);
/* Fails if the tab has been closed or has crashed, or the browser has stopped. */
gboolean reins_page_check(const ReinsPage *page, GError **error);
void reins_page_stop_script(const ReinsPage *page, const char *session);
void reins_page_note_change(const ReinsPage *page);
void reins_page_bring_to_front(const ReinsPage *page);

/* upload.c: if the page has asked for a file since @since, waits until its dialog takes keys. */
void reins_page_await_file_dialog(const ReinsPage *page, gint64 since);

/* navigation.c: waits, within reason, for the main frame and for those set loading after @since. */
gboolean reins_page_settle(const ReinsPage *page, gint64 since, GError **error);
/* Whether it answers nothing by @deadline. */
gboolean reins_page_is_stuck(const ReinsPage *page, gint64 deadline);
