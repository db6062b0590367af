#include "computer/tree/match.h"

#include <string.h>

#include "base/text.h"
#include "computer/tree/print.h"
#include "computer/tree/words.h"

#define NEAREST_COUNT 3
#define NEAREST_SCORE 0.35
#define NEAREST_CHARACTERS 60

#define ROLE_ALONE_SCORE 0.8
#define WEAKER_LABEL 0.96 /* an id, a value or a neighbour counts for less than a name */

#define FIELDS " textbox searchbox combobox spinbutton "
#define HOLDERS REINS_TABLE_ROLES " row listitem list form article dialog alertdialog"
#define CELLS " " REINS_CELL_ROLES " "

/* What people call roles, with the spaces taken out. A role's own name needs no entry. */
static const char *const role_words[][2] = {
	{ "field", FIELDS },
	{ "textfield", FIELDS },
	{ "inputfield", FIELDS },
	{ "input", FIELDS },
	{ "textinput", FIELDS },
	{ "inputbox", FIELDS },
	{ "textbox", FIELDS },
	{ "entry", FIELDS },
	{ "bar", FIELDS },
	{ "box", FIELDS "checkbox listbox " },
	{ "textarea", " textbox " },
	{ "editor", " textbox " },
	{ "btn", " button " },
	{ "hyperlink", " link " },
	{ "checkbox", " checkbox switch menuitemcheckbox " },
	{ "toggle", " switch checkbox button " },
	{ "radiobutton", " radio menuitemradio " },
	{ "option", " option radio menuitem " },
	{ "dropdown", " combobox listbox " },
	{ "select", " combobox listbox " },
	{ "popupbutton", " combobox " },
	{ "menu", " menu menuitem combobox " },
	{ "menuitem", " menuitem menuitemcheckbox menuitemradio " },
	{ "item", " listitem menuitem treeitem option " },
	{ "list", " list listbox " },
	{ "image", " img " },
	{ "picture", " img " },
	{ "icon", " img button link " },
	{ "title", " heading " },
	{ "header", " heading columnheader banner " },
	{ "text", " text paragraph " },
	{ "label", " text " },
	{ "statictext", " text paragraph " },
	{ "cell", CELLS },
	{ "table", " " REINS_TABLE_ROLES " " },
	{ "column", " columnheader " },
	{ "webarea", " document " },
	{ "dialog", " dialog alertdialog " },
};

/* One way to read a description: as a label alone, or as a label and a role. */
typedef struct {
	char **label;
	char *role; /* as in role_words, or NULL */
} Reading;

static gboolean
role_fits(const char *role, const char *word)
{
	if (g_str_equal(role, word))
		return TRUE;
	for (gsize i = 0; i < G_N_ELEMENTS(role_words); i++) {
		if (role_words[i][0][0] != word[0] || !g_str_equal(role_words[i][0], word))
			continue;
		g_autofree char *spaced = g_strconcat(" ", role, " ", NULL);
		return strstr(role_words[i][1], spaced) != NULL;
	}
	return FALSE;
}

static gboolean
element_fits(const ReinsElement *element, const char *word)
{
	return role_fits(element->role, word) ||
	       (element->states & REINS_STATE_CLICKABLE && g_str_equal(word, "button"));
}

gboolean
reins_element_has_role(const ReinsElement *element, const char *words)
{
	g_auto(GStrv) split = reins_words_of(words);
	g_autofree char *word = g_strjoinv("", split);

	/* macOS spells a role as "AXButton". */
	return element_fits(element, word + (g_str_has_prefix(words, "AX") ? 2 : 0));
}

static void
reading_clear(gpointer data)
{
	Reading *reading = data;
	g_strfreev(reading->label);
	g_free(reading->role);
}

/* Takes @count words from @first for the role, and the rest but @fillers for the label. */
static void
add_reading(GArray *readings, char **words, guint first, guint count, const char *const *fillers)
{
	g_autoptr(GStrvBuilder) label = g_strv_builder_new();
	GString *role = g_string_new(NULL);

	for (guint i = 0; words[i] != NULL; i++) {
		if (i >= first && i < first + count)
			g_string_append(role, words[i]);
		else if (!g_strv_contains(fillers, words[i]))
			g_strv_builder_add(label, words[i]);
	}
	const Reading reading = { g_strv_builder_end(label), g_string_free(role, count == 0) };
	g_array_append_val(readings, reading);
}

static GArray *
read_description(const char *description)
{
	static const char *const all[] = { "a",        "the",     "an",  "called", "named",
					   "labelled", "labeled", "for", NULL };
	/* The A of "Plan A" is all that tells it from Plan B, so then the first filler is none. */
	const gboolean is_lettered =
		g_regex_match_simple("\\w\\W+(A\\b|a\\W*$)", description, G_REGEX_RAW, 0);
	const char *const *const fillers[] = { all + is_lettered, (const char *const[]){ NULL } };
	g_auto(GStrv) words = reins_words_of(description);
	const guint length = g_strv_length(words);
	const guint start = length > 1 && g_strv_contains(all, words[0]);
	GArray *readings = g_array_new(FALSE, FALSE, sizeof(Reading));

	g_array_set_clear_func(readings, reading_clear);
	for (gsize i = 0; i < G_N_ELEMENTS(fillers); i++) {
		add_reading(readings, words, 0, 0, fillers[i]);
		for (guint count = 1; count <= MIN(2, length - start); count++) {
			add_reading(readings, words, start, count, fillers[i]);
			add_reading(readings, words, length - count, count, fillers[i]);
		}
	}
	return readings;
}

/* Splitting drops punctuation, which is all there is to the label in "the - button". */
static void
add_symbol_reading(GArray *readings, const char *description)
{
	g_autoptr(GRegex) form =
		g_regex_new("^(?:the )?['\"]?([^\\w\\s]+?)['\"]? (\\w+)$", 0, 0, NULL);
	g_autofree char *valid = g_utf8_make_valid(description, -1);
	g_autoptr(GMatchInfo) match = NULL;

	if (g_regex_match(form, valid, 0, &match)) {
		g_autofree char *symbol = g_match_info_fetch(match, 1);
		const Reading reading = { reins_words_of(symbol), g_match_info_fetch(match, 2) };
		g_array_set_size(readings, 0);
		g_array_append_val(readings, reading);
	}
}

/* What else might be taken for the label of @element. */
static const char *
second_label(const ReinsTree *tree, const ReinsElement *element)
{
	if (element->states & REINS_STATE_PASSWORD)
		return "password";
	if (reins_element_is(element, "searchbox"))
		return "search";
	if (*element->name == '\0' && element > reins_tree_begin(tree) &&
	    reins_element_is_control(element) && reins_element_is(element - 1, "text"))
		return element[-1].name;
	return element->value;
}

static double
score_label(const GArray *readings, const ReinsElement *element, const char *label)
{
	if (label == NULL)
		return 0;

	g_auto(GStrv) words = reins_words_of(label);
	double best = 0;
	for (guint i = 0; i < readings->len; i++) {
		const Reading *reading = &g_array_index(readings, Reading, i);
		if (reading->role != NULL && !element_fits(element, reading->role))
			continue;
		const double score = reading->role != NULL && reading->label[0] == NULL
					     ? ROLE_ALONE_SCORE
					     : reins_words_similarity(reading->label, words);
		best = MAX(best, score);
	}
	return best;
}

/* "The Bob row" is the one that holds a Bob. Of two that nest, it is the inner. */
static double
score_contents(const Reading *reading, const ReinsTree *tree, const ReinsElement *holder)
{
	if (reading->role == NULL || reading->label[0] == NULL ||
	    g_str_equal(reading->role, "item") || !element_fits(holder, reading->role))
		return 0;

	const ReinsElement *end = reins_tree_after(tree, holder);
	double best = 0;
	for (const ReinsElement *at = holder + 1; at < end; at++) {
		if (reins_element_is(at, holder->role)) {
			at = reins_tree_after(tree, at) - 1;
			continue;
		}
		g_auto(GStrv) words = reins_words_of(at->value != NULL ? at->value : at->name);
		const double score = reins_words_similarity(reading->label, words);
		best = MAX(best, score);
	}
	return best;
}

static double
score_holder(const GArray *readings, const ReinsTree *tree, const ReinsElement *element)
{
	double best = 0;

	if (!reins_element_is_any(element, HOLDERS))
		return 0;
	for (guint i = 0; i < readings->len; i++) {
		const double score =
			score_contents(&g_array_index(readings, Reading, i), tree, element);
		best = MAX(best, score);
	}
	return best;
}

static double
score_element(const GArray *readings, const ReinsTree *tree, const ReinsElement *element)
{
	const double by_name = score_label(readings, element, element->name);
	const double by_second = score_label(readings, element, second_label(tree, element));
	const double by_id =
		reins_element_is_control(element) ? score_label(readings, element, element->id) : 0;
	const double by_contents = score_holder(readings, tree, element);

	return MAX(by_name, WEAKER_LABEL * MAX(MAX(by_second, by_id), by_contents));
}

/* A field is nearly always what is meant, rather than the text beside it that is its label. */
static double
merit(const ReinsMatchCandidate *candidate)
{
	const gboolean usable = reins_element_is_control(candidate->element) &&
				candidate->score > REINS_MATCH_THRESHOLD;
	const gboolean disabled = (candidate->element->states & REINS_STATE_DISABLED) != 0;

	return candidate->score + (usable ? 0.05 : 0) - (disabled ? 0.001 : 0);
}

static int
compare_candidates(gconstpointer a, gconstpointer b)
{
	return (merit(a) < merit(b)) - (merit(a) > merit(b));
}

GArray *
reins_tree_rank(const ReinsTree *tree, const char *description)
{
	g_autoptr(GArray) readings = read_description(description);
	GArray *candidates = g_array_new(FALSE, FALSE, sizeof(ReinsMatchCandidate));

	add_symbol_reading(readings, description);
	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		const ReinsMatchCandidate candidate = { at, score_element(readings, tree, at) };
		if (candidate.score > 0)
			g_array_append_val(candidates, candidate);
	}
	g_array_sort(candidates, compare_candidates); /* which is stable */
	return candidates;
}

const ReinsElement *
reins_tree_find(const ReinsTree *tree, const char *description)
{
	g_autoptr(GArray) candidates = reins_tree_rank(tree, description);
	const ReinsMatchCandidate *best = (const ReinsMatchCandidate *)candidates->data;

	return candidates->len > 0 && best->score > REINS_MATCH_THRESHOLD ? best->element : NULL;
}

char *
reins_tree_nearest(const ReinsTree *tree, const char *description)
{
	g_autoptr(GArray) candidates = reins_tree_rank(tree, description);
	return reins_candidates_name(candidates);
}

char *
reins_candidates_name(const GArray *candidates)
{
	GString *out = g_string_new(NULL);

	for (guint i = 0; i < MIN(candidates->len, NEAREST_COUNT); i++) {
		const ReinsMatchCandidate *candidate =
			&g_array_index(candidates, ReinsMatchCandidate, i);
		if (candidate->score < NEAREST_SCORE)
			break;
		const char *name = candidate->element->name;
		g_autofree char *start =
			g_strndup(name, reins_text_skip(name, NEAREST_CHARACTERS) - name);
		g_autofree char *quoted = reins_json_quote(start);
		g_string_append_printf(out, "%s%s %s", i > 0 ? ", " : "", candidate->element->role,
				       quoted);
	}
	return g_string_free(out, FALSE);
}

cJSON *
reins_match_describe(const ReinsTree *tree, const ReinsElement *element, guint ref,
		     const char *selector, ReinsRect bounds)
{
	g_autofree char *text = reins_tree_text(tree, element);
	cJSON *match = cJSON_CreateObject();

	cJSON_AddStringToObject(match, "ref", reins_ref_name(ref).text);
	cJSON_AddStringToObject(match, "role", element->role);
	cJSON_AddStringToObject(match, "name", element->name);
	cJSON_AddStringToObject(match, "selector", selector);
	cJSON_AddStringToObject(match, "value", element->value != NULL ? element->value : "");
	cJSON_AddStringToObject(match, "text", text);
	if (element->states & REINS_STATE_PASSWORD)
		cJSON_AddTrueToObject(match, "password");
	cJSON_AddItemToObject(match, "bounds", reins_rect_describe(bounds));
	return match;
}
