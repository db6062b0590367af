/* Where the panes go. The two bottom rows are for the status line and the key bar. */
#pragma once

#include "ui/draw/surface.h"

#define REINS_BAR_ROWS 2
#define REINS_LEAST_COLUMNS 50
#define REINS_LEAST_ROWS 14

typedef enum {
	REINS_PANE_CODE,
	REINS_PANE_RESULT,
	REINS_PANE_SCREEN,
	REINS_PANE_LOGS,
	REINS_PANE_VARIABLES,
	REINS_PANE_COUNT,
} ReinsPaneId;

typedef enum {
	REINS_DIVIDER_SIDE,   /* at the right of the result; it grows rightwards */
	REINS_DIVIDER_SCREEN, /* under the screen; downwards */
	REINS_DIVIDER_CODE,   /* above the code; upwards */
	REINS_DIVIDER_COUNT,
} ReinsDivider;

typedef struct {
	int nudges[REINS_DIVIDER_COUNT]; /* cells by which the user has moved each */

	ReinsBox panes[REINS_PANE_COUNT]; /* empty for those not shown */
	ReinsBox clear;                   /* around the code: a pop-up there harms no picture */
	gboolean wide;
} ReinsLayout;

/* With @stacked, no other pane shares a row with the screen. */
void reins_layout_arrange(ReinsLayout *layout, int rows, int columns, gboolean stacked);
void reins_layout_zoom(ReinsLayout *layout, int rows, int columns, ReinsPaneId pane);

void reins_layout_widen(ReinsLayout *layout, ReinsPaneId pane, int columns);
void reins_layout_heighten(ReinsLayout *layout, ReinsPaneId pane, int rows);
/* Each is the _COUNT of its type if there is none at that cell. */
ReinsPaneId reins_layout_pane_at(const ReinsLayout *layout, int row, int column);
ReinsDivider reins_layout_divider_at(const ReinsLayout *layout, int row, int column);
void reins_layout_drag(ReinsLayout *layout, ReinsDivider divider, int rows, int columns);
