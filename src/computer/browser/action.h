/* What the calls that send input to a page share. */
#pragma once

#include "computer/browser/document.h"

/* While one lasts, no other call sends input to the browser. */
typedef struct {
	const ReinsPage *page;
	ReinsNode node; /* what it is aimed at; the top document and 0 if no ref was given */
	gint64 start;
	guint tabs_opened;
	guint arrivals;
	GMutexLocker *turn;
} ReinsAction;

void reins_action_clear(ReinsAction *action);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReinsAction, reins_action_clear)

/* @ref may be NULL. */
gboolean reins_action_begin(ReinsAction *action, const ReinsPage *page, const char *ref,
			    GError **error);
/* Brings the tab to the front, unless the agent's @answer, which may be NULL, says "inFront". */
void reins_action_heed(ReinsAction *action, const cJSON *answer);
/* Waits for the last of some input events to be handled, which may well close the page. */
gboolean reins_action_deliver(ReinsAction *action, ReinsCdpRequest *last, GError **error);
/* Lets the page finish its answer to the input. TRUE if it went astray, and was held back. */
gboolean reins_action_missed(ReinsAction *action);
/* Waits for the loads and pop-ups that the action started. */
gboolean reins_action_end(ReinsAction *action, GError **error);

/* mouse.c */
gboolean reins_action_click(ReinsAction *action, ReinsPointing *pointing, GError **error);
