#include "computer/tree/rows.h"

typedef struct {
	const ReinsElement *shown; /* a cell that is wholly in view, or NULL */
	GHashTable *columns;       /* a cell with a place, by its column */
} Landmarks;

static Landmarks
find_landmarks(const ReinsTree *tree, const ReinsElement *table)
{
	Landmarks marks = { .columns = g_hash_table_new(NULL, NULL) };
	const ReinsElement *end = reins_tree_after(tree, table);

	for (const ReinsElement *at = table + 1; at < end; at = reins_tree_after(tree, at)) {
		if (at->row == 0 || reins_rect_is_empty(at->bounds))
			continue;
		g_hash_table_insert(marks.columns, GUINT_TO_POINTER(at->column), (gpointer)at);
		if (reins_element_is(at, "cell") &&
		    (marks.shown == NULL || at->bounds.height > marks.shown->bounds.height))
			marks.shown = at;
	}
	return marks;
}

static ReinsRect
place_of(const ReinsElement *cell, const Landmarks *marks)
{
	const ReinsElement *column =
		g_hash_table_lookup(marks->columns, GUINT_TO_POINTER(cell->column));
	const ReinsElement *shown = marks->shown;

	if (!reins_rect_is_empty(cell->bounds) || column == NULL || shown == NULL)
		return cell->bounds;
	/* The rows in view are a little farther apart than they are high, so these keep clear. */
	const int rows_away = (int)cell->row - (int)shown->row;
	return (ReinsRect){ column->bounds.x,
			    shown->bounds.y + rows_away * shown->bounds.height * 2,
			    column->bounds.width, shown->bounds.height };
}

static void
add_cell(ReinsTree *out, const ReinsTree *tree, const ReinsElement *cell, ReinsRect place)
{
	const ReinsElement *end = reins_tree_after(tree, cell);

	for (const ReinsElement *at = cell; at < end; at++) {
		ReinsElement copy = *at;
		copy.depth++;
		if (reins_rect_is_empty(copy.bounds))
			copy.bounds = place;
		reins_tree_add(out, &copy);
	}
}

/* Returns what follows the row. */
static const ReinsElement *
add_row(ReinsTree *out, const ReinsTree *tree, const ReinsElement *first, const Landmarks *marks)
{
	const guint index = reins_tree_size(out);
	const ReinsElement *at = first;

	reins_tree_add(out, &(ReinsElement){ .role = "row",
					     .key = first->key,
					     .states = first->states & REINS_STATE_OFFSCREEN,
					     .depth = first->depth });
	for (; at < reins_tree_end(tree) && at->depth == first->depth && at->row == first->row;
	     at = reins_tree_after(tree, at)) {
		const ReinsRect place = place_of(at, marks);
		add_cell(out, tree, at, place);
		ReinsElement *row = reins_tree_begin(out) + index;
		row->bounds = reins_rect_union(row->bounds, place);
	}
	return at;
}

/* Returns what follows the table. */
static const ReinsElement *
add_table(ReinsTree *out, const ReinsTree *tree, const ReinsElement *table)
{
	const Landmarks marks = find_landmarks(tree, table);
	const ReinsElement *end = reins_tree_after(tree, table);

	reins_tree_add(out, table);
	for (const ReinsElement *at = table + 1; at < end;) {
		if (at->row != 0 && at->depth == table->depth + 1)
			at = add_row(out, tree, at, &marks);
		else
			reins_tree_add(out, at++);
	}
	g_hash_table_unref(marks.columns);
	return end;
}

ReinsTree *
reins_tree_with_rows(const ReinsTree *tree)
{
	ReinsTree *out = reins_tree_new();

	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree);) {
		if (reins_element_is_any(at, REINS_TABLE_ROLES))
			at = add_table(out, tree, at);
		else
			reins_tree_add(out, at++);
	}
	return out;
}
