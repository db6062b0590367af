#include "session/mask.h"

#include <string.h>

#include "base/text.h"

/* Enough for a backslash that has been through JSON four times. */
#define MOST_BACKSLASHES 16

static const char *
after(const char *text, const char *spelling)
{
	const gsize length = strlen(spelling);
	return g_ascii_strncasecmp(text, spelling, length) == 0 ? text + length : NULL;
}

static const char *
after_backslashes(const char *text)
{
	for (int i = 0; i < MOST_BACKSLASHES && *text == '\\'; i++)
		text++;
	return text;
}

static const char *
after_unit(const char *text, guint unit)
{
	char spelling[8];

	g_snprintf(spelling, sizeof spelling, "u%04x", unit);
	return text != NULL && *text == '\\' ? after(after_backslashes(text), spelling) : NULL;
}

static const char *
after_json(const char *text, gunichar character)
{
	static const char controls[] = "\b\f\n\r\t";
	const char *control =
		character > 0 && character < ' ' ? strchr(controls, (int)character) : NULL;
	const char *escaped = after_backslashes(text);

	if (control != NULL && *escaped == "bfnrt"[control - controls])
		return escaped + 1;
	if (character < 0x80 && g_ascii_ispunct(character) && *escaped == (char)character)
		return escaped + 1;
	if (character <= 0xffff)
		return after_unit(text, character);
	return after_unit(after_unit(text, 0xd7c0 + (character >> 10)),
			  0xdc00 + (character & 0x3ff));
}

static const char *
after_percents(const char *text, const char *bytes, const char *end)
{
	for (char spelling[4]; text != NULL && bytes < end; bytes++) {
		g_snprintf(spelling, sizeof spelling, "%%%02x", (guchar)*bytes);
		text = after(text, spelling);
	}
	return text;
}

static const char *
after_entity(const char *text, gunichar character)
{
	static const struct {
		char character;
		const char *entity;
	} entities[] = { { '&', "&amp;" },  { '<', "&lt;" },   { '>', "&gt;" },
			 { '"', "&quot;" }, { '\'', "&#39;" }, { '\'', "&#x27;" },
			 { '\'', "&apos;" } };

	for (gsize i = 0; i < G_N_ELEMENTS(entities); i++) {
		if ((gunichar)entities[i].character == character && after(text, entities[i].entity))
			return after(text, entities[i].entity);
	}
	return NULL;
}

/* Where @text goes on after the first character of *@value, however that is spelled; or NULL. */
static const char *
after_character(const char *text, const char **value)
{
	const char *bytes = *value;
	const gunichar character = reins_text_next(value);
	const char *rest = NULL;

	/* The run of backslashes is left to the last of them, and to the escape that may follow. */
	if (character == '\\' && *text == '\\')
		return g_ascii_isalnum(**value) || **value == '\0' ? after_backslashes(text)
								   : text + 1;
	if (*text == '\\')
		rest = after_json(text, character);
	else if (*text == '%')
		rest = after_percents(text, bytes, *value);
	else if (*text == '&')
		rest = after_entity(text, character);
	else if (character == ' ' ? *text == '+' : character == '\n' && *text == ' ')
		rest = text + 1;

	const char *plain = *text == '\\' ? after_backslashes(text) : text;
	if (rest == NULL && (plain == text || !g_ascii_isalnum(*bytes)) &&
	    strncmp(plain, bytes, *value - bytes) == 0)
		rest = plain + (*value - bytes);
	return rest;
}

/* Whether text ends here, perhaps in the middle of an escape. */
static gboolean
is_cut(const char *text)
{
	if (*text == '\\' || *text == '%') {
		text = after_backslashes(text + 1);
		for (int i = 0; i < 4 && (*text == 'u' || g_ascii_isxdigit(*text)); i++)
			text++;
	}
	return strchr("\"'\n", *text) != NULL || after(text, "…") || after(text, "...");
}

/* The length of @value as it stands at the start of @text, or 0. */
static gsize
measure(const char *text, const char *value)
{
	const char *at = text;

	for (guint matched = 0; *value != '\0'; matched++) {
		const char *next = after_character(at, &value);
		if (next == NULL)
			return matched >= REINS_MASK_SHORTEST_PART && is_cut(at) ? at - text : 0;
		at = next;
	}
	return at - text;
}

char *
reins_mask(const char *text, const char *value, const char *mask)
{
	const char starts[] = { *value, '\\', '%', '&', '+', '\0' };
	const char *copied = text;
	GString *out = NULL;

	for (const char *at = text; (at = strpbrk(at, starts)) != NULL;) {
		const gsize length = measure(at, value);
		if (length == 0) {
			at++;
			continue;
		}
		if (out == NULL)
			out = g_string_new(NULL);
		g_string_append(g_string_append_len(out, copied, at - copied), mask);
		copied = at += length;
	}
	return out != NULL ? g_string_free(g_string_append(out, copied), FALSE) : NULL;
}
