#include "computer/sight/ocr.h"

#include <stdlib.h>

#include "base/error.h"
#include "computer/shell/command.h"
#include "computer/tree/match.h"
#include "computer/tree/words.h"

#define MOST_SECONDS 60
#define PART_OF_A_PHRASE 0.97 /* "Save" alone beats the "Save" of "Save As" */
#define WITHOUT_ROLE 0.99

/* Of tesseract's tab-separated output. */
enum {
	LEFT = 6,
	TOP,
	WIDTH,
	HEIGHT,
	TEXT = 11,
	COLUMNS
};

typedef struct {
	char *text;
	ReinsRect bounds;
	gboolean starts_phrase;
} Word;

struct ReinsOcr {
	GArray *words;
};

gboolean
reins_ocr_is_installed(void)
{
	g_autofree char *program = g_find_program_in_path("tesseract");
	return program != NULL;
}

static void
word_clear(gpointer word)
{
	g_free(((Word *)word)->text);
}

static int
number(const char *digits)
{
	return (int)strtol(digits, NULL, 10);
}

static gboolean
follows_closely(const GArray *words, ReinsRect next)
{
	if (words->len == 0)
		return FALSE;

	const ReinsRect last = g_array_index(words, Word, words->len - 1).bounds;
	const int size = MAX(last.height, next.height);
	const int gap = next.x - (last.x + last.width);
	return gap > -size && gap < size * 3 / 2 &&
	       abs(reins_rect_centre(next).y - reins_rect_centre(last).y) < size;
}

static ReinsOcr *
parse(const char *table)
{
	g_auto(GStrv) rows = g_strsplit(table, "\n", -1);
	ReinsOcr *read = g_new(ReinsOcr, 1);

	read->words = g_array_new(FALSE, FALSE, sizeof(Word));
	g_array_set_clear_func(read->words, word_clear);
	for (char **row = rows; *row != NULL; row++) {
		g_auto(GStrv) cells = g_strsplit(*row, "\t", COLUMNS);
		if (row == rows || g_strv_length(cells) != COLUMNS ||
		    *g_strstrip(cells[TEXT]) == '\0')
			continue;

		const ReinsRect bounds = { number(cells[LEFT]), number(cells[TOP]),
					   number(cells[WIDTH]), number(cells[HEIGHT]) };
		const Word word = { g_strdup(cells[TEXT]), bounds,
				    !follows_closely(read->words, bounds) };
		g_array_append_val(read->words, word);
	}
	return read;
}

ReinsOcr *
reins_ocr_read(ReinsComputer *computer, GBytes *png, GCancellable *cancellable, GError **error)
{
	/* Its threads only get in each other's way, and make it several times slower. */
	g_auto(GStrv) environment = g_environ_setenv(reins_computer_environment(computer),
						     "OMP_THREAD_LIMIT", "1", TRUE);
	const ReinsShellCommand command = {
		.argv = (const char *const[]){ "tesseract", "/dev/fd/3", "stdout", "--psm", "11",
					       "tsv", NULL },
		.environment = environment,
		.attachment = png,
		.seconds = MOST_SECONDS,
	};
	g_autoptr(ReinsShellOutcome) outcome = reins_shell_run(&command, cancellable, error);

	if (outcome != NULL && outcome->status != 0)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "tesseract failed: %.300s",
			    outcome->timed_out ? "it took too long" : g_strstrip(outcome->err));
	return outcome != NULL && outcome->status == 0 ? parse(outcome->out) : NULL;
}

void
reins_ocr_free(ReinsOcr *words)
{
	g_array_unref(words->words);
	g_free(words);
}

typedef struct {
	double score;
	ReinsPoint centre;
} Best;

/* Tries each run of words, within a phrase, that is no longer than @wanted. */
static void
search(const GArray *words, char *const *wanted, double weight, Best *best)
{
	const Word *all = (const Word *)words->data;
	const guint longest = g_strv_length((char **)wanted);

	for (guint first = 0; first < words->len; first++) {
		g_autoptr(GString) run = g_string_new(NULL);
		for (guint last = first; last < MIN(words->len, first + longest); last++) {
			if (last > first && all[last].starts_phrase)
				break;
			g_string_append_printf(run, " %s", all[last].text);

			g_auto(GStrv) label = reins_words_of(run->str);
			const gboolean is_whole =
				all[first].starts_phrase &&
				(last + 1 == words->len || all[last + 1].starts_phrase);
			const double score = reins_words_similarity(wanted, label) * weight *
					     (is_whole ? 1 : PART_OF_A_PHRASE);
			const int right = all[last].bounds.x + all[last].bounds.width;
			if (score > best->score)
				*best = (Best){ score,
						{ (all[first].bounds.x + right) / 2,
						  reins_rect_centre(all[first].bounds).y } };
		}
	}
}

/* Only of things that their words are written on: the label of a field is not the field. */
static gboolean
names_a_role(const char *word)
{
	static const char *const roles[] = {
		"button", "link", "menuitem", "tab", "text", "heading"
	};

	for (gsize i = 0; i < G_N_ELEMENTS(roles); i++) {
		if (reins_element_has_role(&(ReinsElement){ .role = roles[i] }, word))
			return TRUE;
	}
	return FALSE;
}

gboolean
reins_ocr_find(const ReinsOcr *words, const char *concept, ReinsPoint *point)
{
	g_auto(GStrv) split = reins_words_of(concept);
	const guint count = g_strv_length(split);
	const guint skipped = count > 1 && g_str_equal(split[0], "the");
	Best best = { .score = REINS_MATCH_THRESHOLD };

	search(words->words, split + skipped, 1, &best);
	if (count - skipped > 1 && names_a_role(split[count - 1])) {
		g_clear_pointer(&split[count - 1], g_free);
		search(words->words, split + skipped, WITHOUT_ROLE, &best);
	}
	*point = best.centre;
	return best.score > REINS_MATCH_THRESHOLD;
}
