#include "computer/pro/scene.h"

#include "base/error.h"
#include "computer/browser/front.h"
#include "computer/tree/rows.h"
#include "computer/vocabulary/app.h"

#define PAGE_SECONDS 30

ReinsScene *
reins_scene_ref(ReinsScene *scene)
{
	return g_atomic_rc_box_acquire(scene);
}

static void
scene_clear(gpointer data)
{
	ReinsScene *scene = data;
	g_clear_pointer(&scene->tab, reins_tab_unref);
	reins_tree_unref(scene->tree);
}

void
reins_scene_unref(ReinsScene *scene)
{
	g_atomic_rc_box_release_full(scene, scene_clear);
}

ReinsWindow *
reins_frontmost_window(const ReinsCall *call, GError **error)
{
	g_autoptr(GPtrArray) windows = reins_windows_now(call->computer, call->cancellable, error);
	int chosen = -1;

	for (guint i = 0; windows != NULL && i < windows->len; i++) {
		const ReinsWindow *window = windows->pdata[i];
		if (!window->minimized && (chosen < 0 || window->focused))
			chosen = (int)i;
	}
	if (windows != NULL && chosen < 0)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "no window is showing: Open() an app or an address first");
	return chosen >= 0 ? g_ptr_array_steal_index(windows, chosen) : NULL;
}

ReinsTab *
reins_window_tab(const ReinsCall *call, const ReinsWindow *window)
{
	return reins_front_tab(call->computer, window, PAGE_SECONDS, call->cancellable);
}

static ReinsTree *
read_page(const ReinsPage *page, const ReinsWindow *window, const ReinsElement *part,
	  GError **error)
{
	ReinsTabViewport viewport;
	g_autoptr(ReinsTree) contents = reins_front_viewport(page, window, &viewport, error)
						? reins_page_measure(page, viewport, part, error)
						: NULL;
	if (contents == NULL || part != NULL)
		return g_steal_pointer(&contents);

	ReinsTree *tree = reins_tree_new();
	reins_tree_add(tree, &(ReinsElement){ .role = "document", .bounds = viewport.area });
	reins_tree_graft(tree, contents, 1);
	return tree;
}

static ReinsTree *
read_app(const ReinsApp *app, gboolean thoroughly, const ReinsElement *part, GError **error)
{
	g_autoptr(ReinsTree) tree = part != NULL ? reins_app_read_part(app, part->key, error)
						 : (thoroughly ? reins_app_read_thoroughly
							       : reins_app_read)(app, error);

	return tree != NULL ? reins_tree_with_rows(tree) : NULL;
}

static ReinsScene *
read_scene(const ReinsCall *call, const ReinsWindow *window, ReinsTab *tab, gboolean thoroughly,
	   const ReinsElement *part, GError **error)
{
	g_autoptr(ReinsTree) tree =
		tab != NULL ? read_page(REINS_SCENE_PAGE(call, tab), window, part, error)
			    : read_app(REINS_APP(call, GUINT_TO_POINTER(window->id)), thoroughly,
				       part, error);
	if (tree == NULL)
		return NULL;
	if (reins_tree_size(tree) == 0) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "it has gone: find it again");
		return NULL;
	}

	ReinsScene *scene = g_atomic_rc_box_new(ReinsScene);
	*scene = (ReinsScene){ window->id, tab != NULL ? reins_tab_ref(tab) : NULL,
			       g_steal_pointer(&tree) };
	return scene;
}

ReinsScene *
reins_scene_front(const ReinsCall *call, gboolean thoroughly, GError **error)
{
	g_autoptr(ReinsWindow) window = reins_frontmost_window(call, error);
	g_autoptr(ReinsTab) tab = window != NULL ? reins_window_tab(call, window) : NULL;

	return window != NULL ? read_scene(call, window, tab, thoroughly, NULL, error) : NULL;
}

ReinsScene *
reins_scene_again(const ReinsCall *call, const ReinsScene *scene, const ReinsElement *part,
		  GError **error)
{
	g_autoptr(ReinsWindow) window =
		reins_app_window(REINS_APP(call, GUINT_TO_POINTER(scene->window)), error);

	return window != NULL ? read_scene(call, window, scene->tab, TRUE, part, error) : NULL;
}
