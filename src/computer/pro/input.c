/* The calls that open things, and work the keyboard and the mouse. */
#include "computer/vocabulary/input.h"

#include "base/error.h"
#include "computer/pro/bindings.h"
#include "computer/pro/finding.h"
#include "computer/pro/steps.h"
#include "computer/vocabulary/app.h"
#include "computer/vocabulary/sight.h"
#include "computer/waiting.h"

#define FARTHEST_SCROLL 1e9

/* The waits that a call asks for after it is @done. */
static cJSON *
linger(ReinsCall *call, gboolean done, GError **error)
{
	if (done &&
	    (!reins_call_flag(call, "waitForLoadComplete") || reins_step_finish(call, TRUE, error)))
		reins_sleep(reins_call_number(call, "waitTime", 0), call->cancellable, error);
	return NULL;
}

static cJSON *
pro_open(ReinsCall *call, GError **error)
{
	const char *app = reins_pro_word(call, "app"), *url = reins_pro_word(call, "url");

	if (app == NULL && url == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "app or url is required");
		return NULL;
	}
	return linger(call,
		      reins_step_open(call, app, url, reins_call_flag(call, "waitForLoadComplete"),
				      error),
		      error);
}

static cJSON *
pro_type(ReinsCall *call, GError **error)
{
	const char *text = reins_call_string(call, "text", "");
	return linger(call, reins_step_type(call, text, reins_call_flag(call, "withReturn"), error),
		      error);
}

static cJSON *
pro_shortcut(ReinsCall *call, GError **error)
{
	const char *key = reins_call_string(call, "key", "");
	return linger(call, reins_step_press(call, key, reins_call_modifiers(call), error), error);
}

/* The call's "element", or else what its argument @name describes. */
static ReinsUiElement
find_target(ReinsCall *call, const char *name, GError **error)
{
	const ReinsUiElement *given = reins_call_handle_argument(call, "element");
	const char *prior = reins_pro_word(call, "prior");
	const ReinsQuery query = {
		.target.description = reins_pro_word(call, name),
		.threshold = REINS_MATCH_THRESHOLD,
		.relations = reins_call_string(call, "spatialRelation", ""),
		.anchor.description = reins_pro_word(call, "anchorConcept"),
		.prior = g_strcmp0(prior, "none") != 0 ? prior : NULL,
		.only_visible = !reins_call_flag(call, "includeInvisible"),
	};

	if (given != NULL)
		return reins_ui_element_of(given->scene, given->element);
	if (query.target.description != NULL)
		return reins_pro_find(call, &query, NULL, error);
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s or element is required", name);
	return (ReinsUiElement){ 0 };
}

static gboolean
point(ReinsCall *call, const char *name, const ReinsGesture *gesture, GError **error)
{
	ReinsPoint seen;

	if (reins_pro_word(call, "mode") != NULL && reins_pro_word(call, name) != NULL)
		return reins_ground(call, reins_pro_word(call, name), &seen, error) &&
		       reins_step_point(call, seen, gesture, error);

	g_auto(ReinsUiElement) target = find_target(call, name, error);
	return target.scene != NULL && reins_ui_element_point(call, &target, gesture, error) &&
	       reins_step_finish(call, FALSE, error);
}

static cJSON *
pro_click(ReinsCall *call, GError **error)
{
	const char *position = reins_call_string(call, "position", "");
	ReinsGesture gesture = reins_call_click(call);

	gesture.side.x = g_str_has_suffix(position, "right") - g_str_has_suffix(position, "left");
	gesture.side.y = g_str_has_prefix(position, "bottom") - g_str_has_prefix(position, "top");
	return linger(call, point(call, "at", &gesture, error), error);
}

static cJSON *
pro_move(ReinsCall *call, GError **error)
{
	return linger(call, point(call, "to", REINS_CLICKS(0), error), error);
}

/* Scrolling to it would move what is under the pointer, so it has to be in view. */
static ReinsUiElement
find_destination(ReinsCall *call, GError **error)
{
	const char *app = reins_pro_word(call, "destinationApp");
	if (app != NULL && !reins_step_open(call, app, NULL, FALSE, error))
		return (ReinsUiElement){ 0 };

	g_auto(ReinsUiElement) found = find_target(call, "to", error);
	if (found.scene == NULL)
		return (ReinsUiElement){ 0 };

	ReinsUiElement now = reins_ui_element_in_context(call, &found, error);
	if (now.scene != NULL && now.element->states & REINS_STATE_OFFSCREEN) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "the destination is out of view");
		reins_ui_element_clear(&now);
	}
	return now;
}

static gboolean
drag(ReinsCall *call, guint32 source, const ReinsUiElement *destination, GError **error)
{
	const ReinsScene *scene = destination->scene;
	const ReinsRect bounds = destination->element->bounds;
	const ReinsRect view = scene->tab != NULL ? reins_tree_begin(scene->tree)->bounds : bounds;
	g_autoptr(ReinsDesktop) desktop =
		reins_app_raise(REINS_APP(call, GUINT_TO_POINTER(source)), error)
			? reins_desktop_hold(call->computer, call->cancellable, error)
			: NULL;

	return desktop != NULL &&
	       reins_pointer_drag(desktop, reins_pointer_position(desktop),
				  reins_rect_centre(reins_rect_intersect(bounds, view)),
				  scene->window != source ? scene->window : 0, error);
}

static cJSON *
pro_drag(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsWindow) source = reins_frontmost_window(call, error);
	if (source == NULL)
		return NULL;

	g_auto(ReinsUiElement) destination = find_destination(call, error);
	if (destination.scene != NULL && drag(call, source->id, &destination, error) &&
	    reins_app_raise(REINS_APP(call, GUINT_TO_POINTER(destination.scene->window)), error))
		reins_step_finish(call, FALSE, error);
	return NULL;
}

static cJSON *
pro_scroll(ReinsCall *call, GError **error)
{
	const int distance = (int)MIN(reins_call_number(call, "distance", 0), FARTHEST_SCROLL);

	reins_step_scroll(call,
			  reins_point_towards(reins_call_string(call, "direction", ""), distance),
			  error);
	return NULL;
}

const ReinsCallBinding reins_pro_input_bindings[] = {
	{ "Open", pro_open },         { "Type", pro_type },
	{ "Shortcut", pro_shortcut }, { "Click", pro_click },
	{ "Move", pro_move },         { "Drag", pro_drag },
	{ "Scroll", pro_scroll },     { 0 },
};
