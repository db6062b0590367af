#include "ui/modes/view.h"

#include "recording/reader.h"
#include "ui/bars/status.h"

#define SHORTEST_STEP_MS 100
#define SLOWEST 0.25
#define FASTEST 64

static ReinsViewMode *
view_of(const ReinsConsole *console)
{
	return (ReinsViewMode *)console->mode;
}

static void
start(ReinsConsole *console)
{
	reins_console_show(console, MIN(reins_timeline_count(console->timeline), 1), TRUE);
}

/* From the end of block @number to the end of the next. */
static gint64
step_ms(const ReinsViewMode *view, guint number)
{
	const ReinsIndexedBlock *shown = reins_recording_entry(view->mode.recording, number);
	const ReinsIndexedBlock *next = reins_recording_entry(view->mode.recording, number + 1);
	const gint64 idle = CLAMP(next->started_at - shown->ended_at, 0, view->idle_ms);
	const gint64 busy = MAX(next->ended_at - next->started_at, 0);

	return (gint64)((double)MAX(idle + busy, SHORTEST_STEP_MS) / view->speed);
}

static void
tick(ReinsConsole *console)
{
	ReinsViewMode *view = view_of(console);
	const gint64 now = g_get_monotonic_time();

	view->playing &= console->shown < reins_timeline_count(console->timeline);
	if (!view->playing || view->timed != console->shown) {
		view->timed = view->playing ? console->shown : 0;
		view->shown_since = now;
	}
	if (!view->playing)
		return;

	const gint64 left_ms = step_ms(view, console->shown) - (now - view->shown_since) / 1000;
	if (left_ms <= 0)
		reins_console_show(console, console->shown + 1, TRUE);
	reins_console_wake(console, MAX(left_ms, 0));
}

static void
write_status(ReinsConsole *console, ReinsPen *pen)
{
	const ReinsViewMode *view = view_of(console);
	g_autofree char *name = g_path_get_basename(view->mode.recording->path);
	g_autofree char *computer = reins_recording_computer(view->mode.recording);
	g_autofree char *date = reins_recording_date(view->mode.recording);
	g_autofree char *origin = g_strdup_printf(" %s  %s ", computer, date);

	reins_pen_printf(pen, REINS_ROLE_BAR, " %s%s" REINS_STATUS_SEPARATOR "%s %g×", name,
			 console->unsaved ? " (changed)" : "", view->playing ? "playing" : "paused",
			 view->speed);
	reins_pen_write_right(pen, REINS_ROLE_BAR, origin);
}

static gboolean
has_notes(const ReinsIndex *recording)
{
	for (guint number = 1; number <= recording->blocks->len; number++) {
		if (reins_recording_entry(recording, number)->parts[REINS_PART_NOTE].length > 0)
			return TRUE;
	}
	return FALSE;
}

ReinsViewMode
reins_view_mode(const ReinsIndex *recording)
{
	return (ReinsViewMode){
		.mode = { .powers = REINS_POWER_ACCOUNT | REINS_POWER_LOOKING | REINS_POWER_VIEW,
			  .recording = recording,
			  .captioned = has_notes(recording),
			  .start = start,
			  .tick = tick,
			  .write_status = write_status },
	};
}

static void
play(const ReinsOrder *order)
{
	ReinsViewMode *view = view_of(order->console);

	view->playing = !view->playing;
	if (view->playing &&
	    order->console->shown == reins_timeline_count(order->console->timeline))
		start(order->console);
}

static void
change_speed(const ReinsOrder *order)
{
	ReinsViewMode *view = view_of(order->console);
	view->speed =
		CLAMP(order->detail > 0 ? view->speed * 2 : view->speed / 2, SLOWEST, FASTEST);
}

static const ReinsCommand commands[] = {
	{ "play", "Space", "Play the blocks at their recorded pace, or stop", play,
	  .label = "play" },
	{ "faster", "+ = >", "Play twice as fast", change_speed, .detail = 1 },
	{ "slower", "- <", "Play half as fast", change_speed, .detail = -1 },
	{ 0 },
};

const ReinsCommandGroup reins_view_commands = {
	.title = "reins view",
	.where = REINS_IN_PAST,
	.needs = REINS_POWER_VIEW,
	.commands = commands,
};
