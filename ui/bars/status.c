#include "ui/bars/status.h"

#define TICK_MS 100
#define SEPARATOR REINS_STATUS_SEPARATOR

static const char *const state_words[] = {
	[REINS_LEASE_NONE] = "starting",
	[REINS_LEASE_FINDING] = "connecting",
	[REINS_LEASE_CHOOSING] = "choose a computer",
	[REINS_LEASE_OPENING] = "opening",
	[REINS_LEASE_OPEN] = "lease open",
	[REINS_LEASE_CLOSING] = "closing",
	[REINS_LEASE_CLOSED] = "lease closed",
	[REINS_LEASE_FAILED] = "no lease",
	[REINS_LEASE_LOST] = "lease lost",
};

static void
write_timer(ReinsConsole *console, ReinsPen *pen, gint64 since)
{
	static const char *const spinner[] = { "⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧", "⠇", "⠏" };
	const gint64 ticks = (g_get_monotonic_time() - since) / 1000 / TICK_MS;

	reins_pen_printf(pen, REINS_ROLE_BAR, " %s %.1f s",
			 g_get_charset(NULL) ? spinner[ticks % G_N_ELEMENTS(spinner)] : "",
			 (double)ticks * TICK_MS / 1000);
	reins_console_wake(console, TICK_MS);
}

/* As a time of day, which stays true without waking anyone. */
static void
write_heartbeat(ReinsPen *pen, const ReinsLease *lease)
{
	if (lease->trouble != NULL) {
		reins_pen_write_right(pen, REINS_ROLE_ALERT, " no answer ");
		return;
	}
	if (lease->last_heartbeat == 0)
		return;

	const gint64 real_time =
		g_get_real_time() - (g_get_monotonic_time() - lease->last_heartbeat);
	g_autoptr(GDateTime) then = g_date_time_new_from_unix_local(real_time / G_USEC_PER_SEC);
	g_autofree char *text = g_date_time_format(then, " heartbeat %T ");
	reins_pen_write_right(pen, REINS_ROLE_BAR, text);
}

static void
write_lease(ReinsConsole *console, ReinsPen *pen, const ReinsLease *lease)
{
	const gboolean waiting = lease->state == REINS_LEASE_FINDING ||
				 lease->state == REINS_LEASE_OPENING ||
				 lease->state == REINS_LEASE_CLOSING;

	reins_pen_printf(pen, REINS_ROLE_BAR, " %s",
			 lease->machine != NULL
				 ? lease->machine->name
				 : reins_endpoint_name(reins_client_endpoint(lease->client)));
	/* Only an open lease has news, which needs the room. */
	if (reins_news_has_status(&console->news))
		return;
	reins_pen_write(pen, REINS_ROLE_BAR, SEPARATOR);
	if (lease->state > REINS_LEASE_CLOSING)
		reins_pen_printf(pen, REINS_ROLE_ALERT, " %s ", state_words[lease->state]);
	else
		reins_pen_write(pen, REINS_ROLE_BAR, state_words[lease->state]);
	if (waiting)
		write_timer(console, pen, lease->state_since);
	if (lease->state == REINS_LEASE_OPENING && console->knowledge->on_sai)
		reins_pen_write(pen, REINS_ROLE_BAR, " (up to 3 min)");
}

static void
write_work(ReinsConsole *console, ReinsPen *pen)
{
	const ReinsBlock *running = reins_session_running(console->session);
	const guint queued = reins_session_queued(console->session);

	if (console->errand != NULL) {
		reins_pen_printf(pen, REINS_ROLE_BAR, SEPARATOR "%.0f%% %s",
				 console->errand_progress * 100, console->errand);
		return;
	}
	if (running != NULL) {
		reins_pen_write(pen, REINS_ROLE_BAR,
				running->stop_wanted ? SEPARATOR "interrupting"
						     : SEPARATOR "running");
		write_timer(console, pen, running->sent_at);
	}
	if (queued > 0)
		reins_pen_printf(pen, REINS_ROLE_BAR, SEPARATOR "%u queued", queued);
}

void
reins_status_draw(ReinsConsole *console, int row)
{
	const ReinsBox box = { row, 0, 1, console->surface.columns };
	ReinsPen pen = reins_pen_at(&console->surface, box, 0);

	reins_surface_fill(&console->surface, box, REINS_ROLE_BAR);
	if (console->mode->write_status != NULL)
		console->mode->write_status(console, &pen);
	if (console->session == NULL)
		return;

	const ReinsLease *lease = reins_session_lease(console->session);
	const ReinsRecorder *recorder = reins_session_recorder(console->session);
	if (recorder->paused || recorder->failing)
		reins_pen_write(&pen, REINS_ROLE_ALERT,
				recorder->paused ? " PAUSED " : " NOT RECORDED ");
	if (console->driving)
		reins_pen_write(&pen, REINS_ROLE_ALERT, " DRIVING ");
	if (reins_stop_holds())
		reins_pen_write(&pen, REINS_ROLE_ALERT, " AGENTS STOPPED ");
	write_lease(console, &pen, lease);
	write_work(console, &pen);
	reins_news_write_status(console, &pen, SEPARATOR);
	if (lease->state == REINS_LEASE_OPEN)
		write_heartbeat(&pen, lease);
}
