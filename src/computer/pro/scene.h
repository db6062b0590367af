/* What a window shows at one moment, be it a page or an app, with everything's place. */
#pragma once

#include "computer/browser/page.h"
#include "computer/call.h"
#include "computer/desktop/windows.h"

/* It never changes. */
typedef struct {
	guint32 window;
	ReinsTab *tab;   /* NULL in an app */
	ReinsTree *tree; /* never empty */
} ReinsScene;

#define REINS_SCENE_PAGE(call, tab)                                                                \
	(&(const ReinsPage){ (tab), (call)->computer, (call)->cancellable })

ReinsScene *reins_scene_ref(ReinsScene *scene);
void reins_scene_unref(ReinsScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsScene, reins_scene_unref)

/* The window that has the keyboard, or else the topmost, for the caller to free. */
ReinsWindow *reins_frontmost_window(const ReinsCall *call, GError **error);
/* A reference to the tab that @window shows, or NULL. */
ReinsTab *reins_window_tab(const ReinsCall *call, const ReinsWindow *window);

/* The frontmost window. Unless it is read @thoroughly, an app's very long lists are cut. */
ReinsScene *reins_scene_front(const ReinsCall *call, gboolean thoroughly, GError **error);
/* The same window and tab as they are now: all of it, thoroughly, or only @part of @scene's tree.
 */
ReinsScene *reins_scene_again(const ReinsCall *call, const ReinsScene *scene,
			      const ReinsElement *part, GError **error);
