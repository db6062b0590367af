#include "ui/frame.h"

#include <string.h>

#include "ui/bars/banner.h"
#include "ui/bars/keybar.h"
#include "ui/bars/status.h"
#include "ui/panes/pane.h"
#include "ui/panes/popup.h"
#include "ui/terminal/curses.h"

#define MOST_MESSAGE_ROWS 6

void
reins_frame_start_afresh(ReinsConsole *console)
{
	reins_output_forget(&console->output);
	if (console->display != NULL)
		reins_display_hide(console->display);
}

ReinsBox
reins_frame_take_foot(ReinsConsole *console, int rows)
{
	const ReinsBox foot = { console->surface.rows - rows, 0, rows, console->surface.columns };

	reins_surface_fill(&console->surface, foot, REINS_ROLE_TEXT);
	reins_status_draw(console, foot.row - 1);
	console->keybar_shown = FALSE;
	return (ReinsBox){ foot.row, 1, rows, foot.columns - 2 };
}

void
reins_frame_draw_message(ReinsConsole *console, ReinsRole role, const char *text)
{
	const ReinsBox row = { .columns = console->surface.columns - 2 };
	const int rows =
		CLAMP(reins_surface_paragraph(NULL, row, role, text, FALSE), 1, MOST_MESSAGE_ROWS);

	reins_surface_paragraph(&console->surface, reins_frame_take_foot(console, rows), role, text,
				FALSE);
}

static void
draw_pane(ReinsConsole *console, ReinsPaneId pane)
{
	const ReinsBox box = console->layout.panes[pane];
	const gboolean focused = console->focus == pane;
	const ReinsRole focus = console->driving ? REINS_ROLE_ERROR : REINS_ROLE_FOCUS;
	ReinsPen title = reins_pen_at(&console->surface,
				      (ReinsBox){ box.row, box.column + 1, 1, box.columns - 2 }, 0);

	reins_surface_frame(&console->surface, box, focused ? focus : REINS_ROLE_BORDER);
	reins_pen_printf(&title, focused ? focus : REINS_ROLE_HEADING, " %s ",
			 reins_panes[pane]->name);
	reins_panes[pane]->draw(console, box, &title);
}

static void
draw_text(ReinsConsole *console, const ReinsVerdict *verdict)
{
	const int rows = console->surface.rows - reins_banner_rows(console, console->surface.rows);
	const int columns = console->surface.columns;

	if (console->zoomed)
		reins_layout_zoom(&console->layout, rows, columns, console->focus);
	else
		reins_layout_arrange(&console->layout, rows, columns, verdict->needs_own_rows);
	for (ReinsPaneId pane = 0; pane < REINS_PANE_COUNT; pane++) {
		if (console->layout.panes[pane].rows > 0)
			draw_pane(console, pane);
	}
	reins_banner_draw(console);
	reins_popup_draw(console);

	if (console->notice != NULL && console->overlay.draw == NULL) {
		reins_frame_draw_message(console, console->notice_role, console->notice);
	} else {
		reins_frame_take_foot(console, 1);
		reins_keybar_draw(console);
		console->keybar_shown = TRUE;
	}
	if (console->overlay.draw != NULL) {
		console->surface.cursor_shown = FALSE;
		console->overlay.draw(console, console->overlay.data);
	}
}

static void
draw_too_small(ReinsConsole *console)
{
	const ReinsBox all = { 0, 0, console->surface.rows, console->surface.columns };
	g_autofree char *text =
		g_strdup_printf("The window is too small: reins needs %dx%d, and has %dx%d.",
				REINS_LEAST_COLUMNS, REINS_LEAST_ROWS, all.columns, all.rows);

	memset(console->layout.panes, 0, sizeof console->layout.panes);
	reins_surface_paragraph(&console->surface, all, REINS_ROLE_WARNING, text, FALSE);
}

static void
show_picture(ReinsConsole *console)
{
	const ReinsViewport *viewport = &console->viewport;
	const ReinsView view = {
		.image = console->slide->image,
		.crop = viewport->crop,
		.since = console->slide->earlier,
		.crosshair = viewport->aiming,
		.crosshair_x = viewport->aiming ? viewport->aim.x : 0,
		.crosshair_y = viewport->aiming ? viewport->aim.y : 0,
	};

	reins_display_show(console->display, &view, &viewport->canvas);
}

/* A sixel picture covers only a part of its last row and column, where an older one would show. */
static void
wipe_rim(ReinsConsole *console, ReinsBox cells)
{
	const ReinsBox bottom = { cells.row + cells.rows - 1, cells.column, 1, cells.columns };
	const ReinsBox right = { cells.row, cells.column + cells.columns - 1, cells.rows, 1 };

	reins_display_damage(console->display);
	reins_surface_fill(&console->surface, bottom, REINS_ROLE_TEXT);
	reins_surface_fill(&console->surface, right, REINS_ROLE_TEXT);
	reins_output_show(&console->output, &console->surface, TRUE);
	reins_surface_fill(&console->surface, cells, REINS_ROLE_PICTURE);
}

static gboolean
has_moved(const ReinsViewport *before, const ReinsViewport *now)
{
	return before->cells.rows > 0 &&
	       (memcmp(&before->cells, &now->cells, sizeof now->cells) != 0 ||
		memcmp(&before->fitted, &now->fitted, sizeof now->fitted) != 0);
}

void
reins_frame_draw(ReinsConsole *console)
{
	const ReinsViewport before = console->viewport;
	const ReinsVerdict verdict = reins_probe_verdict(reins_terminal_probe(console->terminal));
	int rows, columns;

	reins_curses_size(&rows, &columns);
	reins_surface_reset(&console->surface, rows, columns);
	console->viewport.cells = (ReinsBox){ 0 };
	if (rows < REINS_LEAST_ROWS || columns < REINS_LEAST_COLUMNS)
		draw_too_small(console);
	else
		draw_text(console, &verdict);

	/* While anything covers a part of the picture, new frames are held back. */
	const ReinsBox cells = console->viewport.cells;
	const gboolean in_view = cells.rows > 0 &&
				 reins_surface_is_all(&console->surface, cells, REINS_ROLE_PICTURE);

	if (!in_view)
		reins_display_hide(console->display);
	else if (verdict.graphics == REINS_GRAPHICS_SIXEL && has_moved(&before, &console->viewport))
		wipe_rim(console, cells);
	else if (verdict.needs_own_rows &&
		 reins_output_would_touch(&console->output, &console->surface, cells))
		reins_display_damage(console->display);
	reins_output_show(&console->output, &console->surface, cells.rows > 0);
	if (in_view)
		show_picture(console);
}
