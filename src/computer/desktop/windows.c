#include "computer/desktop/windows.h"

#include <string.h>

#include "base/error.h"
#include "computer/desktop/internal.h"
#include "computer/waiting.h"

#define CHANGE_SECONDS 5
#define CLOSE_SECONDS 2
#define LOOK_SECONDS 0.005

#define TO_THE_MANAGER (XCB_EVENT_MASK_SUBSTRUCTURE_REDIRECT | XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY)

/* Numbers from the ICCCM and EWMH. */
enum {
	ADD_STATE = 1,
	ON_THE_USERS_BEHALF = 2,
	ICONIC_STATE = 3
};

typedef gboolean (*WindowTest)(ReinsX11 *x11, xcb_window_t id);

void
reins_window_free(ReinsWindow *window)
{
	g_free(window->title);
	g_free(window->instance);
	g_free(window->class_name);
	g_free(window);
}

static gboolean
is_managed(ReinsX11 *x11)
{
	const xcb_window_t sign = reins_x11_number(x11, x11->root, "_NET_SUPPORTING_WM_CHECK");
	return sign != XCB_NONE && reins_x11_number(x11, sign, "_NET_SUPPORTING_WM_CHECK") == sign;
}

static gboolean
is_shown(ReinsX11 *x11, xcb_window_t id)
{
	g_autofree xcb_get_window_attributes_reply_t *attributes =
		REINS_X11_ASK(x11, xcb_get_window_attributes, id);
	return attributes != NULL && attributes->map_state == XCB_MAP_STATE_VIEWABLE &&
	       !attributes->override_redirect;
}

static gboolean
is_gone(ReinsX11 *x11, xcb_window_t id)
{
	return !is_shown(x11, id) && reins_x11_number(x11, id, "WM_STATE") != ICONIC_STATE;
}

static gboolean
is_minimized(ReinsX11 *x11, xcb_window_t id)
{
	return reins_x11_number(x11, id, "WM_STATE") == ICONIC_STATE;
}

static gboolean
is_maximized(ReinsX11 *x11, xcb_window_t id)
{
	return reins_x11_lists(x11, id, "_NET_WM_STATE", "_NET_WM_STATE_MAXIMIZED_VERT");
}

static xcb_window_t
focused_window(ReinsX11 *x11)
{
	if (is_managed(x11))
		return reins_x11_number(x11, x11->root, "_NET_ACTIVE_WINDOW");

	g_autofree xcb_get_input_focus_reply_t *reply =
		reins_x11_reply(x11, xcb_get_input_focus(x11->connection).sequence);
	return reply != NULL ? reply->focus : XCB_NONE;
}

/* A window with a modal dialog hands the focus on to it. */
static gboolean
has_focus(ReinsX11 *x11, xcb_window_t id)
{
	const xcb_window_t focused = focused_window(x11);
	return focused == id ||
	       (reins_x11_number(x11, focused, "WM_TRANSIENT_FOR") == id &&
		reins_x11_lists(x11, focused, "_NET_WM_STATE", "_NET_WM_STATE_MODAL"));
}

static char *
text_property(ReinsX11 *x11, xcb_window_t id, const char *name)
{
	g_autofree xcb_get_property_reply_t *reply = reins_x11_property(x11, id, name);
	if (reply == NULL || reply->format != 8)
		return NULL;
	return reins_x11_text(reply->type, xcb_get_property_value(reply), reply->value_len);
}

static ReinsWindow *
describe(ReinsX11 *x11, xcb_window_t id, xcb_window_t focused)
{
	g_autofree xcb_get_geometry_reply_t *size = REINS_X11_ASK(x11, xcb_get_geometry, id);
	g_autofree xcb_translate_coordinates_reply_t *place =
		REINS_X11_ASK(x11, xcb_translate_coordinates, id, x11->root, 0, 0);
	if (size == NULL || place == NULL)
		return NULL;

	ReinsWindow *window = g_new0(ReinsWindow, 1);
	window->id = id;
	window->pid = (int)reins_x11_number(x11, id, "_NET_WM_PID");
	window->owner = reins_x11_number(x11, id, "WM_TRANSIENT_FOR");
	window->bounds = (ReinsRect){ place->dst_x, place->dst_y, size->width, size->height };
	window->focused = id == focused;
	window->minimized = is_minimized(x11, id);

	window->title = text_property(x11, id, "_NET_WM_NAME");
	if (window->title == NULL)
		window->title = text_property(x11, id, "WM_NAME");
	if (window->title == NULL)
		window->title = g_strdup("");

	g_autofree char *names = text_property(x11, id, "WM_CLASS");
	g_auto(GStrv) halves = g_strsplit(names != NULL ? names : "", "\xC0\x80", 3);
	const gboolean named = g_strv_length(halves) >= 2;
	window->instance = g_strdup(named ? halves[0] : "");
	window->class_name = g_strdup(named ? halves[1] : "");
	return window;
}

/* From the bottom up. With no window manager, these are the root's children that show. */
static GArray *
stacked_ids(ReinsX11 *x11)
{
	GArray *ids = g_array_new(FALSE, FALSE, sizeof(xcb_window_t));

	if (is_managed(x11)) {
		g_autofree xcb_get_property_reply_t *list =
			reins_x11_property(x11, x11->root, "_NET_CLIENT_LIST_STACKING");
		if (list != NULL && list->format == 32)
			g_array_append_vals(ids, xcb_get_property_value(list), list->value_len);
		return ids;
	}

	g_autofree xcb_query_tree_reply_t *tree = REINS_X11_ASK(x11, xcb_query_tree, x11->root);
	for (int i = 0; tree != NULL && i < tree->children_len; i++) {
		if (is_shown(x11, xcb_query_tree_children(tree)[i]))
			g_array_append_val(ids, xcb_query_tree_children(tree)[i]);
	}
	return ids;
}

GPtrArray *
reins_windows_list(ReinsDesktop *desktop, GError **error)
{
	ReinsX11 *x11 = desktop->x11;
	g_autoptr(GArray) ids = stacked_ids(x11);
	g_autoptr(GPtrArray) windows =
		g_ptr_array_new_with_free_func((GDestroyNotify)reins_window_free);
	const xcb_window_t focused = focused_window(x11);

	for (guint i = ids->len; i-- > 0;) {
		ReinsWindow *window = describe(x11, g_array_index(ids, xcb_window_t, i), focused);
		if (window != NULL)
			g_ptr_array_add(windows, window);
	}
	return reins_x11_sync(x11, error) ? g_steal_pointer(&windows) : NULL;
}

static gboolean
check_open(ReinsX11 *x11, xcb_window_t id, GError **error)
{
	if (!is_gone(x11, id))
		return TRUE;
	if (reins_x11_sync(x11, error))
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "the window has been closed");
	return FALSE;
}

GPtrArray *
reins_windows_now(ReinsComputer *computer, GCancellable *cancellable, GError **error)
{
	g_autoptr(ReinsDesktop) desktop = reins_desktop_hold(computer, cancellable, error);
	return desktop != NULL ? reins_windows_list(desktop, error) : NULL;
}

const ReinsWindow *
reins_window_at(const GPtrArray *windows, ReinsPoint point)
{
	for (guint i = 0; i < windows->len; i++) {
		const ReinsWindow *window = windows->pdata[i];
		if (!window->minimized && reins_rect_holds(window->bounds, point))
			return window;
	}
	return NULL;
}

ReinsWindow *
reins_window_get(ReinsDesktop *desktop, guint32 id, GError **error)
{
	g_autoptr(ReinsWindow) window = describe(desktop->x11, id, focused_window(desktop->x11));
	return check_open(desktop->x11, window != NULL ? id : XCB_NONE, error)
		       ? g_steal_pointer(&window)
		       : NULL;
}

ReinsWindow *
reins_window_focused_as(ReinsDesktop *desktop, const char *role)
{
	const xcb_window_t id = focused_window(desktop->x11);
	g_autofree char *own_role = text_property(desktop->x11, id, "WM_WINDOW_ROLE");

	return g_strcmp0(own_role, role) == 0 ? describe(desktop->x11, id, id) : NULL;
}

static xcb_client_message_event_t
message(ReinsX11 *x11, xcb_window_t id, const char *type, guint32 first, guint32 second,
	guint32 third)
{
	return (xcb_client_message_event_t){
		.response_type = XCB_CLIENT_MESSAGE,
		.format = 32,
		.window = id,
		.type = reins_x11_atom(x11, type),
		.data.data32 = { first, second, third },
	};
}

static void
tell_manager(ReinsX11 *x11, xcb_client_message_event_t event)
{
	reins_x11_send(x11, x11->root, TO_THE_MANAGER, &event, sizeof event);
}

static void
tell_window(ReinsX11 *x11, xcb_window_t id, const char *protocol)
{
	const xcb_client_message_event_t event = message(
		x11, id, "WM_PROTOCOLS", reins_x11_atom(x11, protocol), XCB_CURRENT_TIME, id);
	reins_x11_send(x11, id, 0, &event, sizeof event);
}

static gboolean
await_window(ReinsDesktop *desktop, xcb_window_t id, WindowTest test, double seconds)
{
	const gint64 deadline = reins_deadline(seconds);

	while (!test(desktop->x11, id)) {
		if (desktop->x11->failure != NULL || g_get_monotonic_time() > deadline ||
		    is_gone(desktop->x11, id))
			return FALSE;
		reins_x11_pause(desktop->x11, LOOK_SECONDS);
		desktop->last_input = g_get_monotonic_time();
	}
	return TRUE;
}

static gboolean
await_change(ReinsDesktop *desktop, xcb_window_t id, WindowTest test, const char *verb,
	     GError **error)
{
	if (await_window(desktop, id, test, CHANGE_SECONDS))
		return TRUE;
	if (check_open(desktop->x11, id, error))
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "no window manager would %s the window", verb);
	return FALSE;
}

void
reins_window_raise(ReinsDesktop *desktop, guint32 id)
{
	xcb_configure_window(desktop->x11->connection, id, XCB_CONFIG_WINDOW_STACK_MODE,
			     (const guint32[]){ XCB_STACK_MODE_ABOVE });
}

gboolean
reins_window_focus(ReinsDesktop *desktop, guint32 id, GError **error)
{
	ReinsX11 *x11 = desktop->x11;

	if (is_managed(x11)) {
		tell_manager(x11, message(x11, id, "_NET_ACTIVE_WINDOW", ON_THE_USERS_BEHALF,
					  XCB_CURRENT_TIME, 0));
		reins_desktop_await_manager(desktop);
	} else {
		reins_window_raise(desktop, id);
		xcb_set_input_focus(x11->connection, XCB_INPUT_FOCUS_POINTER_ROOT, id,
				    XCB_CURRENT_TIME);
	}
	return await_change(desktop, id, has_focus, "focus", error);
}

gboolean
reins_window_minimize(ReinsDesktop *desktop, guint32 id, GError **error)
{
	tell_manager(desktop->x11,
		     message(desktop->x11, id, "WM_CHANGE_STATE", ICONIC_STATE, 0, 0));
	return await_change(desktop, id, is_minimized, "minimize", error);
}

gboolean
reins_window_maximize(ReinsDesktop *desktop, guint32 id, GError **error)
{
	ReinsX11 *x11 = desktop->x11;

	if (!reins_window_focus(desktop, id, error))
		return FALSE;
	tell_manager(x11, message(x11, id, "_NET_WM_STATE", ADD_STATE,
				  reins_x11_atom(x11, "_NET_WM_STATE_MAXIMIZED_VERT"),
				  reins_x11_atom(x11, "_NET_WM_STATE_MAXIMIZED_HORZ")));
	reins_desktop_await_manager(desktop);
	return await_change(desktop, id, is_maximized, "maximize", error);
}

gboolean
reins_window_close(ReinsDesktop *desktop, guint32 id, GError **error)
{
	ReinsX11 *x11 = desktop->x11;

	if (!check_open(x11, id, error))
		return FALSE;
	if (is_managed(x11))
		tell_manager(x11, message(x11, id, "_NET_CLOSE_WINDOW", XCB_CURRENT_TIME,
					  ON_THE_USERS_BEHALF, 0));
	else
		tell_window(x11, id, "WM_DELETE_WINDOW");
	await_window(desktop, id, is_gone, CLOSE_SECONDS);
	reins_desktop_await_manager(desktop);
	return reins_x11_sync(x11, error);
}

/* The manager takes its events in order, so any request that it must answer will do. */
void
reins_desktop_await_manager(ReinsDesktop *desktop)
{
	ReinsX11 *x11 = desktop->x11;

	if (!is_managed(x11) ||
	    !reins_x11_lists(x11, x11->root, "_NET_SUPPORTED", "_NET_REQUEST_FRAME_EXTENTS"))
		return;
	tell_manager(x11, message(x11, x11->own_window, "_NET_REQUEST_FRAME_EXTENTS", 0, 0, 0));
	free(reins_x11_event(x11, XCB_PROPERTY_NOTIFY, reins_deadline(1)));
}

static void
watch_root(ReinsX11 *x11, guint32 mask)
{
	xcb_change_window_attributes(x11->connection, x11->root, XCB_CW_EVENT_MASK, &mask);
}

gboolean
reins_desktop_ping(ReinsDesktop *desktop, double seconds)
{
	ReinsX11 *x11 = desktop->x11;
	const xcb_window_t id = focused_window(x11);
	const gint64 deadline = reins_deadline(seconds);
	gboolean answered = FALSE;

	if (!reins_x11_lists(x11, id, "WM_PROTOCOLS", "_NET_WM_PING"))
		return FALSE;
	/* GTK answers to those who watch for the one, and Qt for the other. */
	watch_root(x11, XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY | XCB_EVENT_MASK_STRUCTURE_NOTIFY);
	tell_window(x11, id, "_NET_WM_PING");
	while (!answered && x11->failure == NULL && g_get_monotonic_time() < deadline &&
	       is_shown(x11, id)) {
		g_autofree xcb_client_message_event_t *event =
			reins_x11_event(x11, XCB_CLIENT_MESSAGE, reins_deadline(0.02));
		answered = event != NULL &&
			   event->data.data32[0] == reins_x11_atom(x11, "_NET_WM_PING");
	}
	watch_root(x11, XCB_EVENT_MASK_NO_EVENT);
	return answered;
}

gboolean
reins_desktop_await_application(ReinsDesktop *desktop, GError **error)
{
	reins_desktop_ping(desktop, CHANGE_SECONDS);
	return reins_x11_sync(desktop->x11, error);
}
