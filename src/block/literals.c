#include "block/literals.h"

#include <string.h>

#include "base/text.h"

static gunichar
take_hex(const char **cursor, int most)
{
	gunichar value = 0;

	for (int i = 0; i < most && g_ascii_isxdigit(**cursor); i++)
		value = value * 16 + g_ascii_xdigit_value(*(*cursor)++);
	return MIN(value, 0x10ffff);
}

/* *@cursor is just past a backslash. */
static gunichar
take_escape(const char **cursor)
{
	static const char letters[] = "bfnrtv0";
	const char *letter = strchr(letters, **cursor);
	const gunichar first = reins_text_next(cursor);

	if (letter != NULL)
		return "\b\f\n\r\t\v"[letter - letters];
	if (first != 'x' && first != 'u')
		return first;
	if (first == 'x' || **cursor != '{')
		return take_hex(cursor, first == 'x' ? 2 : 4);

	++*cursor;
	const gunichar braced = take_hex(cursor, 6);
	*cursor += **cursor == '}';
	return braced;
}

static char *
unescape(const char *spelling)
{
	g_autoptr(GString) text = g_string_new(NULL);
	gsize length;

	while (*spelling != '\0') {
		const gunichar character = reins_text_next(&spelling);

		if (character == '\\' && *spelling == '\n')
			spelling++;
		else
			reins_text_append(text, character == '\\' && *spelling != '\0'
							? take_escape(&spelling)
							: character);
	}
	/* This joins the halves of a pair that were escaped one by one. */
	g_autofree guint16 *units = reins_text_to_utf16(text->str, &length);
	return reins_text_from_utf16(units, length);
}

char *
reins_literal_text(const ReinsReading *reading, int index)
{
	const ReinsToken *token = reins_reading_token(reading, index);
	if (token == NULL)
		return NULL;

	const char *start = reading->code + token->start;
	const gboolean plain_template = token->kind == REINS_TOKEN_TEMPLATE && *start == '`' &&
					(token->unfinished || reading->code[token->end - 1] == '`');
	if (token->kind != REINS_TOKEN_STRING && !plain_template)
		return NULL;

	g_autofree char *inside =
		g_strndup(start + 1, token->end - token->start - (token->unfinished ? 1 : 2));
	return unescape(inside);
}

static gboolean
is_among(const char *word, const char *words)
{
	g_auto(GStrv) list = g_strsplit(words, " ", -1);
	return g_strv_contains((const char *const *)list, word);
}

gboolean
reins_literal_has_key(const ReinsReading *reading, int index, const char *keys)
{
	if (index < 2 || !reins_reading_is(reading, index - 1, ":"))
		return FALSE;

	g_autofree char *quoted = reins_literal_text(reading, index - 2);
	g_autofree char *bare = reins_reading_text(reading, index - 2, index - 2);
	return is_among(quoted != NULL ? quoted : bare, keys);
}

gboolean
reins_literal_ends_value(const ReinsReading *reading, int index)
{
	return reins_reading_token(reading, index + 1) == NULL ||
	       reins_reading_token(reading, index + 1)->kind == REINS_TOKEN_COMMENT ||
	       reins_reading_is(reading, index + 1, ",") ||
	       reins_reading_is(reading, index + 1, "}");
}

int
reins_literal_call(const ReinsReading *reading, int index, const char *names)
{
	while ((index = reins_reading_bracket(reading, index)) > 0) {
		g_autofree char *name = reins_reading_text(reading, index - 1, index - 1);

		if (reins_reading_is(reading, index--, "(") && is_among(name, names))
			return index;
	}
	return -1;
}

ReinsEdits
reins_edits_begin(const ReinsReading *reading)
{
	return (ReinsEdits){ reading, g_new0(char *, reading->tokens->len + 1) };
}

void
reins_edits_clear(ReinsEdits *edits)
{
	for (guint i = 0; i < edits->reading->tokens->len; i++)
		g_free(edits->spellings[i]);
	g_free(edits->spellings);
}

void
reins_edits_replace(ReinsEdits *edits, int index, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *spelling = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_free(edits->spellings[index]);
	edits->spellings[index] = spelling;
}

void
reins_edits_wrap(ReinsEdits *edits, int index, const char *before, const char *after)
{
	g_autofree char *written = reins_reading_text(edits->reading, index, index);
	const char *current = edits->spellings[index];

	reins_edits_replace(edits, index, "%s%s%s", before, current != NULL ? current : written,
			    after);
}

char *
reins_edits_apply(const ReinsEdits *edits)
{
	const char *code = edits->reading->code;
	GString *out = g_string_new(NULL);
	guint copied = 0;

	for (int i = 0; i < (int)edits->reading->tokens->len; i++) {
		const ReinsToken *token = reins_reading_token(edits->reading, i);
		if (edits->spellings[i] == NULL)
			continue;
		g_string_append_len(out, code + copied, token->start - copied);
		g_string_append(out, edits->spellings[i]);
		copied = token->end;
	}
	g_string_append(out, code + copied);
	return g_string_free(out, FALSE);
}
