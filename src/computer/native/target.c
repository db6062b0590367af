#include "computer/native/target.h"

#include <string.h>

#include "base/error.h"
#include "computer/desktop/pointer.h"
#include "computer/waiting.h"

#define MOST_ANCESTORS 100
#define MOST_TURNS 400
#define LOOK_SECONDS 0.02
#define LOOKS_WITHOUT_PROGRESS 15
#define EDGE_PIXELS 3
#define GONE "is gone or has changed: take a new snapshot"

gboolean
reins_app_target_fail(const ReinsAppTarget *target, const char *reason, GError **error)
{
	if (reins_bus_check(target->bus, error))
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "the element %s %s",
			    target->ref, reason);
	return FALSE;
}

gboolean
reins_app_target_refresh(ReinsAppTarget *target, GError **error)
{
	return reins_accessible_find(target->bus, target->key, &target->node) ||
	       reins_app_target_fail(target, GONE, error);
}

static ReinsRect
moved(ReinsRect rect, ReinsPoint by)
{
	return (ReinsRect){ rect.x + by.x, rect.y + by.y, rect.width, rect.height };
}

static const ReinsAppFrame *
find_frame(const GArray *frames, ReinsObject object)
{
	for (guint i = 0; i < frames->len; i++) {
		const ReinsAppFrame *frame = &g_array_index(frames, ReinsAppFrame, i);
		if (g_strcmp0(frame->node.object.path, object.path) == 0)
			return frame;
	}
	return NULL;
}

/* Climbs to its frame or its menu, noting what clips it on the way. FALSE if it is in neither. */
static gboolean
survey(ReinsAppTarget *target, const GArray *frames)
{
	ReinsObject object = target->node.object;
	ReinsRect view = { G_MININT16, G_MININT16, G_MAXUINT16, G_MAXUINT16 };
	const ReinsAppFrame *frame = find_frame(frames, object);
	gboolean in_menu = FALSE, in_list = FALSE;

	for (int i = 0; i < MOST_ANCESTORS && frame == NULL && object.path != NULL; i++) {
		object = reins_bus_object(
			reins_bus_property(target->bus, object, "Accessible.Parent", "(so)"));
		const ReinsAccessible ancestor = reins_accessible_fetch(target->bus, object);
		/* A combo box's own field and button are inside it, and its choices are not. */
		in_menu = reins_accessible_pops_up(&ancestor) &&
			  (reins_accessible_role(&ancestor) != ATSPI_ROLE_COMBO_BOX || in_list);
		in_list |= reins_accessible_lists(&ancestor);
		if (in_menu)
			break;
		if (reins_accessible_clips(&ancestor))
			view = reins_rect_intersect(view, reins_accessible_bounds(&ancestor));
		frame = find_frame(frames, object);
	}
	if (frame != NULL && frame->window != NULL) {
		target->window = frame->window->id;
		target->offset = frame->offset;
		view = reins_rect_intersect(moved(view, frame->offset), frame->window->bounds);
	}
	target->view = view;
	return in_menu || frame != NULL;
}

static GArray *
list_frames(const ReinsAppTarget *target, GPtrArray **windows, GError **error)
{
	const ReinsApp *app = target->app;
	g_autoptr(ReinsWindow) window = reins_app_window(app, error);

	*windows =
		window != NULL ? reins_windows_now(app->computer, app->cancellable, error) : NULL;
	return *windows != NULL ? reins_app_frames_list(target->bus, window->pid, *windows) : NULL;
}

static gboolean
come_to_front(const ReinsAppTarget *target, const GArray *frames, GError **error)
{
	for (guint i = 0; target->window != 0 && i < frames->len; i++) {
		const ReinsAppFrame *frame = &g_array_index(frames, ReinsAppFrame, i);
		if (frame->window == NULL)
			continue;
		if (frame->window->id == target->window && frame->window->focused)
			return TRUE;
		if (frame->window->owner == target->window &&
		    reins_accessible_has(&frame->node, ATSPI_STATE_MODAL))
			return reins_app_target_fail(
				target, "is behind a dialog: deal with that first", error);
	}
	if (target->window == 0)
		return TRUE;

	g_autoptr(ReinsDesktop) desktop =
		reins_desktop_hold(target->app->computer, target->app->cancellable, error);
	return desktop != NULL && reins_window_focus(desktop, target->window, error);
}

gboolean
reins_app_target_find(ReinsAppTarget *target, const ReinsApp *app, const char *ref, GError **error)
{
	target->app = app;
	target->ref = ref;
	target->key = reins_refs_resolve(reins_app_refs(app), ref, error);
	target->bus =
		target->key != NULL ? reins_bus_open(app->computer, app->cancellable, error) : NULL;

	g_autoptr(GPtrArray) windows = NULL;
	g_autoptr(GArray) frames =
		target->bus != NULL ? list_frames(target, &windows, error) : NULL;
	if (frames == NULL || !reins_app_target_refresh(target, error))
		return FALSE;
	if (!survey(target, frames))
		return reins_app_target_fail(target, GONE, error);
	return come_to_front(target, frames, error) && reins_app_target_refresh(target, error);
}

void
reins_app_target_clear(ReinsAppTarget *target)
{
	g_clear_pointer(&target->bus, reins_bus_close);
	g_free(target->key);
}

static ReinsRect
bounds_of(const ReinsAppTarget *target)
{
	return moved(reins_accessible_bounds(&target->node), target->offset);
}

/* How far the span from @start is from showing well between @view_start and its end. */
static int
shortfall(int start, int length, int view_start, int view_length)
{
	const int shown = MIN(start + length, view_start + view_length) - MAX(start, view_start);

	if (shown * 2 >= MIN(length, view_length))
		return 0;
	return (start + length / 2) - (view_start + view_length / 2);
}

static ReinsPoint
distance_to_view(const ReinsAppTarget *target)
{
	const ReinsRect own = bounds_of(target), view = target->view;

	return (ReinsPoint){ shortfall(own.x, own.width, view.x, view.width),
			     shortfall(own.y, own.height, view.y, view.height) };
}

static gboolean
is_in_view(const ReinsAppTarget *target)
{
	const ReinsPoint distance = distance_to_view(target);
	return bounds_of(target).width > 0 && distance.x == 0 && distance.y == 0;
}

/* At the edge, where no slider or spin button takes the wheel for itself. */
static gboolean
turn_wheel(const ReinsAppTarget *target, GError **error)
{
	const ReinsPoint distance = distance_to_view(target);
	const ReinsPoint edge = { target->view.x + EDGE_PIXELS, reins_rect_centre(target->view).y };
	g_autoptr(ReinsDesktop) desktop =
		reins_desktop_hold(target->app->computer, target->app->cancellable, error);

	return desktop != NULL && reins_pointer_move(desktop, edge, error) &&
	       reins_pointer_scroll(desktop, distance.y == 0 ? distance.x / 2 : 0, distance.y / 2,
				    error);
}

/* Few toolkits do as ScrollTo asks, but all bring a row into view when it gets the focus. */
static void
ask_to_be_shown(const ReinsAppTarget *target)
{
	reins_bus_call(target->bus, target->node.object, "Component.ScrollTo",
		       g_variant_new("(u)", ATSPI_SCROLL_ANYWHERE), "b");
	if (bounds_of(target).width == 0 &&
	    reins_accessible_has(&target->node, ATSPI_STATE_TRANSIENT))
		reins_bus_call(target->bus, target->node.object, "Component.GrabFocus", NULL, "b");
}

gboolean
reins_app_target_reveal(ReinsAppTarget *target, GError **error)
{
	if (is_in_view(target))
		return TRUE;

	ask_to_be_shown(target);
	for (int turn = 0, still = 0; turn < MOST_TURNS && still < LOOKS_WITHOUT_PROGRESS; turn++) {
		const ReinsRect before = bounds_of(target);
		if (!reins_sleep(LOOK_SECONDS, target->app->cancellable, error) ||
		    !reins_app_target_refresh(target, error))
			return FALSE;

		/* Scrolling may be animated, so nothing is judged until it has come to rest. */
		const ReinsRect now = bounds_of(target);
		still = memcmp(&before, &now, sizeof now) == 0 ? still + 1 : 0;
		if (still > 1 && is_in_view(target))
			return TRUE;
		if (still == 2 && now.width > 0 && target->view.height > 0 &&
		    !turn_wheel(target, error))
			return FALSE;
	}
	return reins_app_target_fail(target, "is hidden, and scrolling does not show it", error);
}

static gboolean
check_uncovered(const ReinsAppTarget *target, ReinsPoint point, GError **error)
{
	g_autoptr(GPtrArray) windows = NULL;
	g_autoptr(GArray) frames = list_frames(target, &windows, error);
	if (frames == NULL)
		return FALSE;

	for (guint i = 0; i < frames->len; i++) {
		const ReinsAppFrame *frame = &g_array_index(frames, ReinsAppFrame, i);
		if (frame->window == NULL &&
		    reins_accessible_role(&frame->node) != ATSPI_ROLE_TOOL_TIP &&
		    reins_rect_holds(reins_accessible_bounds(&frame->node), point))
			return reins_app_target_fail(
				target, "is under a menu: press 'escape' first", error);
	}
	const ReinsWindow *top = reins_window_at(windows, point);
	return (top != NULL && top->id == target->window) ||
	       reins_app_target_fail(target, "is under another window", error);
}

gboolean
reins_app_target_aim(ReinsAppTarget *target, ReinsPoint side, ReinsPoint *point, GError **error)
{
	if (target->window == 0 && !reins_accessible_has(&target->node, ATSPI_STATE_SHOWING))
		return reins_app_target_fail(target, "is in a menu that has closed", error);
	if (!reins_app_target_reveal(target, error))
		return FALSE;

	*point = reins_rect_side(reins_rect_intersect(bounds_of(target), target->view), side);
	return target->window == 0 || check_uncovered(target, *point, error);
}
