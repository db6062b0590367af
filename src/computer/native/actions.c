#include "computer/native/actions.h"

#include "computer/desktop/keyboard.h"
#include "computer/native/target.h"
#include "computer/waiting.h"

#define LOOK_SECONDS 0.01
#define FOCUS_LOOKS 30
#define STATE_LOOKS 100

static ReinsDesktop *
hold_desktop(const ReinsApp *app, GError **error)
{
	return reins_desktop_hold(app->computer, app->cancellable, error);
}

static gboolean
find_enabled(ReinsAppTarget *target, const ReinsApp *app, const char *ref, GError **error)
{
	if (!reins_app_target_find(target, app, ref, error))
		return FALSE;
	return !(reins_accessible_describe(&target->node).states & REINS_STATE_DISABLED) ||
	       reins_app_target_fail(target, "is disabled", error);
}

static gboolean
perform(ReinsAppTarget *target, const ReinsGesture *gesture, GError **error)
{
	ReinsPoint point;
	g_autoptr(ReinsDesktop) desktop = reins_app_target_aim(target, gesture->side, &point, error)
						  ? hold_desktop(target->app, error)
						  : NULL;

	return desktop != NULL && reins_pointer_perform(desktop, point, gesture, error) &&
	       reins_desktop_await_application(desktop, error);
}

gboolean
reins_app_point(const ReinsApp *app, const char *ref, const ReinsGesture *gesture, GError **error)
{
	g_auto(ReinsAppTarget) target = { 0 };
	return (gesture->clicks > 0 ? find_enabled : reins_app_target_find)(&target, app, ref,
									    error) &&
	       perform(&target, gesture, error);
}

gboolean
reins_app_reveal(const ReinsApp *app, const char *ref, GError **error)
{
	g_auto(ReinsAppTarget) target = { 0 };
	return reins_app_target_find(&target, app, ref, error) &&
	       reins_app_target_reveal(&target, error);
}

gboolean
reins_app_drag(const ReinsApp *app, const char *from, const char *to, GError **error)
{
	g_auto(ReinsAppTarget) source = { 0 };
	g_auto(ReinsAppTarget) destination = { 0 };
	const ReinsPoint middle = { 0 };
	ReinsPoint start, end;

	if (!reins_app_target_find(&destination, app, to, error) ||
	    !reins_app_target_aim(&destination, middle, &end, error) ||
	    !reins_app_target_find(&source, app, from, error) ||
	    !reins_app_target_aim(&source, middle, &start, error))
		return FALSE;

	const ReinsRect before = reins_accessible_bounds(&destination.node);
	if (!reins_app_target_refresh(&destination, error))
		return FALSE;
	const ReinsRect now = reins_accessible_bounds(&destination.node);
	if (now.x != before.x || now.y != before.y)
		return reins_app_target_fail(&destination,
					     "cannot be seen along with what is dragged", error);

	g_autoptr(ReinsDesktop) desktop = hold_desktop(app, error);
	return desktop != NULL && reins_pointer_drag(desktop, start, end, 0, error) &&
	       reins_desktop_await_application(desktop, error);
}

static gboolean
has_any(const ReinsAppTarget *target, ReinsStates states)
{
	return (reins_accessible_describe(&target->node).states & states) != 0;
}

/* An element that goes away, as a menu's item does when it is chosen, has had its effect. */
static gboolean
comes_to_have(ReinsAppTarget *target, ReinsStates states, int looks)
{
	for (int i = 0; i < looks; i++) {
		if (!reins_app_target_refresh(target, NULL) || has_any(target, states) ||
		    (target->window == 0 &&
		     !reins_accessible_has(&target->node, ATSPI_STATE_SHOWING)))
			return TRUE;
		if (!reins_sleep(LOOK_SECONDS, target->app->cancellable, NULL))
			break;
	}
	return FALSE;
}

gboolean
reins_app_check(const ReinsApp *app, const char *ref, GError **error)
{
	const ReinsStates on = REINS_STATE_CHECKED | REINS_STATE_PRESSED;
	const char *const roles[] = { "checkbox", "radio", "menuitemcheckbox", "menuitemradio",
				      NULL };
	g_auto(ReinsAppTarget) target = { 0 };

	if (!find_enabled(&target, app, ref, error))
		return FALSE;
	if (!g_strv_contains(roles, reins_accessible_describe(&target.node).role) &&
	    reins_accessible_role(&target.node) != ATSPI_ROLE_TOGGLE_BUTTON &&
	    !reins_accessible_has(&target.node, ATSPI_STATE_CHECKABLE))
		return reins_app_target_fail(&target, "is nothing that can be checked", error);
	if (has_any(&target, on))
		return TRUE;
	return perform(&target, REINS_CLICKS(1), error) &&
	       (comes_to_have(&target, on, STATE_LOOKS) ||
		reins_app_target_fail(&target, "stayed unchecked", error));
}

gboolean
reins_app_select(const ReinsApp *app, const char *ref, GError **error)
{
	const char *const roles[] = {
		"tab", "option", "menuitem", "radio", "treeitem", "cell", NULL
	};
	g_auto(ReinsAppTarget) target = { 0 };

	if (!find_enabled(&target, app, ref, error))
		return FALSE;
	if (!g_strv_contains(roles, reins_accessible_describe(&target.node).role) &&
	    !reins_accessible_has(&target.node, ATSPI_STATE_SELECTABLE))
		return reins_app_target_fail(&target, "is nothing that can be selected", error);

	/* In a menu, "selected" only means that the pointer is on it. */
	if (target.window != 0 && has_any(&target, REINS_STATE_SELECTED))
		return reins_app_target_reveal(&target, error);
	return perform(&target, REINS_CLICKS(1), error);
}

static gboolean
takes_text(const ReinsAppTarget *target)
{
	return reins_accessible_has(&target->node, ATSPI_STATE_EDITABLE) ||
	       reins_accessible_role(&target->node) == ATSPI_ROLE_TERMINAL;
}

/* Not every toolkit gives the focus when asked. A click gives it to a field, and does no more. */
static gboolean
focus(ReinsAppTarget *target, GError **error)
{
	if (has_any(target, REINS_STATE_FOCUSED))
		return TRUE;

	GVariant *agreed =
		reins_bus_call(target->bus, target->node.object, "Component.GrabFocus", NULL, "b");
	if (agreed != NULL && g_variant_get_boolean(agreed))
		comes_to_have(target, REINS_STATE_FOCUSED, FOCUS_LOOKS);
	if (!has_any(target, REINS_STATE_FOCUSED) && takes_text(target)) {
		if (!perform(target, REINS_CLICKS(1), error))
			return FALSE;
		comes_to_have(target, REINS_STATE_FOCUSED, STATE_LOOKS);
	}
	return has_any(target, REINS_STATE_FOCUSED) ||
	       reins_app_target_fail(target, "does not take the focus", error);
}

gboolean
reins_app_focus(const ReinsApp *app, const char *ref, GError **error)
{
	g_auto(ReinsAppTarget) target = { 0 };
	return find_enabled(&target, app, ref, error) && focus(&target, error);
}

static gboolean
press(const ReinsApp *app, const char *chord, GError **error)
{
	ReinsKey key;
	ReinsModifiers modifiers;
	g_autoptr(ReinsDesktop) desktop =
		reins_chord_parse(chord, &key, &modifiers, error) ? hold_desktop(app, error) : NULL;

	return desktop != NULL && reins_keyboard_press(desktop, &key, modifiers, error) &&
	       reins_desktop_await_application(desktop, error);
}

gboolean
reins_app_press(const ReinsApp *app, const char *chord, GError **error)
{
	return reins_app_raise(app, error) && press(app, chord, error);
}

/* A field selects all its text as it gets the focus, and typing would replace that. */
static gboolean
move_to_end(const ReinsAppTarget *target, GError **error)
{
	if (!reins_accessible_has(&target->node, ATSPI_STATE_EDITABLE))
		return TRUE;
	return press(target->app,
		     reins_accessible_has(&target->node, ATSPI_STATE_MULTI_LINE) ? "Control+End"
										 : "End",
		     error);
}

static gboolean
empty_field(const ReinsAppTarget *target, GError **error)
{
	return reins_bus_call(target->bus, target->node.object, "EditableText.SetTextContents",
			      g_variant_new("(s)", ""), "b") != NULL ||
	       reins_app_target_fail(target, "cannot be cleared", error);
}

gboolean
reins_app_type(const ReinsApp *app, const char *ref, const char *text, gboolean clear,
	       GError **error)
{
	g_auto(ReinsAppTarget) target = { 0 };
	if (!find_enabled(&target, app, ref, error))
		return FALSE;

	if (has_any(&target, REINS_STATE_READONLY))
		return reins_app_target_fail(&target, "is read-only", error);
	/* A space would press it. */
	const ReinsElement element = reins_accessible_describe(&target.node);
	if (reins_element_is_any(&element, "button checkbox radio"))
		return reins_app_target_fail(&target, "takes no text", error);

	const gboolean had_focus = has_any(&target, REINS_STATE_FOCUSED);
	if (!focus(&target, error) || (clear && !empty_field(&target, error)) ||
	    (!had_focus && !move_to_end(&target, error)))
		return FALSE;

	g_autoptr(ReinsDesktop) desktop = hold_desktop(app, error);
	return desktop != NULL && reins_keyboard_type(desktop, text, error) &&
	       reins_desktop_await_application(desktop, error);
}
