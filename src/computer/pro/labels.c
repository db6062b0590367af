#include "computer/pro/labels.h"

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

#define LETTERS 26

ReinsLabel
reins_label_of(guint row, guint column)
{
	ReinsLabel label = { "" };
	gsize length = 0;

	for (; column > 0; column = (column - 1) / LETTERS)
		label.text[length++] = (char)('A' + (column - 1) % LETTERS);
	g_strreverse(label.text);
	if (row > 0)
		g_snprintf(label.text + length, sizeof label.text - length, "%u", row);
	return label;
}

gboolean
reins_label_parse(const char *label, guint *row, guint *column, GError **error)
{
	if (!g_regex_match_simple("^[A-Z]{1,3}[1-9][0-9]{0,7}\\z", label,
				  G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
		g_autofree char *quoted = reins_json_quote(label);
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "%s is no cell's label, which is a column's letter and a row's number, "
			    "as in 'C7'",
			    quoted);
		return FALSE;
	}
	for (*column = 0; g_ascii_isalpha(*label); label++)
		*column = *column * LETTERS + g_ascii_toupper(*label) - 'A' + 1;
	*row = (guint)g_ascii_strtoull(label, NULL, 10);
	return TRUE;
}

char *
reins_cell_text_fold(const char *text)
{
	return g_strstrip(reins_text_fold(text));
}
