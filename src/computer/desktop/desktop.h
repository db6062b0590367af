/*
 * The computer's X desktop: a private one, started when first needed, or an existing display.
 * The other headers of this folder work on a desktop that the caller holds.
 */
#pragma once

#include "computer/computer.h"

typedef struct ReinsDesktop ReinsDesktop;

/*
 * The desktop, for this thread alone until it is let go; so hold it briefly, and never twice.
 * @cancellable ends every wait made meanwhile. If the X server has gone, the first call to come
 * says so, and the next starts it again.
 */
ReinsDesktop *reins_desktop_hold(ReinsComputer *computer, GCancellable *cancellable,
				 GError **error);
void reins_desktop_let_go(ReinsDesktop *desktop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsDesktop, reins_desktop_let_go)

/* Says that a window is about to be drawn again, so that a capture of the screen waits for it. */
void reins_desktop_expect_change(ReinsComputer *computer);

/* Makes sure that a desktop is running, and that reins_computer_environment() leads to it. */
gboolean reins_desktop_prepare(ReinsComputer *computer, GCancellable *cancellable, GError **error);
