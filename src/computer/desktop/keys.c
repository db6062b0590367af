#include "computer/desktop/keys.h"

#include <string.h>
#include <xkbcommon/xkbcommon.h>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

typedef struct {
	const char *names;
	guint32 keysym;
	const char *dom_key;
	const char *dom_code; /* NULL if it is the same */
	int virtual_key;
	gunichar character;
} NamedKey;

static const NamedKey named_keys[] = {
	{ "enter return", XKB_KEY_Return, "Enter", NULL, 13, '\r' },
	{ "escape", XKB_KEY_Escape, "Escape", NULL, 27, 0 },
	{ "tab", XKB_KEY_Tab, "Tab", NULL, 9, 0 },
	{ "space", XKB_KEY_space, " ", "Space", 32, ' ' },
	{ "backspace", XKB_KEY_BackSpace, "Backspace", NULL, 8, 0 },
	{ "delete", XKB_KEY_Delete, "Delete", NULL, 46, 0 },
	{ "insert", XKB_KEY_Insert, "Insert", NULL, 45, 0 },
	{ "home", XKB_KEY_Home, "Home", NULL, 36, 0 },
	{ "end", XKB_KEY_End, "End", NULL, 35, 0 },
	{ "pageup", XKB_KEY_Page_Up, "PageUp", NULL, 33, 0 },
	{ "pagedown", XKB_KEY_Page_Down, "PageDown", NULL, 34, 0 },
	{ "printscreen", XKB_KEY_Print, "PrintScreen", NULL, 44, 0 },
	{ "left leftarrow arrowleft", XKB_KEY_Left, "ArrowLeft", NULL, 37, 0 },
	{ "up uparrow arrowup", XKB_KEY_Up, "ArrowUp", NULL, 38, 0 },
	{ "right rightarrow arrowright", XKB_KEY_Right, "ArrowRight", NULL, 39, 0 },
	{ "down downarrow arrowdown", XKB_KEY_Down, "ArrowDown", NULL, 40, 0 },
	{ "shift lshift", XKB_KEY_Shift_L, "Shift", "ShiftLeft", 16, 0 },
	{ "rshift", XKB_KEY_Shift_R, "Shift", "ShiftRight", 16, 0 },
	{ "control lcontrol", XKB_KEY_Control_L, "Control", "ControlLeft", 17, 0 },
	{ "rcontrol", XKB_KEY_Control_R, "Control", "ControlRight", 17, 0 },
	{ "alt option lmenu", XKB_KEY_Alt_L, "Alt", "AltLeft", 18, 0 },
	{ "meta lwin", XKB_KEY_Super_L, "Meta", "MetaLeft", 91, 0 },
	{ "rwin", XKB_KEY_Super_R, "Meta", "MetaRight", 92, 0 },
	{ "apps contextmenu", XKB_KEY_Menu, "ContextMenu", NULL, 93, 0 },
	{ "capslock", XKB_KEY_Caps_Lock, "CapsLock", NULL, 20, 0 },
	{ "numlock", XKB_KEY_Num_Lock, "NumLock", NULL, 144, 0 },
	{ "scrolllock", XKB_KEY_Scroll_Lock, "ScrollLock", NULL, 145, 0 },
	{ "pause", XKB_KEY_Pause, "Pause", NULL, 19, 0 },
	{ "numpadenter", XKB_KEY_KP_Enter, "Enter", "NumpadEnter", 13, '\r' },
	{ "multiply", XKB_KEY_KP_Multiply, "*", "NumpadMultiply", 106, '*' },
	{ "add", XKB_KEY_KP_Add, "+", "NumpadAdd", 107, '+' },
	{ "subtract", XKB_KEY_KP_Subtract, "-", "NumpadSubtract", 109, '-' },
	{ "decimal", XKB_KEY_KP_Decimal, ".", "NumpadDecimal", 110, '.' },
	{ "divide", XKB_KEY_KP_Divide, "/", "NumpadDivide", 111, '/' },
	{ "volumemute", XKB_KEY_XF86AudioMute, "AudioVolumeMute", NULL, 173, 0 },
	{ "volumedown", XKB_KEY_XF86AudioLowerVolume, "AudioVolumeDown", NULL, 174, 0 },
	{ "volumeup", XKB_KEY_XF86AudioRaiseVolume, "AudioVolumeUp", NULL, 175, 0 },
	{ "medianexttrack", XKB_KEY_XF86AudioNext, "MediaTrackNext", NULL, 176, 0 },
	{ "mediaprevtrack", XKB_KEY_XF86AudioPrev, "MediaTrackPrevious", NULL, 177, 0 },
	{ "mediastop", XKB_KEY_XF86AudioStop, "MediaStop", NULL, 178, 0 },
	{ "mediaplaypause", XKB_KEY_XF86AudioPlay, "MediaPlayPause", NULL, 179, 0 },
	{ "oemplus", XKB_KEY_equal, "=", "Equal", 187, '=' },
	{ "oemcomma", XKB_KEY_comma, ",", "Comma", 188, ',' },
	{ "oemminus", XKB_KEY_minus, "-", "Minus", 189, '-' },
	{ "oemperiod", XKB_KEY_period, ".", "Period", 190, '.' },
};

/* The rest of a US keyboard: each key's character, then its character with Shift. */
static const struct {
	const char *characters;
	const char *dom_code;
	int virtual_key;
} symbol_keys[] = {
	{ "0)", "Digit0", '0' },     { "1!", "Digit1", '1' },       { "2@", "Digit2", '2' },
	{ "3#", "Digit3", '3' },     { "4$", "Digit4", '4' },       { "5%", "Digit5", '5' },
	{ "6^", "Digit6", '6' },     { "7&", "Digit7", '7' },       { "8*", "Digit8", '8' },
	{ "9(", "Digit9", '9' },     { ";:", "Semicolon", 186 },    { "=+", "Equal", 187 },
	{ ",<", "Comma", 188 },      { "-_", "Minus", 189 },        { ".>", "Period", 190 },
	{ "/?", "Slash", 191 },      { "`~", "Backquote", 192 },    { "[{", "BracketLeft", 219 },
	{ "\\|", "Backslash", 220 }, { "]}", "BracketRight", 221 }, { "'\"", "Quote", 222 },
	{ " ", "Space", 32 },
};

static gboolean
is_among(const char *name, const char *names)
{
	g_auto(GStrv) list = g_strsplit(names, " ", -1);
	return g_strv_contains((const char *const *)list, name);
}

static gboolean
find_named(const char *name, ReinsKey *key)
{
	for (const NamedKey *at = named_keys; at < named_keys + G_N_ELEMENTS(named_keys); at++) {
		if (!is_among(name, at->names))
			continue;
		*key = (ReinsKey){ at->keysym, at->character, .virtual_key = at->virtual_key };
		g_strlcpy(key->dom_key, at->dom_key, sizeof key->dom_key);
		g_strlcpy(key->dom_code, at->dom_code != NULL ? at->dom_code : at->dom_key,
			  sizeof key->dom_code);
		return TRUE;
	}
	return FALSE;
}

static gboolean
number_after(const char *name, const char *prefix, guint least, guint most, guint64 *number)
{
	return g_str_has_prefix(name, prefix) &&
	       g_ascii_string_to_unsigned(name + strlen(prefix), 10, least, most, number, NULL);
}

static gboolean
find_numbered(const char *name, ReinsKey *key)
{
	guint64 number;

	if (number_after(name, "f", 1, 35, &number)) {
		*key = (ReinsKey){ XKB_KEY_F1 + number - 1,
				   .virtual_key = number <= 24 ? 111 + number : 0 };
		g_snprintf(key->dom_key, sizeof key->dom_key, "F%d", (int)number);
		g_strlcpy(key->dom_code, key->dom_key, sizeof key->dom_code);
		return TRUE;
	}
	if (number_after(name, "numpad", 0, 9, &number)) {
		*key = (ReinsKey){ XKB_KEY_KP_0 + number,
				   '0' + number,
				   { '0' + number },
				   .virtual_key = 96 + number };
		g_snprintf(key->dom_code, sizeof key->dom_code, "Numpad%d", (int)number);
		return TRUE;
	}
	return FALSE;
}

static void
place_on_us_keyboard(ReinsKey *key, char character)
{
	if (g_ascii_isalpha(character)) {
		key->virtual_key = (guchar)g_ascii_toupper(character);
		key->shifted = g_ascii_isupper(character);
		g_snprintf(key->dom_code, sizeof key->dom_code, "Key%c", key->virtual_key);
	}
	for (gsize i = 0; i < G_N_ELEMENTS(symbol_keys); i++) {
		if (strchr(symbol_keys[i].characters, character) == NULL)
			continue;
		key->virtual_key = symbol_keys[i].virtual_key;
		key->shifted = symbol_keys[i].characters[0] != character;
		g_strlcpy(key->dom_code, symbol_keys[i].dom_code, sizeof key->dom_code);
	}
}

ReinsKey
reins_key_for_character(gunichar character)
{
	static const char *const controls[] = {
		['\b'] = "backspace", ['\t'] = "tab",    ['\n'] = "enter",
		['\r'] = "enter",     [0x1B] = "escape",
	};
	ReinsKey key = { 0 };

	if (character < G_N_ELEMENTS(controls) && controls[character] != NULL) {
		find_named(controls[character], &key);
	} else if (g_unichar_validate(character) && !g_unichar_iscntrl(character)) {
		key.keysym = character < 0x100 ? character : 0x1000000 | character;
		key.character = character;
		g_unichar_to_utf8(character, key.dom_key);
		if (character < 0x80)
			place_on_us_keyboard(&key, (char)character);
	}
	return key;
}

static char *
fold(const char *name, gsize length)
{
	GString *folded = g_string_new(NULL);
	for (gsize i = 0; i < length; i++) {
		if (strchr("_- ", name[i]) == NULL)
			g_string_append_c(folded, g_ascii_tolower(name[i]));
	}
	return g_string_free(folded, FALSE);
}

/* Sai refuses these too, so they stay errors, and a script that runs here runs there. */
static const char *
advice_for(const char *name, const char *folded)
{
	if (is_among(folded, "ctrl cmd command win super"))
		return "modifiers are fields, as in { key: 's', ctrl: true }; alone, they are the "
		       "keys 'control' and 'meta'";
	if (g_str_equal(folded, "esc"))
		return "it is called 'escape'";
	if (g_str_equal(folded, "del"))
		return "it is called 'delete'";
	if (g_regex_match_simple("^(ctrl|control|alt|option|shift|cmd|meta)[-+ ]", name,
				 G_REGEX_CASELESS, 0))
		return "key is one key, and modifiers are fields, as in { key: 'l', ctrl: true }";
	return "a key is one character or a name such as 'enter', 'pageDown' or 'f5'";
}

gboolean
reins_key_parse(const char *name, ReinsKey *key, GError **error)
{
	g_autofree char *folded = fold(name, strlen(name));
	const char *rest = name;
	const gunichar first = *name != '\0' ? reins_text_next(&rest) : 0;

	*key = reins_key_for_character(*rest == '\0' ? first : 0);
	if (key->keysym != 0 || find_named(folded, key) || find_numbered(folded, key))
		return TRUE;

	g_autofree char *quoted = reins_json_quote(name);
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "Unknown key string %s: %s", quoted,
		    advice_for(name, folded));
	return FALSE;
}

static ReinsModifiers
modifier_named(const char *name, gsize length)
{
	g_autofree char *folded = fold(name, length);

	if (is_among(folded, "control ctrl controlormeta"))
		return REINS_MODIFIER_CONTROL;
	if (is_among(folded, "alt option"))
		return REINS_MODIFIER_ALT;
	if (is_among(folded, "meta cmd"))
		return REINS_MODIFIER_SUPER;
	return g_str_equal(folded, "shift") ? REINS_MODIFIER_SHIFT : 0;
}

gboolean
reins_chord_parse(const char *chord, ReinsKey *key, ReinsModifiers *modifiers, GError **error)
{
	*modifiers = 0;
	for (;;) {
		const char *plus = strchr(chord, '+');
		const ReinsModifiers modifier =
			plus != NULL ? modifier_named(chord, plus - chord) : 0;
		if (modifier == 0)
			return reins_key_parse(chord, key, error);
		*modifiers |= modifier;
		chord = plus + 1;
	}
}
