#include "cli/unattended.h"

#include <glib-unix.h>
#include <unistd.h>

static void
on_changed(gpointer data)
{
	ReinsUnattended *run = data;
	const ReinsLease *lease = reins_session_lease(run->session);

	if (lease->state == REINS_LEASE_OPENING && !run->said_opening && isatty(STDERR_FILENO) &&
	    reins_client_endpoint(lease->client)->kind == REINS_ENDPOINT_SAI) {
		run->said_opening = TRUE;
		reins_cli_say("Opening a lease. A computer that must start takes up to 3 minutes.",
			      NULL);
	}
}

static gboolean
on_interruption(gpointer data)
{
	ReinsUnattended *run = data;

	if (run->interruptions++ > 0) {
		reins_cli_say("Leaving without an answer: the block may still be running.", NULL);
		_exit(REINS_EXIT_COMPUTER);
	}
	/* An open that is merely abandoned may still take the computer, and bill for it. */
	if (reins_session_lease(run->session)->state == REINS_LEASE_OPENING)
		reins_session_close(run->session);
	else
		reins_session_interrupt(run->session);
	return G_SOURCE_CONTINUE;
}

void
reins_unattended_settle(const ReinsUnattended *run)
{
	while (!reins_session_is_settled(run->session) ||
	       reins_session_lease(run->session)->state == REINS_LEASE_CLOSING)
		g_main_context_iteration(NULL, TRUE);
}

void
reins_unattended_start(ReinsUnattended *run, ReinsClient *client, const char *machine,
		       ReinsWriter *writer)
{
	static const ReinsListener listener = { on_changed, reins_cli_say };

	run->session = reins_session_new(client, FALSE, &listener, run);
	run->signals[0] = g_unix_signal_add(SIGINT, on_interruption, run);
	run->signals[1] = g_unix_signal_add(SIGTERM, on_interruption, run);
	reins_session_record(run->session, writer);
	reins_session_open(run->session, machine);
}

void
reins_unattended_clear(ReinsUnattended *run)
{
	g_clear_handle_id(&run->signals[0], g_source_remove);
	g_clear_handle_id(&run->signals[1], g_source_remove);
	g_clear_pointer(&run->session, reins_session_free);
}

ReinsExit
reins_unattended_close(const ReinsUnattended *run, ReinsExit status)
{
	const ReinsLease *lease = reins_session_lease(run->session);

	if (lease->state != REINS_LEASE_OPEN)
		return status;
	reins_session_close(run->session);
	reins_unattended_settle(run);
	return lease->state == REINS_LEASE_CLOSED ? status : reins_cli_fail(lease->trouble);
}
