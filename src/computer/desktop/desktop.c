#include "computer/desktop/desktop.h"

#include <xcb/xtest.h>

#include "base/error.h"
#include "computer/desktop/internal.h"

static void
disconnect(ReinsDesktop *desktop)
{
	if (desktop->x11 != NULL) {
		reins_x11_begin(desktop->x11, NULL);
		reins_keyboard_give_back(desktop);
	}
	g_clear_pointer(&desktop->clipboard, reins_clipboard_owner_free);
	g_clear_pointer(&desktop->capture, reins_capture_buffer_free);
	g_clear_pointer(&desktop->x11, reins_x11_free);
	g_clear_pointer(&desktop->private, reins_private_desktop_free);
}

static gboolean
connect_existing(ReinsDesktop *desktop, ReinsComputer *computer, GError **error)
{
	desktop->name = reins_computer_options(computer)->display;
	desktop->x11 = reins_x11_open(desktop->name, NULL, error);
	if (desktop->x11 == NULL)
		return FALSE;

	const xcb_query_extension_reply_t *xtest =
		xcb_get_extension_data(desktop->x11->connection, &xcb_test_id);
	if (xtest == NULL || !xtest->present) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "the X display %s cannot be driven: it lacks the XTEST extension",
			    desktop->name);
		g_clear_pointer(&desktop->x11, reins_x11_free);
		return FALSE;
	}
	reins_computer_setenv(computer, "DISPLAY", desktop->name);
	reins_computer_setenv(computer, "XAUTHORITY", g_getenv("XAUTHORITY"));
	reins_computer_setenv(computer, "DBUS_SESSION_BUS_ADDRESS",
			      g_getenv("DBUS_SESSION_BUS_ADDRESS"));
	return TRUE;
}

static gboolean
connect_private(ReinsDesktop *desktop, ReinsComputer *computer, GCancellable *cancellable,
		GError **error)
{
	desktop->private = reins_private_desktop_start(computer, cancellable, error);
	if (desktop->private == NULL)
		return FALSE;

	desktop->name = desktop->private->name;
	desktop->cookie = desktop->private->cookie;
	desktop->x11 = reins_x11_open(desktop->name, desktop->cookie, error);
	if (desktop->x11 == NULL)
		return FALSE;
	reins_private_desktop_paint_background(desktop->x11);
	return reins_x11_sync(desktop->x11, error);
}

static gpointer
desktop_new(ReinsComputer *computer G_GNUC_UNUSED, GCancellable *cancellable G_GNUC_UNUSED,
	    GError **error G_GNUC_UNUSED)
{
	ReinsDesktop *desktop = g_new0(ReinsDesktop, 1);
	g_mutex_init(&desktop->lock);
	return desktop;
}

static void
desktop_free(gpointer data)
{
	ReinsDesktop *desktop = data;
	disconnect(desktop);
	g_mutex_clear(&desktop->lock);
	g_free(desktop);
}

static const ReinsComputerPart part = { desktop_new, desktop_free };

static ReinsDesktop *
hold(ReinsComputer *computer, gboolean report_loss, GCancellable *cancellable, GError **error)
{
	g_autoptr(ReinsDesktop) desktop = reins_computer_part(computer, &part, cancellable, error);
	if (desktop == NULL)
		return NULL;

	g_mutex_lock(&desktop->lock);
	if (g_cancellable_set_error_if_cancelled(cancellable, error))
		return NULL;
	if (desktop->x11 != NULL) {
		reins_x11_begin(desktop->x11, cancellable);
		if (reins_x11_is_connected(desktop->x11))
			return g_steal_pointer(&desktop);
		if (report_loss && !reins_x11_sync(desktop->x11, error))
			return NULL;
	}

	disconnect(desktop);
	if (reins_computer_options(computer)->display != NULL
		    ? !connect_existing(desktop, computer, error)
		    : !connect_private(desktop, computer, cancellable, error))
		return NULL;
	reins_x11_begin(desktop->x11, cancellable);
	return g_steal_pointer(&desktop);
}

ReinsDesktop *
reins_desktop_hold(ReinsComputer *computer, GCancellable *cancellable, GError **error)
{
	return hold(computer, TRUE, cancellable, error);
}

void
reins_desktop_let_go(ReinsDesktop *desktop)
{
	/* A failure on a dead connection has told the caller of the loss. */
	if (desktop->x11 != NULL && desktop->x11->failure != NULL &&
	    !reins_x11_is_connected(desktop->x11))
		disconnect(desktop);
	g_mutex_unlock(&desktop->lock);
}

gboolean
reins_desktop_prepare(ReinsComputer *computer, GCancellable *cancellable, GError **error)
{
	g_autoptr(ReinsDesktop) desktop = hold(computer, FALSE, cancellable, error);
	return desktop != NULL;
}

void
reins_desktop_expect_change(ReinsComputer *computer)
{
	ReinsDesktop *desktop = reins_computer_peek(computer, &part);
	if (desktop == NULL)
		return;

	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&desktop->lock);
	desktop->last_change = g_get_monotonic_time();
}

void
reins_desktop_inject(ReinsDesktop *desktop, guint8 type, guint8 detail, int x, int y)
{
	xcb_test_fake_input(desktop->x11->connection, type, detail, XCB_CURRENT_TIME,
			    desktop->x11->root, x, y, XCB_NONE);
	desktop->last_input = g_get_monotonic_time();
	desktop->just_typed = FALSE;
}
