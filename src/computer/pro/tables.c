/* The calls on the tables of pages and apps. A table's first row is 1, be it of headers or not. */
#include "base/error.h"
#include "computer/pro/bindings.h"
#include "computer/pro/element.h"
#include "computer/pro/labels.h"
#include "computer/pro/ranks.h"
#include "computer/pro/text.h"
#include "computer/tree/match.h"

#define MOST_HEADERS_NAMED 20

static gboolean
is_cell(const ReinsElement *element)
{
	return element->row != 0;
}

/* The cell that @element is, or is in. */
static const ReinsElement *
cell_of(const ReinsTree *tree, const ReinsElement *element, GError **error)
{
	const ReinsElement *cell = element;
	const char *role = element->role;

	while (cell != NULL && !is_cell(cell))
		cell = reins_tree_parent(tree, cell);
	if (cell == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "that %s is in no cell of a table", role);
	return cell;
}

static gboolean
check_not_cut(const ReinsElement *element, GError **error)
{
	if (!(element->states & REINS_STATE_CUT))
		return TRUE;
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
		    "the table is over the limit of 50,000 cells");
	return FALSE;
}

/* What was not found may be among the cells that were left out. */
static gboolean
check_tables_are_whole(const ReinsTree *tree, GError **error)
{
	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		if (at->states & REINS_STATE_CUT &&
		    reins_tree_closest(tree, at, REINS_TABLE_ROLES) != NULL)
			return check_not_cut(at, error);
	}
	return TRUE;
}

/* The cells under @holder, but not those of the tables in them. NULL if some were left out. */
static GPtrArray *
cells_in(const ReinsTree *tree, const ReinsElement *holder, GError **error)
{
	g_autoptr(GPtrArray) cells = g_ptr_array_new();
	const ReinsElement *end = reins_tree_after(tree, holder);

	for (const ReinsElement *at = holder + 1; at < end;
	     at = is_cell(at) ? reins_tree_after(tree, at) : at + 1) {
		if (!check_not_cut(at, error))
			return NULL;
		if (is_cell(at))
			g_ptr_array_add(cells, (gpointer)at);
	}
	return g_steal_pointer(&cells);
}

static GPtrArray *
cells_around(const ReinsTree *tree, const ReinsElement *cell, GError **error)
{
	const ReinsElement *table = reins_tree_closest(tree, cell, REINS_TABLE_ROLES);
	return cells_in(tree, table != NULL ? table : reins_tree_begin(tree), error);
}

/* Those of @cells that are in line with @like along @axis, or all if it is NULL. */
static cJSON *
list_cells(ReinsCall *call, ReinsScene *scene, const GPtrArray *cells, const ReinsElement *like,
	   const char *axis)
{
	g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(ReinsMatchCandidate));
	const gboolean is_row = g_str_equal(axis, "x");
	cJSON *handles = cJSON_CreateArray();

	for (guint i = 0; i < cells->len; i++) {
		const ReinsElement *cell = cells->pdata[i];
		if (like == NULL ||
		    (is_row ? cell->row == like->row : cell->column == like->column))
			g_array_append_vals(line, &(ReinsMatchCandidate){ cell, 1 }, 1);
	}
	/* A row may run from right to left, but a column is always in order. */
	if (is_row)
		reins_candidates_sort(line, axis);
	for (guint i = 0; i < line->len; i++)
		cJSON_AddItemToArray(
			handles,
			reins_ui_element_handle(
				call, scene, g_array_index(line, ReinsMatchCandidate, i).element));
	return handles;
}

static cJSON *
get_cells(ReinsCall *call, GError **error)
{
	const ReinsUiElement *row = reins_call_handle_argument(call, "row");
	const ReinsUiElement *given =
		row != NULL ? row : reins_call_handle_argument(call, "column");
	if (given == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "row or column is required");
		return NULL;
	}

	const gboolean is_row = row != NULL && reins_element_is(row->element, "row");
	g_auto(ReinsUiElement) now = (is_row ? reins_ui_element_refresh
					     : reins_ui_element_in_context)(call, given, error);
	if (now.scene == NULL)
		return NULL;

	const ReinsTree *tree = now.scene->tree;
	const ReinsElement *like = is_row ? NULL : cell_of(tree, now.element, error);
	g_autoptr(GPtrArray) cells = is_row         ? cells_in(tree, now.element, error)
				     : like != NULL ? cells_around(tree, like, error)
						    : NULL;
	return cells != NULL ? list_cells(call, now.scene, cells, like, row != NULL ? "x" : "y")
			     : NULL;
}

static cJSON *
get_cell_value(ReinsCall *call, GError **error)
{
	g_auto(ReinsUiElement) now =
		reins_ui_element_refresh(call, reins_call_handle_argument(call, "cell"), error);
	g_autofree char *value =
		now.scene != NULL ? reins_pro_attribute(now.scene->tree, now.element, "value")
				  : NULL;

	return value != NULL ? cJSON_CreateString(value) : NULL;
}

static cJSON *
label_of(const ReinsElement *cell)
{
	return cJSON_CreateString(reins_label_of(cell->row, cell->column).text);
}

static cJSON *
get_cell_label(ReinsCall *call, GError **error)
{
	const ReinsUiElement *given = reins_call_handle_argument(call, "cell");
	const ReinsElement *cell = cell_of(given->scene->tree, given->element, error);

	return cell != NULL ? label_of(cell) : NULL;
}

/* A cell that holds a table is only there to lay the page out. */
static gboolean
is_innermost(const ReinsTree *tree, const ReinsElement *cell)
{
	const ReinsElement *end = reins_tree_after(tree, cell);

	for (const ReinsElement *at = cell + 1; at < end; at++) {
		if (is_cell(at))
			return FALSE;
	}
	return is_cell(cell);
}

/* The first cell with each text, and by "\n" and its folded form, the first like it. */
static GHashTable *
index_cells(const ReinsTree *tree, gboolean only_headers)
{
	GHashTable *cells = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	for (const ReinsElement *at = reins_tree_end(tree); at-- > reins_tree_begin(tree);) {
		if (!is_cell(at) || !is_innermost(tree, at) ||
		    (only_headers && at->row != 1 && !reins_element_is(at, "columnheader")))
			continue;

		g_autofree char *text = reins_pro_content(tree, at, "flat");
		g_autofree char *folded = reins_cell_text_fold(text);
		g_hash_table_insert(cells, g_strconcat("\n", folded, NULL), (gpointer)at);
		g_hash_table_insert(cells, g_steal_pointer(&text), (gpointer)at);
	}
	return cells;
}

static const ReinsElement *
find_cell(GHashTable *cells, const char *value)
{
	g_autofree char *folded = reins_cell_text_fold(value);
	g_autofree char *key = g_strconcat("\n", folded, NULL);

	return g_hash_table_lookup(cells, g_hash_table_contains(cells, value) ? value : key);
}

static cJSON *
get_cell_indices(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsScene) scene = reins_scene_front(call, TRUE, error);
	g_autoptr(cJSON) labels = cJSON_CreateArray();
	const cJSON *value;

	if (scene == NULL)
		return NULL;
	g_autoptr(GHashTable) cells = index_cells(scene->tree, FALSE);
	cJSON_ArrayForEach (value, reins_json_member(call->arguments, "cellValues")) {
		const ReinsElement *cell = find_cell(cells, value->valuestring);
		if (cell == NULL && !check_tables_are_whole(scene->tree, error))
			return NULL;
		if (cell == NULL) {
			g_autofree char *quoted = reins_json_quote(value->valuestring);
			g_autofree char *nearest =
				reins_tree_nearest(scene->tree, value->valuestring);
			g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "no cell holds %s%s%s",
				    quoted, *nearest != '\0' ? "; the nearest: " : "", nearest);
			return NULL;
		}
		cJSON_AddItemToArray(labels, label_of(cell));
	}
	return g_steal_pointer(&labels);
}

static char *
name_headers(const ReinsTree *tree)
{
	GString *names = g_string_new(NULL);
	guint count = 0;

	for (const ReinsElement *at = reins_tree_begin(tree);
	     at < reins_tree_end(tree) && count < MOST_HEADERS_NAMED; at++) {
		if (at->row != 1 || !is_innermost(tree, at))
			continue;
		g_autofree char *text = reins_pro_attribute(tree, at, "description");
		g_autofree char *quoted = reins_json_quote(text);
		g_string_append_printf(names, "%s%s", count++ > 0 ? ", " : "the headers are ",
				       quoted);
	}
	if (count == 0)
		g_string_append(names, "the window shows no table");
	return g_string_free(names, FALSE);
}

/* A header often has more in it than its name, such as an arrow for the order. */
static const ReinsElement *
find_header(const ReinsTree *tree, const char *header)
{
	g_autoptr(GHashTable) headers = index_cells(tree, TRUE);
	const ReinsElement *exact = find_cell(headers, header);
	if (exact != NULL)
		return exact;

	g_autoptr(GArray) alike = reins_tree_rank(tree, header);
	for (guint i = 0; i < alike->len; i++) {
		const ReinsMatchCandidate *candidate =
			&g_array_index(alike, ReinsMatchCandidate, i);
		const ReinsElement *cell = candidate->score > REINS_MATCH_THRESHOLD
						   ? cell_of(tree, candidate->element, NULL)
						   : NULL;
		if (cell != NULL && reins_element_is(cell, "columnheader"))
			return cell;
	}
	return NULL;
}

static const ReinsElement *
find_top_of_column(const ReinsCall *call, const ReinsTree *tree, GError **error)
{
	const char *header = reins_pro_word(call, "header"), *index = reins_pro_word(call, "index");
	const ReinsElement *top = header != NULL ? find_header(tree, header) : NULL;
	guint row = 0, column = 0;

	if (header == NULL && !reins_label_parse(index, &row, &column, error))
		return NULL;
	for (const ReinsElement *at = reins_tree_begin(tree);
	     header == NULL && top == NULL && at < reins_tree_end(tree); at++) {
		if (at->row == row && at->column == column && is_innermost(tree, at))
			top = at;
	}
	if (top == NULL && check_tables_are_whole(tree, error)) {
		g_autofree char *quoted = reins_json_quote(header != NULL ? header : index);
		g_autofree char *names = name_headers(tree);
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "there is no header %s: %s",
			    quoted, names);
	}
	return top;
}

static cJSON *
get_table_column(ReinsCall *call, GError **error)
{
	if (reins_pro_word(call, "header") == NULL && reins_pro_word(call, "index") == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "header or index is required");
		return NULL;
	}
	g_autoptr(ReinsScene) scene = reins_scene_front(call, TRUE, error);
	const ReinsElement *top =
		scene != NULL ? find_top_of_column(call, scene->tree, error) : NULL;
	g_autoptr(GPtrArray) cells = top != NULL ? cells_around(scene->tree, top, error) : NULL;
	if (cells == NULL)
		return NULL;

	cJSON *column = cJSON_CreateObject();
	for (guint i = 0; i < cells->len; i++) {
		const ReinsElement *cell = cells->pdata[i];
		if (cell->column == top->column && cell->row > top->row)
			cJSON_AddItemToObject(column, reins_label_of(cell->row, cell->column).text,
					      reins_ui_element_handle(call, scene, cell));
	}
	return column;
}

const ReinsCallBinding reins_pro_table_bindings[] = {
	{ "GetCells", get_cells },
	{ "GetCellValue", get_cell_value },
	{ "GetCellLabel", get_cell_label },
	{ "GetCellIndices", get_cell_indices },
	{ "GetTableColumn", get_table_column },
	{ 0 },
};
