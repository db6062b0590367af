/* The applications' top-level windows. */
#pragma once

#include "computer/desktop/desktop.h"
#include "computer/geometry.h"

typedef struct {
	guint32 id;
	int pid;       /* 0 if its program does not say */
	guint32 owner; /* the window whose dialog it is, or 0 */
	char *title;
	char *instance; /* the two halves of WM_CLASS, such as "xterm" and "XTerm" */
	char *class_name;
	ReinsRect bounds; /* on the screen, without the window manager's frame */
	gboolean focused;
	gboolean minimized;
} ReinsWindow;

void reins_window_free(ReinsWindow *window);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsWindow, reins_window_free)

/* An array that owns its ReinsWindows, with the topmost first. */
GPtrArray *reins_windows_list(ReinsDesktop *desktop, GError **error);
/* The same, for a caller that does not hold the desktop. */
GPtrArray *reins_windows_now(ReinsComputer *computer, GCancellable *cancellable, GError **error);
/* The topmost of @windows that shows at @point, or NULL. */
const ReinsWindow *reins_window_at(const GPtrArray *windows, ReinsPoint point);
/* Window @id as it is now, for the caller to free. An error if it has been closed. */
ReinsWindow *reins_window_get(ReinsDesktop *desktop, guint32 id, GError **error);
/* The focused window if its WM_WINDOW_ROLE is @role, for the caller to free; or NULL. */
ReinsWindow *reins_window_focused_as(ReinsDesktop *desktop, const char *role);

/* Asks for it to be on top, and leaves the focus where it is. */
void reins_window_raise(ReinsDesktop *desktop, guint32 id);
/* Each returns once it is done. */
gboolean reins_window_focus(ReinsDesktop *desktop, guint32 id, GError **error);
gboolean reins_window_minimize(ReinsDesktop *desktop, guint32 id, GError **error);
gboolean reins_window_maximize(ReinsDesktop *desktop, guint32 id, GError **error);
/* As its close button does, so the window may stay and ask about unsaved work. */
gboolean reins_window_close(ReinsDesktop *desktop, guint32 id, GError **error);

/* Returns once the application with the focus has dealt with the input so far, if it can say. */
gboolean reins_desktop_await_application(ReinsDesktop *desktop, GError **error);
