#include "ui/computer/leasing.h"

#define COUNTDOWN_SECONDS 60

static void
on_notice(const char *message, gpointer console)
{
	reins_console_say(console, REINS_ROLE_WARNING, "%s", message);
	reins_console_note(console, message);
}

static void
announce_trouble(ReinsConsole *console, const ReinsLease *lease)
{
	g_autofree char *reopen = reins_keymap_describe(console->keymap, "reopen");

	reins_console_say(console, REINS_ROLE_ERROR, "%s  %s opens a lease.",
			  lease->trouble != NULL ? lease->trouble->message : "No lease is open.",
			  reopen);
}

static void
offer_rerun(ReinsConsole *console)
{
	g_autofree char *rerun = reins_keymap_describe(console->keymap, "rerun");

	console->variables_lost = FALSE;
	reins_console_say(console, REINS_ROLE_TEXT,
			  "This lease has none of the old variables. %s runs earlier blocks again.",
			  rerun);
}

static void
follow_lease(ReinsConsole *console, const ReinsLease *lease)
{
	if (lease->state == REINS_LEASE_LOST || lease->state == REINS_LEASE_CLOSED)
		console->variables_lost = reins_timeline_count(console->timeline) > 0;

	if (console->closing && lease->state > REINS_LEASE_CLOSING) {
		console->failure = lease->trouble != NULL ? g_error_copy(lease->trouble) : NULL;
		console->leaving = TRUE;
	} else if (lease->state == REINS_LEASE_CHOOSING) {
		reins_console_post(console, "computer");
	} else if (lease->state == REINS_LEASE_FAILED || lease->state == REINS_LEASE_LOST) {
		announce_trouble(console, lease);
		reins_console_note(console, lease->trouble->message);
		reins_terminal_ring(console->terminal);
	} else if (lease->state == REINS_LEASE_OPEN && console->variables_lost) {
		offer_rerun(console);
	} else if (lease->state == REINS_LEASE_OPEN && lease->resumed && console->notice == NULL) {
		reins_console_say(
			console, REINS_ROLE_TEXT,
			"The lease was still open, so its variables are as you left them.");
	}
}

static void
on_changed(gpointer data)
{
	ReinsConsole *console = data;
	const ReinsLease *lease = reins_session_lease(console->session);
	const gboolean new_state = lease->state != console->lease_state;

	console->dirty = TRUE;
	if (!new_state && lease->last_heartbeat == console->last_heartbeat)
		return;

	console->lease_state = lease->state;
	console->last_heartbeat = lease->last_heartbeat;
	reins_console_set_variables(console, lease->variables);
	if (new_state)
		follow_lease(console, lease);
}

void
reins_leasing_start(ReinsConsole *console, ReinsWriter *writer)
{
	static const ReinsListener listener = { on_changed, on_notice };

	console->session = reins_session_new(console->client, TRUE, &listener, console);
	reins_session_record(console->session, writer);
	reins_client_on_wait(console->client, on_notice, console);
}

void
reins_leasing_stop(ReinsConsole *console)
{
	g_queue_clear_full(&console->repeats, (GDestroyNotify)reins_block_unref);
	reins_session_free(console->session);
	reins_client_abandon(console->client, console);
	reins_client_on_wait(console->client, NULL, NULL);
}

void
reins_leasing_tick(ReinsConsole *console)
{
	const ReinsLease *lease = reins_session_lease(console->session);
	const gint64 allowed_ms = console->settings->release_after * (gint64)1000;

	if (allowed_ms == 0 || reins_news_has_task(&console->news) ||
	    lease->state != REINS_LEASE_OPEN || reins_machine_is_disposable(lease->machine) ||
	    reins_session_is_busy(console->session))
		return;

	const gint64 quiet_since = MAX(console->last_key, lease->state_since);
	const gint64 left_ms = allowed_ms - (g_get_monotonic_time() - quiet_since) / 1000;
	const gint64 countdown_ms = MIN(COUNTDOWN_SECONDS * 1000, allowed_ms / 2);

	if (left_ms > countdown_ms) {
		console->warned_of_release = FALSE;
		reins_console_wake(console, left_ms - countdown_ms);
	} else if (left_ms > 0 || !console->warned_of_release) {
		if (!console->warned_of_release)
			reins_terminal_ring(console->terminal);
		/* After a long sleep, such as a laptop's, the countdown still runs in full. */
		if (left_ms <= 0)
			console->last_key =
				g_get_monotonic_time() - (allowed_ms - countdown_ms) * 1000;
		console->warned_of_release = TRUE;
		reins_console_say(
			console, REINS_ROLE_WARNING,
			"Nobody seems to be here. Releasing the computer in %d s; any key "
			"keeps it.",
			(int)((left_ms > 0 ? left_ms : countdown_ms) + 999) / 1000);
		reins_console_wake(console, MAX(left_ms, 0) % 1000);
	} else {
		reins_session_close(console->session);
		on_notice("The computer was released, as no key had been pressed for a long time.",
			  console);
	}
}

gboolean
reins_leasing_can_run(ReinsConsole *console)
{
	const ReinsLease *lease = reins_session_lease(console->session);

	if (lease->state > REINS_LEASE_OPEN)
		announce_trouble(console, lease);
	return lease->state <= REINS_LEASE_OPEN;
}
