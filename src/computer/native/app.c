#include "computer/native/app.h"

#include "computer/native/walk.h"

typedef struct {
	GMutex lock;
	GHashTable *refs; /* by window */
} Tables;

static gpointer
tables_new(ReinsComputer *computer G_GNUC_UNUSED, GCancellable *cancellable G_GNUC_UNUSED,
	   GError **error G_GNUC_UNUSED)
{
	Tables *tables = g_new0(Tables, 1);

	g_mutex_init(&tables->lock);
	tables->refs = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)reins_refs_free);
	return tables;
}

static void
tables_free(gpointer data)
{
	Tables *tables = data;

	g_hash_table_unref(tables->refs);
	g_mutex_clear(&tables->lock);
	g_free(tables);
}

ReinsRefs *
reins_app_refs(const ReinsApp *app)
{
	static const ReinsComputerPart part = { tables_new, tables_free };
	Tables *tables = reins_computer_part(app->computer, &part, NULL, NULL);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&tables->lock);
	gpointer window = GUINT_TO_POINTER(app->window);

	if (!g_hash_table_contains(tables->refs, window))
		g_hash_table_insert(tables->refs, window, reins_refs_new());
	return g_hash_table_lookup(tables->refs, window);
}

static gboolean
deserves_ref(const ReinsElement *element)
{
	return reins_element_is_control(element) || reins_element_is(element, "cell") ||
	       reins_element_is(element, "columnheader");
}

void
reins_app_renew_refs(const ReinsApp *app, ReinsTree *tree)
{
	for (ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		if (!deserves_ref(at))
			at->key = NULL;
	}
	reins_refs_renew(reins_app_refs(app), tree);
}

void
reins_app_add_refs(const ReinsApp *app, ReinsTree *tree)
{
	for (ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		if (deserves_ref(at))
			at->ref = reins_refs_add(reins_app_refs(app), at->key);
	}
}

ReinsWindow *
reins_app_window(const ReinsApp *app, GError **error)
{
	g_autoptr(ReinsDesktop) desktop =
		reins_desktop_hold(app->computer, app->cancellable, error);
	return desktop != NULL ? reins_window_get(desktop, app->window, error) : NULL;
}

gboolean
reins_app_raise(const ReinsApp *app, GError **error)
{
	g_autoptr(ReinsDesktop) desktop =
		reins_desktop_hold(app->computer, app->cancellable, error);
	g_autoptr(ReinsWindow) window =
		desktop != NULL ? reins_window_get(desktop, app->window, error) : NULL;
	g_autoptr(GPtrArray) windows = window != NULL ? reins_windows_list(desktop, error) : NULL;
	if (windows == NULL)
		return FALSE;

	for (guint i = 0; i < windows->len; i++) {
		const ReinsWindow *other = windows->pdata[i];
		if (other->focused &&
		    (other->id == window->id || (other->owner != 0 && other->pid == window->pid)))
			return TRUE;
	}
	for (guint i = 0; i < windows->len; i++) {
		const ReinsWindow *other = windows->pdata[i];
		if (other->owner == window->id)
			return reins_window_focus(desktop, other->id, error);
	}
	return reins_window_focus(desktop, window->id, error);
}

typedef struct {
	gboolean with_dialogs;
	gboolean thorough;
	const char *key; /* of the only element wanted, or NULL */
} Reach;

static gboolean
is_part_of(const ReinsAppFrame *frame, const ReinsWindow *window, gboolean with_dialogs)
{
	if (frame->window == NULL)
		return window->focused || with_dialogs;
	return with_dialogs && frame->window->id != window->id &&
	       (frame->window->owner != 0 ||
		reins_accessible_role(&frame->node) != ATSPI_ROLE_FRAME);
}

static void
read_into(ReinsTree *tree, ReinsBus *bus, const ReinsWindow *window, const GPtrArray *windows,
	  Reach reach)
{
	g_autoptr(GArray) all = reins_app_frames_list(bus, window->pid, windows);
	g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(ReinsAppFrame));

	for (guint i = 0; i < all->len; i++) {
		const ReinsAppFrame *frame = &g_array_index(all, ReinsAppFrame, i);
		if (frame->window != NULL && frame->window->id == window->id)
			g_array_prepend_vals(chosen, frame, 1);
		else if (is_part_of(frame, window, reach.with_dialogs))
			g_array_append_vals(chosen, frame, 1);
	}
	if (reach.key != NULL && chosen->len > 0) {
		g_array_set_size(chosen, 1);
		g_array_index(chosen, ReinsAppFrame, 0).node =
			reins_accessible_revisit(bus, reach.key);
	}
	reins_walk(bus, (const ReinsAppFrame *)chosen->data, chosen->len, reach.thorough, tree);
}

static ReinsTree *
describe_bare(const ReinsWindow *window)
{
	ReinsTree *tree = reins_tree_new();

	reins_tree_add(tree, &(ReinsElement){
				     .role = "window",
				     .name = window->title,
				     .bounds = window->bounds,
				     .states = (window->focused ? REINS_STATE_FOCUSED : 0) |
					       (window->minimized ? REINS_STATE_COLLAPSED : 0),
			     });
	return tree;
}

static ReinsTree *
read_window(const ReinsApp *app, const ReinsWindow *window, const GPtrArray *windows, Reach reach,
	    GError **error)
{
	g_autoptr(ReinsBus) bus = reins_bus_open(app->computer, app->cancellable, error);
	if (bus == NULL)
		return NULL;

	g_autoptr(ReinsTree) tree = reins_tree_new();
	read_into(tree, bus, window, windows, reach);
	if (!reins_bus_check(bus, error))
		return NULL;
	return reins_tree_size(tree) > 0 || reach.key != NULL ? g_steal_pointer(&tree)
							      : describe_bare(window);
}

ReinsTree *
reins_app_glance(const ReinsApp *app, const ReinsWindow *window, const GPtrArray *windows)
{
	ReinsTree *tree =
		window->minimized ? NULL : read_window(app, window, windows, (Reach){ 0 }, NULL);
	return tree != NULL ? tree : describe_bare(window);
}

static ReinsTree *
read_app(const ReinsApp *app, Reach reach, GError **error)
{
	g_autoptr(ReinsWindow) window = reins_app_window(app, error);
	g_autoptr(GPtrArray) windows =
		window != NULL ? reins_windows_now(app->computer, app->cancellable, error) : NULL;

	return windows != NULL ? read_window(app, window, windows, reach, error) : NULL;
}

ReinsTree *
reins_app_read(const ReinsApp *app, GError **error)
{
	return read_app(app, (Reach){ .with_dialogs = TRUE }, error);
}

ReinsTree *
reins_app_read_thoroughly(const ReinsApp *app, GError **error)
{
	return read_app(app, (Reach){ .with_dialogs = TRUE, .thorough = TRUE }, error);
}

ReinsTree *
reins_app_read_part(const ReinsApp *app, const char *key, GError **error)
{
	return read_app(app, (Reach){ .thorough = TRUE, .key = key }, error);
}
