/*
 * "Text" is how reins holds any JavaScript string in a C string: UTF-8, except that NUL is the
 * two bytes C0 80 and a lone surrogate is its three-byte form. Every result is the caller's.
 */
#pragma once

#include <glib.h>

/* What reins_text_next() gives for a byte that is no part of a character, plus that byte. */
#define REINS_TEXT_BAD_BYTE 0x110000

/* Returns the character at *@cursor, which is not the terminator, and steps past it. */
gunichar reins_text_next(const char **cursor);
void reins_text_append(GString *text, gunichar character);
/* What follows the first @count characters of @text, within it. */
const char *reins_text_skip(const char *text, gsize count);
/* What is compared where case does not matter. It is always valid UTF-8. */
char *reins_text_fold(const char *text);
/* These ignore case, and give a place in @text, or NULL: after @wanted, and where it starts. */
const char *reins_text_skip_prefix(const char *text, const char *wanted);
const char *reins_text_find(const char *text, const char *wanted);

/* Keeps NULs, and turns what is not UTF-8 into U+FFFD. */
char *reins_text_from_bytes(const void *bytes, gsize length);
/* Gives NULs back. */
GBytes *reins_text_to_bytes(const char *text);

char *reins_text_from_utf16(const guint16 *units, gsize length);
guint16 *reins_text_to_utf16(const char *text, gsize *length);
gsize reins_text_utf16_length(const char *text);

/*
 * The gate between any text and a terminal: control characters, direction overrides, lone
 * surrogates and bad bytes become escapes such as \x1b. Line ends (CRLF too) and tabs pass.
 */
char *reins_text_visible(const char *text);
/* As above, but line ends and tabs become escapes too. */
char *reins_text_visible_line(const char *text);
/* Whether @character can go to a terminal as it is. */
gboolean reins_text_is_inert(gunichar character);
/* The columns that @visible, which has passed that gate, takes there. */
int reins_text_width(const char *visible);

/* Whether @bytes start with the mark of UTF-16, as Windows PowerShell's > writes. */
gboolean reins_text_is_utf16(const void *bytes, gsize length);
#define REINS_TEXT_IS_UTF16 "it is UTF-16; save it as UTF-8"

/* Text as an editor saved it, with a BOM, CRLF or CR, made plain. NULL if it is not text. */
char *reins_text_from_saved(const void *bytes, gsize length, GError **error);
