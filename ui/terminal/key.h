/* A key press: a character or a named key, with modifier bits. */
#pragma once

#include <glib.h>

typedef guint32 ReinsKey;

enum {
	REINS_KEY_ENTER = 0x120000,
	REINS_KEY_TAB,
	REINS_KEY_ESCAPE,
	REINS_KEY_BACKSPACE,
	REINS_KEY_DELETE,
	REINS_KEY_INSERT,
	REINS_KEY_UP,
	REINS_KEY_DOWN,
	REINS_KEY_RIGHT,
	REINS_KEY_LEFT,
	REINS_KEY_HOME,
	REINS_KEY_END,
	REINS_KEY_PAGE_UP,
	REINS_KEY_PAGE_DOWN,
	REINS_KEY_F1,
	REINS_KEY_F12 = REINS_KEY_F1 + 11,

	/* In the order of xterm's modifier parameter. Shift is never set on a character. */
	REINS_MODIFIER_SHIFT = 24,
	REINS_SHIFT = 1 << REINS_MODIFIER_SHIFT,
	REINS_ALT = REINS_SHIFT << 1,
	REINS_CTRL = REINS_SHIFT << 2,
	REINS_KEY_MASK = REINS_SHIFT - 1,
};

/* Whether @key is plain text. */
static inline gboolean
reins_key_is_character(ReinsKey key)
{
	return key >= ' ' && key <= 0x10FFFF;
}

/* Reads a name such as "Ctrl-S", "F5" or "Alt-Enter". */
gboolean reins_key_parse(const char *name, ReinsKey *key, GError **error);
/* The caller frees it. */
char *reins_key_name(ReinsKey key);
