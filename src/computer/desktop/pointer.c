#include "computer/desktop/pointer.h"

#include <math.h>

#include "base/error.h"
#include "computer/desktop/capture.h"
#include "computer/desktop/internal.h"
#include "computer/desktop/keyboard.h"
#include "computer/desktop/windows.h"

#define DRAG_STEP_PIXELS 20
#define DRAG_STEP_SECONDS 0.008
#define DRAG_REST_SECONDS 0.08
#define LIFTING_STEPS 2 /* after which the application takes the moves for a drag */
#define ANSWER_SECONDS 1
#define NOTCH_PIXELS 120.0
#define MOST_NOTCHES 1000

enum {
	WHEEL_UP = 4,
	WHEEL_DOWN,
	WHEEL_LEFT,
	WHEEL_RIGHT
};

static gboolean
check_on_screen(ReinsDesktop *desktop, ReinsPoint point, GError **error)
{
	const ReinsRect screen = reins_screen_bounds(desktop);

	if (reins_rect_holds(screen, point))
		return TRUE;
	if (reins_x11_sync(desktop->x11, error))
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "(%d, %d) is off the screen, which is %dx%d", point.x, point.y,
			    screen.width, screen.height);
	return FALSE;
}

static void
tap(ReinsDesktop *desktop, int button, int count)
{
	for (int i = 0; i < count; i++) {
		reins_desktop_inject(desktop, XCB_BUTTON_PRESS, button, 0, 0);
		reins_desktop_inject(desktop, XCB_BUTTON_RELEASE, button, 0, 0);
	}
}

gboolean
reins_pointer_move(ReinsDesktop *desktop, ReinsPoint to, GError **error)
{
	if (!check_on_screen(desktop, to, error))
		return FALSE;
	reins_desktop_inject(desktop, XCB_MOTION_NOTIFY, 0, to.x, to.y);
	return reins_x11_sync(desktop->x11, error);
}

ReinsButton
reins_button_named(const char *name)
{
	if (g_strcmp0(name, "right") == 0)
		return REINS_BUTTON_RIGHT;
	return g_strcmp0(name, "middle") == 0 ? REINS_BUTTON_MIDDLE : REINS_BUTTON_LEFT;
}

gboolean
reins_pointer_perform(ReinsDesktop *desktop, ReinsPoint at, const ReinsGesture *gesture,
		      GError **error)
{
	if (!reins_pointer_move(desktop, at, error))
		return FALSE;

	reins_keyboard_hold(desktop, gesture->modifiers, TRUE);
	/* The manager holds each press back in turn, and a later move would take it elsewhere. */
	for (int click = 0; click < gesture->clicks; click++) {
		tap(desktop, gesture->button, 1);
		reins_desktop_await_manager(desktop);
	}
	const gboolean done = reins_x11_sync(desktop->x11, error);
	reins_keyboard_hold(desktop, gesture->modifiers, FALSE);
	return done;
}

static void
rest(ReinsDesktop *desktop)
{
	reins_desktop_ping(desktop, ANSWER_SECONDS);
	reins_x11_pause(desktop->x11, DRAG_REST_SECONDS);
}

gboolean
reins_pointer_drag(ReinsDesktop *desktop, ReinsPoint from, ReinsPoint to, guint32 receiver,
		   GError **error)
{
	if (!check_on_screen(desktop, to, error) || !reins_pointer_move(desktop, from, error))
		return FALSE;

	const int across = to.x - from.x, down = to.y - from.y;
	const int steps = MAX(3, (int)ceil(hypot(across, down) / DRAG_STEP_PIXELS));
	reins_desktop_inject(desktop, XCB_BUTTON_PRESS, REINS_BUTTON_LEFT, 0, 0);
	reins_desktop_await_manager(desktop);
	for (int step = 1; step <= steps && desktop->x11->failure == NULL; step++) {
		reins_x11_pause(desktop->x11, DRAG_STEP_SECONDS);
		reins_desktop_inject(desktop, XCB_MOTION_NOTIFY, 0, from.x + across * step / steps,
				     from.y + down * step / steps);
		if (step == LIFTING_STEPS) {
			rest(desktop);
			if (receiver != 0)
				reins_window_raise(desktop, receiver);
		}
	}
	/* A drag that began late has heard of no move, and drops only where it has been moved to.
	 */
	for (int nudge = 1; nudge >= 0; nudge--) {
		rest(desktop);
		reins_desktop_inject(desktop, XCB_MOTION_NOTIFY, 0,
				     to.x + (across > 0 ? -nudge : nudge), to.y);
	}
	rest(desktop);
	reins_desktop_inject(desktop, XCB_BUTTON_RELEASE, REINS_BUTTON_LEFT, 0, 0);
	return reins_x11_sync(desktop->x11, error);
}

static int
notches(int pixels)
{
	return pixels == 0
		       ? 0
		       : (int)CLAMP(round(fabs((double)pixels) / NOTCH_PIXELS), 1, MOST_NOTCHES);
}

gboolean
reins_pointer_scroll(ReinsDesktop *desktop, int across, int down, GError **error)
{
	tap(desktop, across < 0 ? WHEEL_LEFT : WHEEL_RIGHT, notches(across));
	tap(desktop, down < 0 ? WHEEL_UP : WHEEL_DOWN, notches(down));
	return reins_x11_sync(desktop->x11, error);
}

ReinsPoint
reins_pointer_position(ReinsDesktop *desktop)
{
	g_autofree xcb_query_pointer_reply_t *pointer =
		REINS_X11_ASK(desktop->x11, xcb_query_pointer, desktop->x11->root);
	return pointer != NULL ? (ReinsPoint){ pointer->root_x, pointer->root_y }
			       : (ReinsPoint){ 0 };
}
