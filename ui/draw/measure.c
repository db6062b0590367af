#include "ui/draw/measure.h"

#include <string.h>
#include <wchar.h>

#include "base/text.h"

#define TAB_WIDTH 4
#define ZERO_WIDTH_JOINER 0x200D

/* The console's own symbols, for a terminal without UTF-8. */
static char
ascii_likeness(gunichar character)
{
	static const gunichar symbols[] = U"─│╭╮╰╯┃▸▾●○◐◓◑◒·…✓✗♥×›↑↓→━█•“”";
	static const char likenesses[] = "-|++++#>v*o-\\|/-~+x*x>^v>=#*\"\"";

	for (gsize i = 0; symbols[i] != 0; i++) {
		if (symbols[i] == character)
			return likenesses[i];
	}
	return '\0';
}

static gboolean
is_plain(gunichar character)
{
	return character >= ' ' && character < 0x7F;
}

gboolean
reins_character_stand_in(gunichar character, ReinsStandIn *stand_in)
{
	if (is_plain(character) ||
	    (reins_text_is_inert(character) && wcwidth((wchar_t)character) >= 0 && character != 0))
		return FALSE;

	if (ascii_likeness(character) != '\0')
		*stand_in = (ReinsStandIn){ { ascii_likeness(character) } };
	else if (character < 0x80 || character >= REINS_TEXT_BAD_BYTE)
		g_snprintf(stand_in->text, sizeof stand_in->text, "\\x%02x", character & 0xFF);
	else
		g_snprintf(stand_in->text, sizeof stand_in->text,
			   character > 0xFFFF ? "\\u{%x}" : "\\u%04x", character);
	return TRUE;
}

int
reins_character_width(gunichar character, int column)
{
	ReinsStandIn stand_in;

	if (is_plain(character))
		return 1;
	if (character == '\t')
		return TAB_WIDTH - column % TAB_WIDTH;
	if (reins_character_stand_in(character, &stand_in))
		return (int)strlen(stand_in.text);
	return wcwidth((wchar_t)character);
}

static int
column_after(const char *start, const char *end, int column)
{
	while (start < end)
		column += reins_character_width(reins_text_next(&start), column);
	return column;
}

int
reins_span_width(const char *start, const char *end)
{
	return column_after(start, end, 0);
}

int
reins_drawn_width(const char *text)
{
	return reins_span_width(text, text + strlen(text));
}

static gboolean
is_flag_half(gunichar character)
{
	return character >= 0x1F1E6 && character <= 0x1F1FF;
}

static gboolean
is_extender(gunichar character)
{
	const gboolean skin_tone = character >= 0x1F3FB && character <= 0x1F3FF;
	return skin_tone || (character < REINS_TEXT_BAD_BYTE && g_unichar_iszerowidth(character) &&
			     reins_text_is_inert(character));
}

const char *
reins_cluster_end(const char *start)
{
	const char *end = start;
	gunichar last = reins_text_next(&end);
	gboolean flag_open = is_flag_half(last);

	while (last != '\n' && (guchar)*end >= 0x80) {
		const char *after = end;
		const gunichar next = reins_text_next(&after);

		if (!is_extender(next) && last != ZERO_WIDTH_JOINER &&
		    !(flag_open && is_flag_half(next)))
			break;
		flag_open = FALSE;
		last = next;
		end = after;
	}
	return end;
}

const char *
reins_cluster_before(const char *text, const char *at)
{
	/* An ASCII character always starts a cluster, so the nearest is a place to count from. */
	const char *start = at - 1;
	while (start > text && (guchar)*start >= 0x80)
		start--;

	for (const char *end; (end = reins_cluster_end(start)) < at;)
		start = end;
	return start;
}

const char *
reins_row_end(const char *start, int width)
{
	const char *at = start;
	const char *after_word = NULL;
	int column = 0;

	while (*at != '\0' && *at != '\n') {
		const gboolean simple = is_plain((guchar)at[0]) && (guchar)at[1] < 0x80;
		const char *next = simple ? at + 1 : reins_cluster_end(at);

		column = simple ? column + 1 : column_after(at, next, column);
		if (column > width && at > start)
			return after_word != NULL ? after_word : at;
		if (*at == ' ' && column > width / 2)
			after_word = next;
		at = next;
	}
	return at;
}

const char *
reins_row_at(const char *start, const char *end, int column)
{
	for (int reached = 0; start < end;) {
		const char *next = reins_cluster_end(start);

		reached = column_after(start, next, reached);
		if (reached > column)
			break;
		start = next;
	}
	return start;
}
