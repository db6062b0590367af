/* Google Sheets draws its grid on a canvas, so a cell is reached by the name box and formula bar.
 */
#include <string.h>

#include "base/error.h"
#include "computer/pro/bindings.h"
#include "computer/pro/labels.h"
#include "computer/pro/scene.h"
#include "computer/tree/match.h"
#include "computer/tree/print.h"
#include "computer/vocabulary/finding.h"

#define LAST_COLUMN 26

typedef struct {
	const char *name;
	const char *selector;
} Field;

static const Field name_box = { "name box", "#t-name-box" };
static const Field formula_bar = {
	"formula bar", "#t-formula-bar-input [contenteditable], #t-formula-bar-input:read-write"
};

static ReinsTab *
find_sheet(const ReinsCall *call, GError **error)
{
	g_autoptr(ReinsWindow) window = reins_frontmost_window(call, error);
	ReinsTab *tab = window != NULL ? reins_window_tab(call, window) : NULL;

	if (window != NULL && tab == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "the frontmost window is no page: Open() the sheet first");
	return tab;
}

/* By the id that it has in every language, or else by its English label. */
static gboolean
find_field(const ReinsPage *page, const Field *field, ReinsRefName *ref, GError **error)
{
	g_autoptr(ReinsTree) tree = reins_page_search(page, field->selector, error);
	if (tree == NULL)
		return FALSE;

	g_autofree char *words = g_strconcat(field->name, " field", NULL);
	const ReinsElement *found = reins_first_matched(tree);
	if (found == NULL)
		found = reins_tree_find(tree, words);
	if (found == NULL || found->key == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "the page has no %s: Open() a sheet, and show its formula bar",
			    field->name);
		return FALSE;
	}
	*ref = reins_ref_name(reins_tab_add_ref(page->tab, found->key));
	return TRUE;
}

static char *
read_field(const ReinsPage *page, const char *ref, GError **error)
{
	g_autoptr(cJSON) text = reins_page_evaluate(
		page, "(field) => field.value ?? field.innerText.replace(/\\n$/, '')", ref, error);

	return text != NULL ? g_strdup(cJSON_IsString(text) ? text->valuestring : "") : NULL;
}

/* Gives the ref of the formula bar. A sheet that lacks the cell stays at the one it was at. */
static gboolean
go_to_cell(const ReinsPage *page, const char *cell, ReinsRefName *bar, GError **error)
{
	guint row, column;
	ReinsRefName box;
	if (!reins_label_parse(cell, &row, &column, error) ||
	    !find_field(page, &name_box, &box, error))
		return FALSE;

	const ReinsLabel label = reins_label_of(row, column);
	const ReinsPageTyping typing = { box.text, label.text, .clear = TRUE, .submit = TRUE };
	g_autofree char *reached =
		reins_page_type(page, &typing, error) && reins_page_catch_up(page, FALSE, error)
			? read_field(page, box.text, error)
			: NULL;
	if (reached == NULL)
		return FALSE;

	/* Merged cells show as a range. */
	*strchrnul(reached, ':') = '\0';
	if (g_str_equal(reached, label.text))
		return find_field(page, &formula_bar, bar, error);
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "the sheet did not go to %s",
		    label.text);
	return FALSE;
}

static char *
read_cell(const ReinsPage *page, const char *cell, GError **error)
{
	ReinsRefName bar;
	return go_to_cell(page, cell, &bar, error) ? read_field(page, bar.text, error) : NULL;
}

static cJSON *
get_cell_value(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsTab) tab = find_sheet(call, error);
	g_autofree char *value = tab != NULL ? read_cell(REINS_SCENE_PAGE(call, tab),
							 reins_call_string(call, "cell", ""), error)
					     : NULL;

	return value != NULL ? cJSON_CreateString(value) : NULL;
}

/* Enter ends the entry, so a line break in it is Alt+Enter. */
static gboolean
enter_value(const ReinsPage *page, const char *bar, const char *value, GError **error)
{
	g_auto(GStrv) lines = g_regex_split_simple("\\r\\n?|\\n", value, G_REGEX_RAW, 0);
	ReinsPageTyping typing = { bar, lines[0] != NULL ? lines[0] : "", .clear = TRUE };

	if (!reins_page_point(page, bar, &(ReinsPointing){ .gesture = *REINS_CLICKS(1) }, error) ||
	    !reins_page_type(page, &typing, error))
		return FALSE;
	for (guint i = 1; i < g_strv_length(lines); i++) {
		if (!reins_page_press(page, "Alt+Enter", error) ||
		    !reins_page_type(page, &(ReinsPageTyping){ .text = lines[i] }, error))
			return FALSE;
	}
	return reins_page_press(page, "Enter", error) && reins_page_catch_up(page, FALSE, error);
}

static cJSON *
set_cell_value(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsTab) tab = find_sheet(call, error);
	const ReinsPage *page = REINS_SCENE_PAGE(call, tab);
	const cJSON *value = reins_json_member(call->arguments, "value");
	g_autofree char *text =
		cJSON_IsString(value) ? g_strdup(value->valuestring) : reins_json_print(value);
	ReinsRefName bar;

	if (tab != NULL && go_to_cell(page, reins_call_string(call, "cell", ""), &bar, error))
		enter_value(page, bar.text, text, error);
	return NULL;
}

/* @known are the headers read so far, to which this adds. 0 with @error set if it is not there. */
static guint
find_column(const ReinsPage *page, const char *header, GPtrArray *known, GError **error)
{
	g_autofree char *wanted = reins_cell_text_fold(header);

	for (guint column = 1; column <= LAST_COLUMN; column++) {
		if (column > known->len)
			g_ptr_array_add(known,
					read_cell(page, reins_label_of(1, column).text, error));
		if (known->pdata[column - 1] == NULL)
			return 0;
		g_autofree char *found = reins_cell_text_fold(known->pdata[column - 1]);
		if (g_str_equal(found, wanted))
			return column;
	}

	g_autofree char *quoted = reins_json_quote(header);
	g_autoptr(cJSON) others = cJSON_CreateArray();
	for (guint i = 0; i < known->len; i++) {
		if (*(const char *)known->pdata[i] != '\0')
			cJSON_AddItemToArray(others, cJSON_CreateString(known->pdata[i]));
	}
	g_autofree char *names = reins_json_print(others);
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
		    "there is no header %s in A1 to Z1, which hold %s", quoted, names);
	return 0;
}

static cJSON *
get_columns(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsTab) tab = find_sheet(call, error);
	g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(cJSON) letters = cJSON_CreateArray();
	const cJSON *header;

	if (tab == NULL)
		return NULL;
	cJSON_ArrayForEach (header, reins_json_member(call->arguments, "headers")) {
		const guint column =
			find_column(REINS_SCENE_PAGE(call, tab), header->valuestring, known, error);
		if (column == 0)
			return NULL;
		cJSON_AddItemToArray(letters, cJSON_CreateString(reins_label_of(0, column).text));
	}
	return g_steal_pointer(&letters);
}

const ReinsCallBinding reins_pro_sheet_bindings[] = {
	{ "GetGoogleSheetCellValue", get_cell_value },
	{ "SetGoogleSheetCellValue", set_cell_value },
	{ "GetGoogleSheetColumns", get_columns },
	{ 0 },
};
