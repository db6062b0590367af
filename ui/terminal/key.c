#include "ui/terminal/key.h"

#include <string.h>

#include "base/error.h"

/* From REINS_KEY_ENTER on. */
static const char *const names[] = {
	"Enter", "Tab",  "Esc", "Backspace", "Delete", "Insert", "Up",  "Down", "Right",
	"Left",  "Home", "End", "PgUp",      "PgDn",   "F1",     "F2",  "F3",   "F4",
	"F5",    "F6",   "F7",  "F8",        "F9",     "F10",    "F11", "F12",
};

static const struct {
	const char *prefix;
	ReinsKey bit;
} modifiers[] = { { "Ctrl-", REINS_CTRL }, { "Alt-", REINS_ALT }, { "Shift-", REINS_SHIFT } };

static ReinsKey
take_modifier(const char **name)
{
	for (gsize i = 0; i < G_N_ELEMENTS(modifiers); i++) {
		const gsize length = strlen(modifiers[i].prefix) - 1;

		if (g_ascii_strncasecmp(*name, modifiers[i].prefix, length) == 0 &&
		    ((*name)[length] == '-' || (*name)[length] == '+')) {
			*name += length + 1;
			return modifiers[i].bit;
		}
	}
	return 0;
}

static ReinsKey
parse_bare(const char *name, ReinsKey held)
{
	for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
		if (g_ascii_strcasecmp(name, names[i]) == 0)
			return REINS_KEY_ENTER + i;
	}
	if (held & REINS_SHIFT)
		return 0;
	if (g_ascii_strcasecmp(name, "Space") == 0)
		return ' ';
	if (!g_utf8_validate(name, -1, NULL) || g_utf8_strlen(name, -1) != 1)
		return 0;
	return held != 0 ? g_unichar_tolower(g_utf8_get_char(name)) : g_utf8_get_char(name);
}

gboolean
reins_key_parse(const char *name, ReinsKey *key, GError **error)
{
	const char *rest = name;
	ReinsKey held = 0;
	ReinsKey modifier;

	while ((modifier = take_modifier(&rest)) != 0)
		held |= modifier;

	const ReinsKey bare = parse_bare(rest, held);
	*key = held | bare;
	if (bare == 0)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "\"%s\" is not a key such as F5, Ctrl-S, Alt-Enter or x", name);
	else if (held == REINS_CTRL && bare < 0x80 && strchr("him[", (int)bare) != NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "terminals cannot tell %s from Backspace, Tab, Enter or Esc", name);
	else
		return TRUE;
	return FALSE;
}

char *
reins_key_name(ReinsKey key)
{
	const ReinsKey bare = key & REINS_KEY_MASK;
	GString *name = g_string_new(NULL);

	for (gsize i = 0; i < G_N_ELEMENTS(modifiers); i++) {
		if (key & modifiers[i].bit)
			g_string_append(name, modifiers[i].prefix);
	}
	if (bare >= REINS_KEY_ENTER)
		g_string_append(name, names[bare - REINS_KEY_ENTER]);
	else if (bare == ' ')
		g_string_append(name, "Space");
	else
		g_string_append_unichar(name, key != bare ? g_unichar_toupper(bare) : bare);
	return g_string_free(name, FALSE);
}
