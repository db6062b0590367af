/* A native application's window, read through its accessibility tree. Any thread may use one. */
#pragma once

#include "computer/desktop/windows.h"
#include "computer/tree/refs.h"

/* A window, as one call has it. */
typedef struct {
	guint32 window;
	ReinsComputer *computer;
	GCancellable *cancellable;
} ReinsApp;

/* The window as it is now, for the caller to free. An error if it has been closed. */
ReinsWindow *reins_app_window(const ReinsApp *app, GError **error);
/* Borrowed until the lease ends. Every handle on a window shares them. */
ReinsRefs *reins_app_refs(const ReinsApp *app);

/*
 * The window's elements, and those of its program's open dialogs and menus, each with a key and its
 * bounds. A program that tells nothing of itself gives just a window.
 */
ReinsTree *reins_app_read(const ReinsApp *app, GError **error);
/* The same, with all of its lists, up to 50,000 items each, rather than the parts around the view.
 */
ReinsTree *reins_app_read_thoroughly(const ReinsApp *app, GError **error);
/* Likewise, only the element that once had @key, and what is in it. Empty if that has gone. */
ReinsTree *reins_app_read_part(const ReinsApp *app, const char *key, GError **error);
/* As reins_app_read(), for one of @windows, without dialogs. If that fails, just a window. */
ReinsTree *reins_app_glance(const ReinsApp *app, const ReinsWindow *window,
			    const GPtrArray *windows);
/* Gives the controls of @tree their refs, and makes every other ref of the window stale. */
void reins_app_renew_refs(const ReinsApp *app, ReinsTree *tree);
/* The same, but leaves the others valid. */
void reins_app_add_refs(const ReinsApp *app, ReinsTree *tree);

/* Brings it to the front, with the dialog that it is showing, if any, above it. */
gboolean reins_app_raise(const ReinsApp *app, GError **error);
