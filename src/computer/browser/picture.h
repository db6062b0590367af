/* Pictures of a tab: from the screen where that shows it as it is, or else from the browser. */
#pragma once

#include "computer/browser/page.h"

/* @view is what the agent's view() has just said. */
GBytes *reins_picture_of_view(const ReinsPage *page, const cJSON *view, ReinsCaptureFormat format,
			      GError **error);
