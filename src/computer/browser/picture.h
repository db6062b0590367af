/* Pictures of a tab: from the screen where that shows it as it is, or else from the browser. */
#pragma once

#include "computer/browser/page.h"

/* A picture that is being taken, on a thread of its own, while the page is asked other things. */
typedef struct ReinsTabShot ReinsTabShot;

ReinsTabShot *reins_tab_shot_start(const ReinsPage *page, ReinsCaptureFormat format);
/* @view is what the agent's view() has said since the start, or NULL. */
GBytes *reins_tab_shot_finish(ReinsTabShot *shot, const cJSON *view, GError **error);
void reins_tab_shot_free(ReinsTabShot *shot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsTabShot, reins_tab_shot_free)
