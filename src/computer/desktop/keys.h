/* The names of keys, and what each is to X and to a web page. */
#pragma once

#include <glib.h>

typedef enum {
	REINS_MODIFIER_ALT = 1, /* the values are those of the DevTools protocol */
	REINS_MODIFIER_CONTROL = 2,
	REINS_MODIFIER_SUPER = 4,
	REINS_MODIFIER_SHIFT = 8,
} ReinsModifiers;

typedef struct {
	guint32 keysym;
	gunichar character; /* what it types, or 0 */
	char dom_key[24];   /* KeyboardEvent.key */
	char dom_code[24];  /* KeyboardEvent.code on a US keyboard, or empty */
	int virtual_key;    /* KeyboardEvent.keyCode */
	gboolean shifted;   /* on a US keyboard */
} ReinsKey;

/* One character, or a name in which case, "_", "-" and spaces do not matter. */
gboolean reins_key_parse(const char *name, ReinsKey *key, GError **error);
/* The key that types @character. Its keysym is 0 if there can be none, as for NUL. */
ReinsKey reins_key_for_character(gunichar character);
/* As reins_key_parse(), but also takes modifiers in front, as in "Control+Shift+a". */
gboolean reins_chord_parse(const char *chord, ReinsKey *key, ReinsModifiers *modifiers,
			   GError **error);
