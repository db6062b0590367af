/* Pictures of the screen. */
#pragma once

#include "computer/desktop/desktop.h"
#include "computer/geometry.h"

typedef enum {
	REINS_CAPTURE_JPEG,
	REINS_CAPTURE_PNG,
	REINS_CAPTURE_QUICK_JPEG, /* with colour at half the resolution, as the browser's own are */
} ReinsCaptureFormat;

/*
 * The part of @area that is on the screen, or the whole screen if it is NULL. Soon after input,
 * it first gives the applications a moment to draw their answer.
 */
GBytes *reins_capture(ReinsDesktop *desktop, const ReinsRect *area, ReinsCaptureFormat format,
		      GError **error);
/* The whole screen as a JPEG, for a caller that does not hold the desktop. */
GBytes *reins_capture_screen(ReinsComputer *computer, GCancellable *cancellable, GError **error);
const char *reins_capture_mime_type(ReinsCaptureFormat format);

/* The whole screen. It is empty if the display does not answer. */
ReinsRect reins_screen_bounds(ReinsDesktop *desktop);
