#include "ui/layout.h"

#include <string.h>

#define WIDE_COLUMNS 110
#define LEAST_PANE_ROWS 3
#define LEAST_PANE_COLUMNS 14

/* A nudge past the limit is forgotten, so that one the other way shows at once. */
static int
nudged(ReinsLayout *layout, ReinsDivider divider, int natural, int least, int most)
{
	const int usual = CLAMP(natural, least, most);
	const int size = CLAMP(usual + layout->nudges[divider], least, most);

	layout->nudges[divider] = size - usual;
	return size;
}

/* Each cut_ function takes that much off @rest, and returns it. */

static ReinsBox
cut_top(ReinsBox *rest, int rows)
{
	const ReinsBox cut = { rest->row, rest->column, rows, rest->columns };

	rest->row += rows;
	rest->rows -= rows;
	return cut;
}

static ReinsBox
cut_left(ReinsBox *rest, int columns)
{
	const ReinsBox cut = { rest->row, rest->column, rest->rows, columns };

	rest->column += columns;
	rest->columns -= columns;
	return cut;
}

static ReinsBox
cut_side(ReinsLayout *layout, ReinsBox *rest, int natural, int panes_after)
{
	return cut_left(rest, nudged(layout, REINS_DIVIDER_SIDE, natural, LEAST_PANE_COLUMNS,
				     rest->columns - panes_after * LEAST_PANE_COLUMNS));
}

static ReinsBox
cut_screen_rows(ReinsLayout *layout, ReinsBox *rest, int natural, int panes_below)
{
	return cut_top(rest, nudged(layout, REINS_DIVIDER_SCREEN, natural, LEAST_PANE_ROWS,
				    rest->rows - panes_below * LEAST_PANE_ROWS));
}

static ReinsBox
cut_code(ReinsLayout *layout, ReinsBox *rest, int natural)
{
	rest->rows -= nudged(layout, REINS_DIVIDER_CODE, natural, LEAST_PANE_ROWS,
			     rest->rows - LEAST_PANE_ROWS);
	return (ReinsBox){ rest->row + rest->rows, rest->column,
			   layout->clear.row + layout->clear.rows - rest->row - rest->rows,
			   rest->columns };
}

static void
share(ReinsLayout *layout, ReinsBox rest, int logs_columns)
{
	layout->panes[REINS_PANE_LOGS] = cut_left(&rest, logs_columns);
	layout->panes[REINS_PANE_VARIABLES] = rest;
}

static void
arrange_wide(ReinsLayout *layout, ReinsBox rest)
{
	/* A 16:10 screen, in cells twice as high as wide, is 3.2 columns to a row. */
	const int most_screen_rows = rest.rows - MAX(5, rest.rows / 5);
	const int screen_columns = MIN(rest.columns * 3 / 5, (most_screen_rows - 2) * 32 / 10 + 2);
	ReinsBox left = layout->clear = cut_side(layout, &rest, rest.columns - screen_columns, 2);

	layout->panes[REINS_PANE_CODE] = cut_code(layout, &left, left.rows * 2 / 5);
	layout->panes[REINS_PANE_RESULT] = left;
	layout->panes[REINS_PANE_SCREEN] = cut_screen_rows(
		layout, &rest, MIN(most_screen_rows, rest.columns * 10 / 32 + 2), 1);
	share(layout, rest, rest.columns / 2);
}

static void
arrange_rows(ReinsLayout *layout, ReinsBox rest, gboolean stacked)
{
	const int body_rows = rest.rows;
	ReinsBox top = cut_screen_rows(layout, &rest, body_rows / 2, 2);

	layout->clear = rest;
	layout->panes[REINS_PANE_CODE] = cut_code(layout, &rest, MAX(body_rows * 2 / 9, 6));
	if (stacked) {
		layout->panes[REINS_PANE_RESULT] = cut_side(layout, &rest, rest.columns / 2, 2);
		share(layout, rest, rest.columns / 2);
	} else {
		layout->panes[REINS_PANE_RESULT] = cut_side(layout, &top, top.columns * 11 / 20, 1);
		share(layout, rest, layout->panes[REINS_PANE_RESULT].columns);
	}
	layout->panes[REINS_PANE_SCREEN] = top;
}

void
reins_layout_arrange(ReinsLayout *layout, int rows, int columns, gboolean stacked)
{
	const ReinsBox body = { 0, 0, rows - REINS_BAR_ROWS, columns };

	layout->wide = columns >= WIDE_COLUMNS && !stacked;
	if (layout->wide)
		arrange_wide(layout, body);
	else
		arrange_rows(layout, body, stacked);
}

void
reins_layout_zoom(ReinsLayout *layout, int rows, int columns, ReinsPaneId pane)
{
	memset(layout->panes, 0, sizeof layout->panes);
	layout->clear = layout->panes[pane] = (ReinsBox){ 0, 0, rows - REINS_BAR_ROWS, columns };
}

void
reins_layout_widen(ReinsLayout *layout, ReinsPaneId pane, int columns)
{
	layout->nudges[REINS_DIVIDER_SIDE] += layout->panes[pane].column == 0 ? columns : -columns;
}

void
reins_layout_heighten(ReinsLayout *layout, ReinsPaneId pane, int rows)
{
	if (pane == REINS_PANE_CODE) {
		layout->nudges[REINS_DIVIDER_CODE] += rows;
		layout->nudges[REINS_DIVIDER_SCREEN] -= layout->wide ? 0 : rows;
	} else if (pane == REINS_PANE_RESULT && layout->wide) {
		layout->nudges[REINS_DIVIDER_CODE] -= rows;
	} else {
		layout->nudges[REINS_DIVIDER_SCREEN] += layout->panes[pane].row == 0 ? rows : -rows;
	}
}

ReinsPaneId
reins_layout_pane_at(const ReinsLayout *layout, int row, int column)
{
	ReinsPaneId pane = 0;

	while (pane < REINS_PANE_COUNT && !reins_box_holds(layout->panes[pane], row, column))
		pane++;
	return pane;
}

ReinsDivider
reins_layout_divider_at(const ReinsLayout *layout, int row, int column)
{
	const ReinsBox code = layout->panes[REINS_PANE_CODE];
	const ReinsBox result = layout->panes[REINS_PANE_RESULT];
	const ReinsBox screen = layout->panes[REINS_PANE_SCREEN];
	const ReinsBox dividers[REINS_DIVIDER_COUNT] = {
		{ result.row, result.columns - 1, result.rows + (layout->wide ? code.rows : 0), 2 },
		{ screen.row + screen.rows - 1, screen.column, 2, screen.columns },
		{ code.row - 1, code.column, 2, code.columns },
	};
	ReinsDivider divider = code.rows > 0 && screen.rows > 0 ? 0 : REINS_DIVIDER_COUNT;

	while (divider < REINS_DIVIDER_COUNT && !reins_box_holds(dividers[divider], row, column))
		divider++;
	return divider;
}

void
reins_layout_drag(ReinsLayout *layout, ReinsDivider divider, int rows, int columns)
{
	if (divider == REINS_DIVIDER_SIDE)
		layout->nudges[divider] += columns;
	else
		layout->nudges[divider] += divider == REINS_DIVIDER_SCREEN ? rows : -rows;
}
