#include "base/text.h"

#include <string.h>

#include "base/error.h"

static gboolean
is_surrogate(gunichar character)
{
	return character >= 0xD800 && character <= 0xDFFF;
}

gunichar
reins_text_next(const char **cursor)
{
	const guchar *bytes = (const guchar *)*cursor;

	if (bytes[0] < 0x80) {
		*cursor += 1;
		return bytes[0];
	}
	if (bytes[0] == 0xC0 && bytes[1] == 0x80) {
		*cursor += 2;
		return 0;
	}
	if (bytes[0] == 0xED && (bytes[1] & 0xE0) == 0xA0 && (bytes[2] & 0xC0) == 0x80) {
		*cursor += 3;
		return 0xD000 | (bytes[1] & 0x3F) << 6 | (bytes[2] & 0x3F);
	}

	const gunichar character = g_utf8_get_char_validated(*cursor, -1);
	if (character >= REINS_TEXT_BAD_BYTE) {
		*cursor += 1;
		return REINS_TEXT_BAD_BYTE + bytes[0];
	}
	*cursor = g_utf8_next_char(*cursor);
	return character;
}

void
reins_text_append(GString *text, gunichar character)
{
	if (character == 0)
		g_string_append(text, "\xC0\x80");
	else if (character < 0x80)
		g_string_append_c(text, (char)character);
	else
		g_string_append_unichar(text, character);
}

const char *
reins_text_skip(const char *text, gsize count)
{
	for (; count > 0 && *text != '\0'; count--)
		reins_text_next(&text);
	return text;
}

char *
reins_text_fold(const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	return g_utf8_casefold(valid, -1);
}

/* By way of the capital, as Greek has two small sigmas. */
static gunichar
fold_character(gunichar character)
{
	return g_unichar_tolower(g_unichar_toupper(character));
}

const char *
reins_text_skip_prefix(const char *text, const char *wanted)
{
	while (*wanted != '\0') {
		if (*text == '\0')
			return NULL;

		const gunichar had = reins_text_next(&text);
		const gunichar sought = reins_text_next(&wanted);
		if ((had < 0x80) != (sought < 0x80) ||
		    fold_character(had) != fold_character(sought))
			return NULL;
	}
	return text;
}

const char *
reins_text_find(const char *text, const char *wanted)
{
	if (g_str_is_ascii(wanted))
		return strcasestr(text, wanted);

	while (*text != '\0' && reins_text_skip_prefix(text, wanted) == NULL)
		reins_text_next(&text);
	return *text != '\0' ? text : NULL;
}

char *
reins_text_from_bytes(const void *bytes, gsize length)
{
	GString *text = g_string_sized_new(length);
	const char *rest = bytes;

	while (length > 0) {
		const char *stop;
		const gboolean valid = g_utf8_validate_len(rest, length, &stop);
		g_string_append_len(text, rest, stop - rest);
		if (valid)
			break;
		reins_text_append(text, *stop == '\0' ? 0 : 0xFFFD);
		length -= stop + 1 - rest;
		rest = stop + 1;
	}
	return g_string_free(text, FALSE);
}

GBytes *
reins_text_to_bytes(const char *text)
{
	GString *bytes = g_string_sized_new(strlen(text));

	for (const char *at = text; *at != '\0'; at++) {
		const gboolean nul = at[0] == '\xC0' && at[1] == '\x80';
		g_string_append_c(bytes, nul ? '\0' : *at);
		at += nul;
	}
	return g_string_free_to_bytes(bytes);
}

char *
reins_text_from_utf16(const guint16 *units, gsize length)
{
	GString *text = g_string_sized_new(length);

	for (gsize i = 0; i < length; i++) {
		gunichar character = units[i];
		if ((character & 0xFC00) == 0xD800 && i + 1 < length &&
		    (units[i + 1] & 0xFC00) == 0xDC00)
			character = 0x10000 + ((character & 0x3FF) << 10) + (units[++i] & 0x3FF);
		reins_text_append(text, character);
	}
	return g_string_free(text, FALSE);
}

guint16 *
reins_text_to_utf16(const char *text, gsize *length)
{
	guint16 *units = g_new(guint16, strlen(text) + 1);
	gsize count = 0;

	while (*text != '\0') {
		const gunichar character = reins_text_next(&text);
		if (character >= REINS_TEXT_BAD_BYTE) {
			units[count++] = 0xFFFD;
		} else if (character > 0xFFFF) {
			units[count++] = 0xD800 + ((character - 0x10000) >> 10);
			units[count++] = 0xDC00 + (character & 0x3FF);
		} else {
			units[count++] = character;
		}
	}
	*length = count;
	return units;
}

gsize
reins_text_utf16_length(const char *text)
{
	gsize length;
	g_free(reins_text_to_utf16(text, &length));
	return length;
}

gboolean
reins_text_is_inert(gunichar character)
{
	if (character < 0xA0)
		return character >= 0x20 && character < 0x7F;

	const gboolean reorders = (character >= 0x2028 && character <= 0x202E) ||
				  (character >= 0x2066 && character <= 0x2069);
	return character < REINS_TEXT_BAD_BYTE && !is_surrogate(character) && !reorders;
}

static void
append_escape(GString *visible, gunichar character)
{
	if (character == '\n')
		g_string_append(visible, "\\n");
	else if (character == '\r')
		g_string_append(visible, "\\r");
	else if (character == '\t')
		g_string_append(visible, "\\t");
	else if (character < 0x80 || character >= REINS_TEXT_BAD_BYTE)
		g_string_append_printf(visible, "\\x%02x", character & 0xFF);
	else
		g_string_append_printf(visible, "\\u%04x", character);
}

static char *
make_visible(const char *text, gboolean keep_lines)
{
	GString *visible = g_string_sized_new(strlen(text));

	while (*text != '\0') {
		const gunichar character = reins_text_next(&text);
		if (keep_lines && character == '\r' && *text == '\n')
			continue;
		if (reins_text_is_inert(character) ||
		    (keep_lines && (character == '\n' || character == '\t')))
			reins_text_append(visible, character);
		else
			append_escape(visible, character);
	}
	return g_string_free(visible, FALSE);
}

char *
reins_text_visible(const char *text)
{
	return make_visible(text, TRUE);
}

char *
reins_text_visible_line(const char *text)
{
	return make_visible(text, FALSE);
}

int
reins_text_width(const char *visible)
{
	int width = 0;
	for (const char *at = visible; *at != '\0'; at = g_utf8_next_char(at)) {
		const gunichar character = g_utf8_get_char(at);
		width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
	}
	return width;
}

gboolean
reins_text_is_utf16(const void *bytes, gsize length)
{
	return length >= 2 &&
	       (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
}

char *
reins_text_from_saved(const void *bytes, gsize length, GError **error)
{
	const char *start = bytes;
	const char *stop;

	if (reins_text_is_utf16(bytes, length)) {
		g_set_error_literal(error, REINS_ERROR, REINS_ERROR_INVALID, REINS_TEXT_IS_UTF16);
		return NULL;
	}
	if (length > 0 && !g_utf8_validate_len(start, length, &stop)) {
		guint line = 1;
		for (const char *at = start; at < stop; at++)
			line += *at == '\n';
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "line %u is not UTF-8 text; save it as UTF-8", line);
		return NULL;
	}

	const gsize mark = length >= 3 && memcmp(start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
	GString *text = g_string_sized_new(length);
	for (gsize i = mark; i < length; i++) {
		if (start[i] != '\r' || i + 1 == length || start[i + 1] != '\n')
			g_string_append_c(text, start[i] == '\r' ? '\n' : start[i]);
	}
	return g_string_free(text, FALSE);
}
