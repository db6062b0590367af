#include "ui/panes/pane.h"

const ReinsPane *const reins_panes[REINS_PANE_COUNT] = {
	[REINS_PANE_CODE] = &reins_code_pane,           [REINS_PANE_RESULT] = &reins_result_pane,
	[REINS_PANE_SCREEN] = &reins_screen_pane,       [REINS_PANE_LOGS] = &reins_logs_pane,
	[REINS_PANE_VARIABLES] = &reins_variables_pane,
};

ReinsListing *
reins_pane_listing(const ReinsConsole *console, ReinsPaneId pane)
{
	return pane == REINS_PANE_LOGS && console->in_past ? console->past_logs
							   : console->listings[pane];
}

void
reins_pane_draw_message(ReinsConsole *console, ReinsBox box, const char *text)
{
	ReinsBox inside = reins_box_inside(box, 1);
	const int spare = inside.rows - reins_surface_paragraph(NULL, inside, 0, text, TRUE);

	inside.row += MAX(0, spare) / 2;
	inside.rows -= MAX(0, spare) / 2;
	reins_surface_paragraph(&console->surface, inside, REINS_ROLE_FAINT, text, TRUE);
}

ReinsPen
reins_pane_footer(ReinsConsole *console, ReinsBox box)
{
	return reins_pen_at(
		&console->surface,
		(ReinsBox){ box.row + box.rows - 1, box.column + 1, 1, box.columns - 2 }, 0);
}

void
reins_pane_draw_listing(ReinsConsole *console, ReinsPaneId pane, const char *nothing)
{
	ReinsListing *listing = reins_pane_listing(console, pane);
	const ReinsBox box = console->layout.panes[pane];
	const ReinsBox inside = reins_box_inside(box, 1);
	const gboolean focused = console->focus == pane;
	ReinsPen footer = reins_pane_footer(console, box);

	if (listing->filter != NULL)
		reins_pen_printf(&footer, REINS_ROLE_MATCH, " only “%s” ", listing->filter);
	reins_listing_draw(listing, &console->surface, inside, focused);
	reins_listing_draw_thumb(
		listing, &console->surface,
		(ReinsBox){ inside.row, box.column + box.columns - 1, inside.rows, 1 },
		focused ? REINS_ROLE_FOCUS : REINS_ROLE_BORDER);
	if (listing->rows->len == 0)
		reins_pane_draw_message(
			console, box, listing->filter != NULL ? "No line has that text" : nothing);
}

void
reins_pane_point_listing(ReinsConsole *console, ReinsPaneId pane, const ReinsMouse *mouse)
{
	ReinsListing *listing = reins_pane_listing(console, pane);

	if (reins_mouse_wheel(mouse) != 0)
		reins_listing_scroll(listing, reins_mouse_scroll(mouse));
	else if (mouse->action == REINS_MOUSE_PRESS && reins_listing_point(listing, mouse->row))
		reins_panes[pane]->activate(console);
}

ReinsOutcome
reins_outcome_of(const ReinsBlock *block)
{
	if (!reins_block_is_over(block) || block->state == REINS_BLOCK_UNKNOWN)
		return (ReinsOutcome){ "?", REINS_ROLE_WARNING };
	return reins_block_succeeded(block) ? (ReinsOutcome){ "✓", REINS_ROLE_SUCCESS }
					    : (ReinsOutcome){ "✗", REINS_ROLE_ERROR };
}
