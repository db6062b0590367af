#include "ui/bars/banner.h"

#include "recording/reader.h"

#define CAPTION_ROWS 2
#define CLOCK_COLUMNS 9
#define MOST_DOTS 60

static int
track_rows(const ReinsConsole *console)
{
	return console->powers & REINS_POWER_LOOKING ? 1 : 0;
}

int
reins_banner_rows(const ReinsConsole *console, int rows)
{
	const int wanted = track_rows(console) + (console->mode->captioned ? CAPTION_ROWS : 0);
	return CLAMP(rows - REINS_LEAST_ROWS, 0, wanted);
}

/* The line along which the blocks lie. */
static ReinsBox
track_of(const ReinsConsole *console)
{
	return (ReinsBox){ console->surface.rows - REINS_BAR_ROWS - 1, CLOCK_COLUMNS, 1,
			   console->surface.columns - 2 * CLOCK_COLUMNS };
}

static int
column_of(guint number, guint count, int spread)
{
	return count > 1 ? (int)((gint64)(number - 1) * spread / (count - 1)) : 0;
}

static char *
clock_of(const ReinsIndex *recording, guint number)
{
	const gint64 start = reins_recording_entry(recording, 1)->started_at;
	const gint64 seconds =
		MAX(reins_recording_entry(recording, number)->started_at - start, 0) / 1000;

	if (seconds >= 100 * 3600)
		return g_strdup_printf("%d days", (int)(seconds / 86400));
	if (seconds >= 3600)
		return g_strdup_printf("%dh%02d", (int)(seconds / 3600), (int)(seconds / 60 % 60));
	return g_strdup_printf("%d:%02d", (int)(seconds / 60), (int)(seconds % 60));
}

static void
draw_dot(ReinsConsole *console, ReinsPen pen, guint number)
{
	const ReinsBlockStanding standing = reins_timeline_standing(console->timeline, number);

	if (number == console->shown)
		reins_pen_put(&pen, standing.succeeded ? REINS_ROLE_FOCUS : REINS_ROLE_ERROR, U'█');
	else if (standing.dropped)
		reins_pen_put(&pen, REINS_ROLE_FAINT, U'○');
	else if (standing.succeeded)
		reins_pen_put(&pen, number < console->shown ? REINS_ROLE_ACCENT : REINS_ROLE_BORDER,
			      U'●');
	else
		reins_pen_put(&pen, REINS_ROLE_ERROR, U'✗');
}

static void
draw_track(ReinsConsole *console)
{
	const guint count = reins_timeline_count(console->timeline);
	const gboolean dotted = count <= MOST_DOTS;
	const ReinsBox track = track_of(console);
	const int spread = track.columns - 1;
	ReinsPen pen = reins_pen_at(&console->surface,
				    (ReinsBox){ track.row, 0, 1, console->surface.columns }, 0);
	g_autofree char *now = clock_of(console->mode->recording, console->shown);
	g_autofree char *end = clock_of(console->mode->recording, count);

	reins_pen_printf(&pen, REINS_ROLE_FAINT, "%*s ", CLOCK_COLUMNS - 1, now);
	for (int column = 0; column < track.columns; column++) {
		const gboolean passed = column < column_of(console->shown, count, spread);
		reins_pen_put(&pen, passed ? REINS_ROLE_ACCENT : REINS_ROLE_BORDER,
			      passed ? U'━' : U'─');
	}
	reins_pen_printf(&pen, REINS_ROLE_FAINT, " %s", end);

	for (guint number = 1; dotted && number <= count; number++) {
		pen.column = track.column + column_of(number, count, spread);
		draw_dot(console, pen, number);
	}
	pen.column = track.column + column_of(console->shown, count, spread);
	draw_dot(console, pen, console->shown);
}

static void
draw_caption(ReinsConsole *console, ReinsBox box)
{
	const char *caption = reins_console_caption(console);
	const ReinsBox words = { box.row, 1, box.rows, box.columns - 2 };

	if (caption != NULL)
		reins_surface_paragraph(&console->surface, words, REINS_ROLE_HEADING, caption,
					TRUE);
	if (console->pressed != NULL) {
		g_autofree char *cap = g_strdup_printf(" %s ", console->pressed);
		ReinsPen pen = reins_pen_at(&console->surface, box, box.rows - 1);

		pen.end--;
		reins_pen_write_right(&pen, REINS_ROLE_SELECTION, cap);
	}
}

void
reins_banner_draw(ReinsConsole *console)
{
	const int rows = reins_banner_rows(console, console->surface.rows);
	const ReinsBox caption = { console->surface.rows - REINS_BAR_ROWS - rows, 0,
				   rows - track_rows(console), console->surface.columns };

	if (caption.rows > 0)
		draw_caption(console, caption);
	if (rows > 0 && track_rows(console) > 0 && console->shown > 0)
		draw_track(console);
}

gboolean
reins_banner_point(ReinsConsole *console, const ReinsMouse *mouse)
{
	const guint count = reins_timeline_count(console->timeline);
	const ReinsBox track = track_of(console);
	const int spread = track.columns - 1;

	if (count == 0 || track_rows(console) == 0 ||
	    reins_banner_rows(console, console->surface.rows) == 0 ||
	    !reins_box_holds(track, mouse->row, mouse->column))
		return FALSE;

	const gint64 steps =
		((gint64)(mouse->column - track.column) * (count - 1) + spread / 2) / spread;
	reins_console_show(console, 1 + steps, TRUE);
	return TRUE;
}
