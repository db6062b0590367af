/* Applications by name. These wait for long, so they are called without holding the desktop. */
#pragma once

#include "computer/desktop/windows.h"

/*
 * Raises the application's window, or starts it if it has none. @name is a program, the name in
 * a menu entry, or a kind such as "calculator". Returns the window once it has the focus.
 */
ReinsWindow *reins_app_open(ReinsComputer *computer, const char *name, GCancellable *cancellable,
			    GError **error);

/* The applications in the menus, as a list of GAppInfo that the caller owns. */
GList *reins_apps_installed(void);
