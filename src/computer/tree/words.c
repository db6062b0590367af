#include "computer/tree/words.h"

#include <string.h>

#include "base/text.h"

#define SPELLING_BYTES 64 /* of each text that are compared letter by letter */
#define SLIP_LETTERS 6    /* in the shortest word that may have a slip */

static char *
folded(const char *text)
{
	if (g_str_is_ascii(text))
		return g_ascii_strdown(text, -1);

	g_autofree char *lower = reins_text_fold(text);
	return g_utf8_normalize(lower, -1, G_NORMALIZE_NFKD);
}

static void
end_word(GPtrArray *words, GString *word)
{
	if (word->len > 0)
		g_ptr_array_add(words, g_strdup(word->str));
	g_string_truncate(word, 0);
}

static void
split(const char *text, gboolean (*is_in_word)(gunichar), GPtrArray *words)
{
	g_autoptr(GString) word = g_string_new(NULL);

	for (; *text != '\0'; text = g_utf8_next_char(text)) {
		const gunichar character = g_utf8_get_char(text);
		const gboolean is_accent = character >= 0x300 && character < 0x370;
		if (is_accent)
			continue;
		if (is_in_word(character) || g_unichar_ismark(character))
			g_string_append_unichar(word, character);
		else
			end_word(words, word);
	}
	end_word(words, word);
}

/* These symbols tell labels apart, as "C++" from "C" and "Zoom +" from "Zoom". */
static gboolean
is_in_word(gunichar character)
{
	return g_unichar_isalnum(character) || g_unichar_type(character) == G_UNICODE_MATH_SYMBOL;
}

static gboolean
has_letter_or_digit(const char *text)
{
	while (*text != '\0' && !g_unichar_isalnum(g_utf8_get_char(text)))
		text = g_utf8_next_char(text);
	return *text != '\0';
}

char **
reins_words_of(const char *text)
{
	g_autofree char *plain = folded(text);
	GPtrArray *words = g_ptr_array_new();

	split(plain, has_letter_or_digit(plain) ? is_in_word : g_unichar_isgraph, words);
	g_ptr_array_add(words, NULL);
	return (char **)g_ptr_array_free(words, FALSE);
}

static double
spelling_likeness(const char *a, const char *b, guint *edits)
{
	const guint a_length = strnlen(a, SPELLING_BYTES), b_length = strnlen(b, SPELLING_BYTES);
	guint row[SPELLING_BYTES + 1];

	for (guint j = 0; j <= b_length; j++)
		row[j] = j;
	for (guint i = 1; i <= a_length; i++) {
		guint diagonal = row[0]++;
		for (guint j = 1; j <= b_length; j++) {
			const guint replaced = diagonal + (a[i - 1] != b[j - 1]);
			const guint shifted = MIN(row[j], row[j - 1]) + 1;
			diagonal = row[j];
			row[j] = MIN(replaced, shifted);
		}
	}
	*edits = row[b_length];
	return 1 - (double)*edits / MAX(1, MAX(a_length, b_length));
}

static gboolean
is_plural_of(const char *plural, const char *word)
{
	return strlen(word) >= 3 && g_str_has_prefix(plural, word) &&
	       g_str_equal(plural + strlen(word), "s");
}

/* A letter dropped or doubled. One letter for another too often makes a different word. */
static gboolean
is_slip(const char *a, const char *b)
{
	const gsize longer = MAX(strlen(a), strlen(b));
	guint edits;

	if (a[0] != b[0] || longer < SLIP_LETTERS || longer > SPELLING_BYTES ||
	    strlen(a) == strlen(b) || strpbrk(a, G_CSET_DIGITS) || strpbrk(b, G_CSET_DIGITS))
		return FALSE;
	spelling_likeness(a, b, &edits);
	return edits == 1;
}

/* 1 if @word is in @label, a little less if nearly, and otherwise 0. */
static double
presence(const char *word, char *const *label)
{
	double best = 0;
	for (; *label != NULL; label++) {
		if (g_str_equal(word, *label))
			return 1;
		if (is_plural_of(word, *label) || is_plural_of(*label, word) ||
		    is_slip(word, *label))
			best = 0.97;
	}
	return best;
}

static gboolean
has_run(char *const *label, char *const *run, guint length)
{
	for (; *label != NULL; label++) {
		guint same = 0;
		while (same < length && g_strcmp0(label[same], run[same]) == 0)
			same++;
		if (same == length)
			return TRUE;
	}
	return FALSE;
}

/* Numbers in a row, as in a date, a version or an address, are one word: their order counts. */
static gboolean
keeps_numbers_together(char *const *wanted, char *const *label)
{
	while (*wanted != NULL) {
		guint length = 0;
		while (wanted[length] != NULL && strpbrk(wanted[length], G_CSET_DIGITS) != NULL)
			length++;
		if (length > 1 && !has_run(label, wanted, length))
			return FALSE;
		wanted += MAX(length, 1);
	}
	return TRUE;
}

double
reins_words_similarity(char *const *wanted, char *const *label)
{
	if (*wanted == NULL || *label == NULL)
		return 0;

	g_autofree char *wanted_letters = g_strjoinv("", (char **)wanted);
	g_autofree char *label_letters = g_strjoinv("", (char **)label);
	if (g_strv_equal((const char *const *)wanted, (const char *const *)label))
		return 1;
	if (g_str_equal(wanted_letters, label_letters) && !strpbrk(wanted_letters, G_CSET_DIGITS))
		return 0.98; /* "log in" and "Login" */

	const double count = g_strv_length((char **)wanted);
	double present = 0, weakest = 1;
	for (char *const *word = wanted; *word != NULL; word++) {
		const double found = presence(*word, label);
		present += found;
		weakest = MIN(weakest, found);
	}
	if (weakest > 0 && keeps_numbers_together(wanted, label))
		return weakest * (0.8 + 0.15 * MIN(1, count / g_strv_length((char **)label)));

	guint edits;
	const double spelling = spelling_likeness(wanted_letters, label_letters, &edits);
	return 0.7 * MAX(spelling, present / count);
}
