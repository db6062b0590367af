/* machine's mouse, keyboard and clipboard. */
#include "computer/vocabulary/input.h"

#include <math.h>

#include "base/error.h"
#include "computer/desktop/clipboard.h"
#include "computer/desktop/keyboard.h"
#include "computer/vocabulary/sight.h"
#include "computer/vocabulary/vocabulary.h"
#include "computer/waiting.h"

static ReinsDesktop *
hold_desktop(ReinsCall *call, GError **error)
{
	return reins_desktop_hold(call->computer, call->cancellable, error);
}

static int
pixels(const ReinsCall *call, const char *name)
{
	return (int)round(CLAMP(reins_call_number(call, name, 0), -1e9, 1e9));
}

static gboolean
find_target(ReinsCall *call, ReinsPoint *point, GError **error)
{
	const char *concept = reins_call_string(call, "concept", NULL);

	if (concept != NULL && reins_json_member(call->arguments, "x") == NULL)
		return reins_ground(call, concept, point, error);
	if (reins_json_member(call->arguments, "x") == NULL ||
	    reins_json_member(call->arguments, "y") == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "x and y are required, as numbers");
		return FALSE;
	}
	*point = (ReinsPoint){ pixels(call, "x"), pixels(call, "y") };
	return TRUE;
}

ReinsGesture
reins_call_click(const ReinsCall *call)
{
	const char *kind = reins_call_string(call, "clickType", "");

	return (ReinsGesture){
		.button = reins_button_named(kind),
		.clicks = g_str_equal(kind, "doubleClick") ? 2 : 1,
		/* What Command does to a click elsewhere, Control does here. */
		.modifiers = reins_call_flag(call, "withCommand") ? REINS_MODIFIER_CONTROL : 0,
	};
}

static cJSON *
machine_click(ReinsCall *call, GError **error)
{
	const ReinsGesture gesture = reins_call_click(call);
	ReinsPoint point;
	g_autoptr(ReinsDesktop) desktop =
		find_target(call, &point, error) ? hold_desktop(call, error) : NULL;

	if (desktop != NULL)
		reins_pointer_perform(desktop, point, &gesture, error);
	return NULL;
}

static cJSON *
machine_move(ReinsCall *call, GError **error)
{
	ReinsPoint point;
	g_autoptr(ReinsDesktop) desktop =
		find_target(call, &point, error) ? hold_desktop(call, error) : NULL;
	if (desktop != NULL)
		reins_pointer_move(desktop, point, error);
	return NULL;
}

static cJSON *
machine_drag(ReinsCall *call, GError **error)
{
	const ReinsPoint from = { pixels(call, "fromX"), pixels(call, "fromY") };
	const ReinsPoint to = { pixels(call, "toX"), pixels(call, "toY") };

	g_autoptr(ReinsDesktop) desktop = hold_desktop(call, error);
	if (desktop != NULL)
		reins_pointer_drag(desktop, from, to, 0, error);
	return NULL;
}

static cJSON *
machine_scroll(ReinsCall *call, GError **error)
{
	const ReinsPoint step = reins_point_towards(reins_call_string(call, "direction", ""),
						    pixels(call, "distance"));

	g_autoptr(ReinsDesktop) desktop = hold_desktop(call, error);
	if (desktop != NULL)
		reins_pointer_scroll(desktop, step.x, step.y, error);
	return NULL;
}

static cJSON *
machine_type(ReinsCall *call, GError **error)
{
	g_autofree char *text = g_strconcat(reins_call_string(call, "text", ""),
					    reins_call_flag(call, "withReturn") ? "\r" : "", NULL);

	g_autoptr(ReinsDesktop) desktop = hold_desktop(call, error);
	if (desktop != NULL)
		reins_keyboard_type(desktop, text, error);
	return NULL;
}

ReinsModifiers
reins_call_modifiers(const ReinsCall *call)
{
	static const struct {
		const char *name;
		ReinsModifiers modifier;
	} fields[] = {
		{ "ctrl", REINS_MODIFIER_CONTROL }, { "shift", REINS_MODIFIER_SHIFT },
		{ "alt", REINS_MODIFIER_ALT },      { "option", REINS_MODIFIER_ALT },
		{ "cmd", REINS_MODIFIER_SUPER },
	};
	ReinsModifiers modifiers = 0;

	for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
		if (reins_call_flag(call, fields[i].name))
			modifiers |= fields[i].modifier;
	}
	return modifiers;
}

static gboolean
press(ReinsCall *call, GError **error)
{
	const ReinsModifiers modifiers = reins_call_modifiers(call);
	ReinsKey key;

	if (!reins_key_parse(reins_call_string(call, "key", ""), &key, error))
		return FALSE;
	g_autoptr(ReinsDesktop) desktop = hold_desktop(call, error);
	return desktop != NULL && reins_keyboard_press(desktop, &key, modifiers, error);
}

static cJSON *
machine_press(ReinsCall *call, GError **error)
{
	if (press(call, error))
		reins_sleep(reins_call_number(call, "waitTime", 0), call->cancellable, error);
	return NULL;
}

static cJSON *
machine_copy(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsDesktop) desktop = hold_desktop(call, error);
	if (desktop != NULL)
		reins_clipboard_set_text(desktop, reins_call_string(call, "text", ""), error);
	return NULL;
}

static cJSON *
machine_paste(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsDesktop) desktop = hold_desktop(call, error);
	g_autofree char *text = desktop != NULL ? reins_clipboard_text(desktop, error) : NULL;
	return text != NULL ? cJSON_CreateString(text) : NULL;
}

const ReinsCallBinding reins_input_bindings[] = {
	{ "machine.click", machine_click },
	{ "machine.move", machine_move },
	{ "machine.drag", machine_drag },
	{ "machine.scroll", machine_scroll },
	{ "machine.type", machine_type },
	{ "machine.press", machine_press },
	{ "machine.shortCut", machine_press },
	{ "machine.copyToClipboard", machine_copy },
	{ "machine.getFromClipboard", machine_paste },
	{ "CopyToClipboard", machine_copy },
	{ "GetFromClipboard", machine_paste },
	{ 0 },
};
