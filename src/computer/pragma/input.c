/*
 * The mouse and keyboard of machine and of an App, through Pragma. It delivers input to an app,
 * not to the screen, and the frontmost one may be the very terminal that reins is shown in. So
 * each call names the app: the one under its point, or else that of the latest action.
 */
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "computer/desktop/keys.h"
#include "computer/pragma/pragma.h"
#include "computer/pragma/vocabulary.h"
#include "computer/pragma/windows.h"
#include "computer/vocabulary/input.h"
#include "computer/waiting.h"

#define PIXELS_A_LINE 40

static gboolean
holds(const cJSON *frame, double x, double y)
{
	const double across = x - reins_json_number(frame, "x", 0);
	const double down = y - reins_json_number(frame, "y", 0);

	return across >= 0 && across < reins_json_number(frame, "w", 0) && down >= 0 &&
	       down < reins_json_number(frame, "h", 0);
}

/* Off every window, as on the menu bar, the choice is left to Pragma. */
static cJSON *
choose_app_at(ReinsCall *call, double x, double y, GError **error)
{
	g_autoptr(cJSON) windows = reins_pragma_call(call, "windows", NULL, error);
	const cJSON *window;

	cJSON_ArrayForEach (window, windows) {
		if (!reins_json_is_true(window, "minimized") &&
		    holds(reins_json_member(window, "frame"), x, y))
			return reins_fields_new("app", reins_json_string(window, "appId", NULL));
	}
	return windows != NULL ? cJSON_CreateObject() : NULL;
}

static cJSON *
choose_point(ReinsCall *call, GError **error)
{
	const double x = reins_call_number(call, "x", NAN);
	const double y = reins_call_number(call, "y", NAN);

	if (isnan(x) || isnan(y)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "x and y are required, as a concept cannot be located through Pragma");
		return NULL;
	}
	cJSON *fields = choose_app_at(call, x, y, error);
	cJSON_AddNumberToObject(fields, "x", x);
	cJSON_AddNumberToObject(fields, "y", y);
	return fields;
}

static cJSON *
choose_app(const ReinsCall *call, GError **error)
{
	g_auto(ReinsAim) aim = reins_pragma_aim(call->computer);

	if (call->self != NULL)
		return reins_pragma_app_fields(call);
	if (aim.app == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "Pragma sends input to one app, and none is chosen: click in one, or "
			    "open one, first");
		return NULL;
	}
	return reins_fields_new("app", aim.app);
}

/* Takes @fields, which is NULL if there is an error already. */
static cJSON *
act(ReinsCall *call, const char *op, cJSON *fields, GError **error)
{
	if (fields != NULL)
		reins_pragma_act(call, op, fields, error);
	cJSON_Delete(fields);
	return NULL;
}

static void
add_flag(cJSON *fields, const char *name, const ReinsCall *call, const char *argument)
{
	if (reins_call_flag(call, argument))
		cJSON_AddTrueToObject(fields, name);
}

static void
add_list_of_one(cJSON *fields, const char *name, const char *item)
{
	if (fields != NULL)
		cJSON_AddItemToObject(fields, name, cJSON_CreateStringArray(&item, 1));
}

static cJSON *
machine_click(ReinsCall *call, GError **error)
{
	const char *kind = reins_call_string(call, "clickType", "");
	cJSON *fields = choose_point(call, error);

	if (g_str_equal(kind, "right"))
		cJSON_AddStringToObject(fields, "button", "right");
	if (g_str_equal(kind, "doubleClick"))
		cJSON_AddNumberToObject(fields, "count", 2);
	if (reins_call_flag(call, "withCommand"))
		add_list_of_one(fields, "modifiers", "mod");
	return act(call, "click", fields, error);
}

static cJSON *
machine_move(ReinsCall *call, GError **error)
{
	return act(call, "move", choose_point(call, error), error);
}

static void
add_end(cJSON *fields, const char *name, const ReinsCall *call, const char *x, const char *y)
{
	g_autofree char *point = g_strdup_printf("%.10g,%.10g", reins_call_number(call, x, 0),
						 reins_call_number(call, y, 0));
	cJSON_AddStringToObject(fields, name, point);
}

static cJSON *
machine_drag(ReinsCall *call, GError **error)
{
	cJSON *fields = choose_app_at(call, reins_call_number(call, "fromX", 0),
				      reins_call_number(call, "fromY", 0), error);

	add_end(fields, "from", call, "fromX", "fromY");
	add_end(fields, "to", call, "toX", "toY");
	return act(call, "drag", fields, error);
}

static cJSON *
machine_scroll(ReinsCall *call, GError **error)
{
	g_auto(ReinsAim) aim = reins_pragma_aim(call->computer);
	const double lines = reins_call_number(call, "distance", 0) / PIXELS_A_LINE;
	cJSON *fields = aim.has_point ? reins_fields_new("app", aim.app) : choose_app(call, error);

	cJSON_AddStringToObject(fields, "direction", reins_call_string(call, "direction", ""));
	cJSON_AddNumberToObject(fields, "amount", MAX(round(lines), 1));
	if (aim.has_point) {
		cJSON_AddNumberToObject(fields, "x", aim.x);
		cJSON_AddNumberToObject(fields, "y", aim.y);
	}
	return act(call, "scroll", fields, error);
}

static cJSON *
machine_type(ReinsCall *call, GError **error)
{
	cJSON *fields = choose_app(call, error);

	cJSON_AddStringToObject(fields, "text", reins_call_string(call, "text", ""));
	add_flag(fields, "submit", call, "withReturn");
	return act(call, "type", fields, error);
}

/* Pragma takes a web page's names of keys, but lower-cases a letter. */
static char *
spell_chord(const ReinsKey *key, ReinsModifiers modifiers)
{
	const char *name = key->character == ' '   ? "space"
			   : key->character == '+' ? "plus"
						   : key->dom_key;
	g_autofree char *lower = g_ascii_strdown(name, -1);

	/* As on a desktop here, the capital in Ctrl-S does not mean Shift. */
	if (modifiers == 0 && g_unichar_isupper(key->character))
		modifiers |= REINS_MODIFIER_SHIFT;
	return g_strconcat(modifiers & REINS_MODIFIER_SUPER ? "cmd+" : "",
			   modifiers & REINS_MODIFIER_CONTROL ? "ctrl+" : "",
			   modifiers & REINS_MODIFIER_ALT ? "alt+" : "",
			   modifiers & REINS_MODIFIER_SHIFT ? "shift+" : "", lower, NULL);
}

static cJSON *
press(ReinsCall *call, GError **error)
{
	ReinsModifiers modifiers = 0;
	ReinsKey key;

	if (!reins_chord_parse(reins_call_string(call, "key", ""), &key, &modifiers, error))
		return NULL;
	g_autofree char *chord = spell_chord(&key, modifiers | reins_call_modifiers(call));
	g_autoptr(cJSON) fields = choose_app(call, error);

	add_list_of_one(fields, "chords", chord);
	if (fields != NULL && reins_pragma_act(call, "key", fields, error))
		reins_sleep(reins_call_number(call, "waitTime", 0), call->cancellable, error);
	return NULL;
}

static cJSON *
app_click(ReinsCall *call, GError **error)
{
	cJSON *fields = reins_fields_new("element", reins_call_string(call, "ref", ""));

	if (reins_call_flag(call, "doubleClick"))
		cJSON_AddNumberToObject(fields, "count", 2);
	return act(call, "click", fields, error);
}

static cJSON *
app_type(ReinsCall *call, GError **error)
{
	cJSON *fields = reins_fields_new("element", reins_call_string(call, "ref", ""));

	cJSON_AddStringToObject(fields, "text", reins_call_string(call, "text", ""));
	add_flag(fields, "submit", call, "submit");
	add_flag(fields, "replace", call, "clear");
	return act(call, "type", fields, error);
}

const ReinsCallBinding reins_pragma_input_bindings[] = {
	{ "machine.click", machine_click },
	{ "machine.move", machine_move },
	{ "machine.drag", machine_drag },
	{ "machine.scroll", machine_scroll },
	{ "machine.type", machine_type },
	{ "machine.press", press },
	{ "machine.shortCut", press },
	{ "App.click", app_click },
	{ "App.type", app_type },
	{ "App.press", press },
	{ 0 },
};
