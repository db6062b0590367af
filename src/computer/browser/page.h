/* What can be done in a tab. Elements are named by the refs of its newest snapshot. */
#pragma once

#include "computer/browser/browser.h"
#include "computer/desktop/capture.h"
#include "computer/desktop/pointer.h"
#include "computer/tree/tree.h"

/* A tab, as one call has it. */
typedef struct {
	ReinsTab *tab;
	ReinsComputer *computer;
	GCancellable *cancellable;
} ReinsPage;

/* Each of these returns once the page has loaded, and fails if it could not be. */
gboolean reins_page_go_to(const ReinsPage *page, const char *address, double seconds,
			  GError **error);
/* @steps is -1 for back and 1 for forward. At the end of the history it stays where it is. */
gboolean reins_page_travel(const ReinsPage *page, int steps, GError **error);
gboolean reins_page_reload(const ReinsPage *page, GError **error);

/* This one returns at once. */
gboolean reins_page_set_out(const ReinsPage *page, const char *address, GError **error);
/* Returns once the page has answered any input that the browser has had, and if asked, loaded. */
gboolean reins_page_catch_up(const ReinsPage *page, gboolean loaded, GError **error);

typedef struct {
	ReinsTree *tree;
	char *title;
	GBytes *picture; /* a JPEG */
} ReinsPageSnapshot;
void reins_page_snapshot_clear(ReinsPageSnapshot *snapshot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsPageSnapshot, reins_page_snapshot_clear)

gboolean reins_page_snapshot(const ReinsPage *page, ReinsPageSnapshot *snapshot, GError **error);
GBytes *reins_page_picture(const ReinsPage *page, ReinsCaptureFormat format, gboolean full_page,
			   GError **error);

/*
 * The page's elements to search, which leaves the refs as they are. Those that @selector matches
 * are REINS_STATE_MATCHED and have a key; if it is NULL, all have a key. In a selector, ">>>" goes
 * into a shadow root and "|>" into a frame, though a plain one matches in those too.
 */
ReinsTree *reins_page_search(const ReinsPage *page, const char *selector, GError **error);
/* FALSE if the page says that @selector is none. */
gboolean reins_page_check_selector(const ReinsPage *page, const char *selector, GError **error);
/* The page's elements, with refs that are added to those of its newest snapshot. */
ReinsTree *reins_page_glance(const ReinsPage *page, GError **error);

/* Where a tab's viewport is on the screen, and how many pixels there one of its own takes. */
typedef struct {
	ReinsRect area;
	double zoom;
} ReinsTabViewport;

/*
 * The page's elements, each with a key and its bounds on the screen. Given a @part of an earlier
 * such tree, it is that element as it is now, with what is in it; or empty, if that has gone.
 */
ReinsTree *reins_page_measure(const ReinsPage *page, ReinsTabViewport viewport,
			      const ReinsElement *part, GError **error);
/* Simulang's Match for an element that has a key. Its bounds are in the tab's viewport. */
cJSON *reins_page_match(const ReinsPage *page, const ReinsTree *tree, const ReinsElement *element,
			GError **error);
/* The caller frees it. */
char *reins_page_selector(const ReinsPage *page, const char *ref, GError **error);

/* NULL without @error set is undefined. @ref may be NULL. */
cJSON *reins_page_evaluate(const ReinsPage *page, const char *function, const char *ref,
			   GError **error);

typedef struct {
	ReinsGesture gesture;
	const char *text;   /* the run of text in the element that is meant, or NULL */
	ReinsPoint reached; /* afterwards, in the viewport */
} ReinsPointing;

/* Each of these returns once any load that it started is over. */
gboolean reins_page_point(const ReinsPage *page, const char *ref, ReinsPointing *pointing,
			  GError **error);
gboolean reins_page_drag(const ReinsPage *page, const char *from, const char *to, GError **error);
gboolean reins_page_scroll(const ReinsPage *page, ReinsPoint step, GError **error);
/* Turns the wheel with the pointer @at a place in the viewport. */
gboolean reins_page_wheel(const ReinsPage *page, ReinsPoint at, ReinsPoint step, GError **error);
gboolean reins_page_reveal(const ReinsPage *page, const char *ref, GError **error);

typedef struct {
	const char *ref; /* or NULL for the element that has the focus */
	const char *text;
	gboolean clear;
	gboolean submit;
} ReinsPageTyping;

gboolean reins_page_type(const ReinsPage *page, const ReinsPageTyping *typing, GError **error);
/* @chord is a key, or one with modifiers such as "Control+a". */
gboolean reins_page_press(const ReinsPage *page, const char *chord, GError **error);
/* Gives @value to a field of any kind. A checkbox takes "true" or "false". */
gboolean reins_page_fill(const ReinsPage *page, const char *ref, const char *value, GError **error);
/* @values is an array of the options' values or labels. */
gboolean reins_page_select(const ReinsPage *page, const char *ref, const cJSON *values,
			   GError **error);
