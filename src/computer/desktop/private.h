/* A desktop of our own: an X server that only its cookie opens, a window manager and a bus. */
#pragma once

#include "computer/computer.h"
#include "computer/desktop/x11.h"

typedef struct {
	char *name; /* such as ":3" */
	GBytes *cookie;
	GSubprocess *server;
	GSubprocess *manager;
	GSubprocess *bus;
} ReinsPrivateDesktop;

/* Returns once windows can be opened, and the computer's environment leads programs to it. */
ReinsPrivateDesktop *reins_private_desktop_start(ReinsComputer *computer, GCancellable *cancellable,
						 GError **error);
void reins_private_desktop_free(ReinsPrivateDesktop *desktop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsPrivateDesktop, reins_private_desktop_free)

void reins_private_desktop_paint_background(ReinsX11 *x11);
