#include "block/mask.h"

#include <string.h>

#include "base/text.h"

/* Enough for several backslashes in a row that have been through JSON three times. */
#define MOST_BACKSLASHES 128

/* One character of the value. */
typedef struct {
	gunichar code;
	const char *bytes;
	gsize length;
} Character;

/* Where @text goes on after @character, as one way of writing text spells it; or NULL. */
typedef const char *(*Spelling)(const char *text, Character character);

static const char *
after(const char *text, const char *start)
{
	const gsize length = strlen(start);
	return text != NULL && g_ascii_strncasecmp(text, start, length) == 0 ? text + length : NULL;
}

static const char *
after_backslashes(const char *text)
{
	for (int i = 0; i < MOST_BACKSLASHES && *text == '\\'; i++)
		text++;
	return text;
}

static const char *
as_it_is(const char *text, Character character)
{
	return strncmp(text, character.bytes, character.length) == 0 ? text + character.length
								     : NULL;
}

static const char *
after_unit(const char *text, guint unit)
{
	char spelling[8];

	g_snprintf(spelling, sizeof spelling, "u%04x", unit);
	return text != NULL && *text == '\\' ? after(after_backslashes(text), spelling) : NULL;
}

/* Backslashes multiply with each round of escaping, so they are overlooked on both sides. */
static const char *
as_in_json(const char *text, Character character)
{
	static const char controls[] = "\b\f\n\r\t";
	const gunichar code = character.code;
	const char *control = code > 0 && code < ' ' ? strchr(controls, (int)code) : NULL;
	const char *escaped = after_backslashes(text);

	if (code == '\\')
		return *text == '\\' ? text : NULL;
	if (escaped == text)
		return control != NULL && *text == ' ' ? text + 1 : as_it_is(text, character);
	if (control != NULL && *escaped == "bfnrt"[control - controls])
		return escaped + 1;

	const char *rest = code <= 0xffff ? after_unit(text, code)
					  : after_unit(after_unit(text, 0xd7c0 + (code >> 10)),
						       0xdc00 + (code & 0x3ff));
	return rest != NULL ? rest : as_it_is(escaped, character);
}

static const char *
as_in_url(const char *text, Character character)
{
	const char *rest = *text == '%' ? text : NULL;
	char spelling[4];

	if (character.code == ' ' && *text == '+')
		return text + 1;
	for (gsize i = 0; rest != NULL && i < character.length; i++) {
		g_snprintf(spelling, sizeof spelling, "%%%02x", (guchar)character.bytes[i]);
		rest = after(rest, spelling);
	}
	return rest != NULL ? rest : as_it_is(text, character);
}

static const char *
as_in_html(const char *text, Character character)
{
	static const struct {
		gunichar code;
		const char *entity;
	} entities[] = { { '&', "&amp;" },  { '<', "&lt;" },   { '>', "&gt;" },
			 { '"', "&quot;" }, { '\'', "&#39;" }, { '\'', "&#x27;" },
			 { '\'', "&apos;" } };

	for (gsize i = 0; *text == '&' && i < G_N_ELEMENTS(entities); i++) {
		if (entities[i].code == character.code && after(text, entities[i].entity) != NULL)
			return after(text, entities[i].entity);
	}
	return as_in_json(text, character);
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
measure(const char *text, const char *value, Spelling spelling)
{
	const char *at = text;

	for (guint matched = 0; *value != '\0'; matched++) {
		Character character = { .bytes = value };

		character.code = reins_text_next(&value);
		character.length = value - character.bytes;

		const char *next = spelling(at, character);
		if (next == NULL)
			return matched >= REINS_MASK_SHORTEST_PART && is_cut(at) ? at - text : 0;
		at = next;
	}
	return at - text;
}

static gboolean
is_inside_word(const char *text, const char *at, gsize length)
{
	return (at > text && g_ascii_isalnum(at[-1])) || g_ascii_isalnum(at[length]);
}

char *
reins_mask(const char *text, const char *value, const char *mask)
{
	static const Spelling spellings[] = { as_it_is, as_in_json, as_in_url, as_in_html };
	const char starts[] = { *value, '\\', '%', '&', '+', '\0' };
	const gboolean is_short = strlen(value) < REINS_MASK_SHORTEST_PART;
	const char *copied = text;
	GString *out = NULL;

	for (const char *at = text; (at = strpbrk(at, starts)) != NULL;) {
		gsize length = 0;

		for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
			const gsize measured = measure(at, value, spellings[i]);
			length = MAX(length, measured);
		}
		if (length == 0 || (is_short && is_inside_word(text, at, length))) {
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
