#include "mcp/seat.h"

#include <unistd.h>

#include "base/error.h"
#include "mcp/result.h"
#include "mcp/stop.h"

#define INSIST_EVERY_MS 500
#define NOT_SENT "It was interrupted before it was sent."

struct ReinsSeat {
	ReinsClient *client;
	ReinsSession *session;
	const ReinsLease *lease;
	char *machine_id;
	ReinsNoticeFunc log;
	GPtrArray *notes; /* notices that go with the next answer */

	GQueue waiting; /* of ReinsToolCall */
	ReinsToolCall *current;
	gboolean asking;   /* @current waits for a request of the seat's own */
	ReinsBlock *block; /* that of @current */
	int pass;
	guint insisting; /* the timer that interrupts @block until it is over */
	guint advancing;

	gboolean opened_here;
	gboolean stopped; /* as last recorded */
};

static void advance(gpointer data);

/* Never at once, so that the session is not called from within itself. */
void
reins_seat_review(ReinsSeat *seat)
{
	if (seat->advancing == 0)
		seat->advancing = g_timeout_add_once(0, advance, seat);
}

static void
answer_current(ReinsSeat *seat, cJSON *result)
{
	for (guint i = 0; i < seat->notes->len; i++)
		reins_result_add_note(result, seat->notes->pdata[i]);
	g_ptr_array_set_size(seat->notes, 0);
	reins_tool_call_answer(g_steal_pointer(&seat->current), result);
}

static void
fail_current(ReinsSeat *seat, const GError *error)
{
	reins_tool_call_fail(g_steal_pointer(&seat->current), error);
}

static void
refuse_waiting(ReinsSeat *seat, const char *reason)
{
	while (!g_queue_is_empty(&seat->waiting))
		reins_tool_call_refuse(g_queue_pop_head(&seat->waiting), reason);
}

/* The block may be queued behind another client's, which then takes the first interrupt. */
static gboolean
insist(gpointer data)
{
	const ReinsSeat *seat = data;

	reins_session_interrupt(seat->session);
	return G_SOURCE_CONTINUE;
}

static void
halt_block(ReinsSeat *seat)
{
	if (seat->block != NULL && seat->insisting == 0) {
		seat->insisting = g_timeout_add(INSIST_EVERY_MS, insist, seat);
		reins_session_interrupt(seat->session);
	}
}

static void
start_exec(ReinsSeat *seat)
{
	g_autoptr(GError) error = NULL;

	seat->block = reins_block_new(seat->current->code, seat->current->timeout_ms, &error);
	if (seat->block == NULL) {
		fail_current(seat, error);
		return;
	}
	if (seat->lease->state == REINS_LEASE_NONE || seat->lease->state > REINS_LEASE_OPEN)
		reins_session_join(seat->session, seat->machine_id);
	reins_request_report(seat->current->request, "The block is running.");
	reins_session_run(seat->session, seat->block, NULL, NULL);
}

static void
finish_exec(ReinsSeat *seat)
{
	g_autoptr(ReinsBlock) block = g_steal_pointer(&seat->block);

	g_clear_handle_id(&seat->insisting, g_source_remove);
	if (block->response != NULL) {
		if (seat->stopped)
			g_ptr_array_add(seat->notes, g_strdup(REINS_STOPPED_MESSAGE));
		answer_current(seat, reins_result_of_response(block->response));
	} else if (block->error != NULL) {
		fail_current(seat, block->error);
	} else {
		reins_tool_call_refuse(g_steal_pointer(&seat->current),
				       seat->stopped ? REINS_STOPPED_MESSAGE : NOT_SENT);
	}
}

static void
answer_open(ReinsSeat *seat, double idle_seconds)
{
	cJSON *object = cJSON_CreateObject();

	cJSON_AddStringToObject(object, "machine_id", seat->machine_id);
	cJSON_AddNumberToObject(object, "expires_after_idle_s", idle_seconds);
	answer_current(seat, reins_result_of_object(object));
}

static cJSON *
result_of_flag(const char *name, gboolean value)
{
	cJSON *object = cJSON_CreateObject();

	cJSON_AddBoolToObject(object, name, value);
	return reins_result_of_object(object);
}

static gboolean
is_refusal(const ReinsReply *reply)
{
	return reply->error != NULL &&
	       !g_error_matches(reply->error, REINS_ERROR, REINS_ERROR_NO_LEASE);
}

static void
on_asked(ReinsReply *reply, gpointer data)
{
	ReinsSeat *seat = data;

	seat->asking = FALSE;
	if (seat->current->tool == REINS_TOOL_OPEN)
		answer_open(seat, reins_json_number(reply->body, "expiresAfterIdleSec",
						    seat->lease->idle_seconds));
	else if (is_refusal(reply))
		fail_current(seat, reply->error);
	else if (seat->current->tool == REINS_TOOL_CLOSE)
		answer_current(seat, result_of_flag("ok", TRUE));
	else
		answer_current(seat,
			       result_of_flag("interrupted",
					      reins_json_is_true(reply->body, "interrupted")));
	reins_seat_review(seat);
}

static void
ask(ReinsSeat *seat, ReinsRoute route)
{
	seat->asking = TRUE;
	reins_client_call(seat->client, route, seat->machine_id, on_asked, seat);
}

static void
start(ReinsSeat *seat)
{
	const ReinsTool tool = seat->current->tool;

	if (tool == REINS_TOOL_EXEC) {
		start_exec(seat);
	} else if (tool == REINS_TOOL_INTERRUPT) {
		ask(seat, REINS_ROUTE_INTERRUPT);
	} else if (tool == REINS_TOOL_OPEN) {
		/* With no heartbeats, a lease that was open may have idled out. */
		if (seat->lease->state != REINS_LEASE_OPENING)
			reins_session_open(seat->session, seat->machine_id);
		reins_request_report(seat->current->request,
				     "Opening. A computer that must start takes up to 3 minutes.");
	} else if (seat->lease->machine != NULL) {
		reins_session_close(seat->session);
	} else {
		ask(seat, REINS_ROUTE_CLOSE);
	}
}

/* Answers the current call, if the time has come. */
static void
follow(ReinsSeat *seat)
{
	const ReinsLease *lease = seat->lease;
	const gboolean unwanted = seat->stopped || seat->current->request->cancelled;

	if (seat->block != NULL) {
		if (reins_block_is_over(seat->block))
			finish_exec(seat);
		else if (unwanted)
			halt_block(seat);
	} else if (seat->current->tool == REINS_TOOL_OPEN && unwanted) {
		reins_tool_call_refuse(g_steal_pointer(&seat->current), REINS_STOPPED_MESSAGE);
	} else if (!reins_session_is_settled(seat->session)) {
		return;
	} else if (lease->state == REINS_LEASE_FAILED || lease->state == REINS_LEASE_LOST) {
		fail_current(seat, lease->trouble);
	} else if (lease->state == REINS_LEASE_CLOSED) {
		answer_current(seat, result_of_flag("ok", TRUE));
	} else if (lease->state == REINS_LEASE_OPEN && lease->resumed) {
		ask(seat, REINS_ROUTE_GET);
	} else if (lease->state == REINS_LEASE_OPEN) {
		answer_open(seat, lease->idle_seconds);
	}
}

static void
note_stop(ReinsSeat *seat)
{
	ReinsWriter *writer = reins_session_recorder(seat->session)->writer;
	const gboolean stopped = reins_stop_holds();

	if (stopped != seat->stopped && writer != NULL)
		reins_writer_event(writer, stopped ? "agent-stopped" : "agent-resumed", NULL, NULL,
				   NULL);
	seat->stopped = stopped;
}

static void
start_next(ReinsSeat *seat)
{
	g_autoptr(GError) error = NULL;
	ReinsToolCall *call = g_queue_pop_head(&seat->waiting);

	if (seat->pass < 0)
		seat->pass = reins_stop_take_pass(&error);
	note_stop(seat);
	if (error != NULL) {
		reins_tool_call_fail(call, error);
	} else if (seat->stopped || call->request->cancelled) {
		reins_tool_call_refuse(call, REINS_STOPPED_MESSAGE);
	} else {
		seat->current = call;
		start(seat);
	}
}

static void
rest(ReinsSeat *seat)
{
	if (seat->pass >= 0 && reins_session_is_settled(seat->session))
		close(g_steal_fd(&seat->pass));
	/* An open that is merely abandoned may still take the computer, and bill for it. */
	if (seat->lease->state == REINS_LEASE_OPENING && !seat->stopped &&
	    !reins_machine_is_disposable(seat->lease->machine))
		reins_session_close(seat->session);
}

static void
advance(gpointer data)
{
	ReinsSeat *seat = data;

	g_clear_handle_id(&seat->advancing, g_source_remove);
	note_stop(seat);
	if (seat->current != NULL && !seat->asking)
		follow(seat);
	while (seat->current == NULL && seat->waiting.length > 0 &&
	       seat->lease->state != REINS_LEASE_CLOSING)
		start_next(seat);
	if (seat->current == NULL)
		rest(seat);
}

void
reins_seat_take(ReinsSeat *seat, ReinsToolCall *call)
{
	const gboolean had_block = seat->block != NULL && !reins_block_is_over(seat->block);

	if (call->tool == REINS_TOOL_INTERRUPT || call->tool == REINS_TOOL_CLOSE) {
		refuse_waiting(seat, NOT_SENT);
		halt_block(seat);
	}
	if (call->tool == REINS_TOOL_INTERRUPT && seat->current != NULL) {
		reins_tool_call_answer(call, result_of_flag("interrupted", had_block));
		return;
	}
	reins_request_report(call->request, "Waiting for an earlier call to this computer.");
	g_queue_push_tail(&seat->waiting, call);
	advance(seat);
}

static void
on_changed(gpointer data)
{
	ReinsSeat *seat = data;
	const ReinsLease *lease = seat->lease;

	if (lease->state == REINS_LEASE_OPENING)
		seat->opened_here = TRUE;
	else if (lease->state == REINS_LEASE_CLOSED ||
		 g_error_matches(lease->trouble, REINS_ERROR, REINS_ERROR_NO_LEASE) ||
		 (lease->state == REINS_LEASE_FAILED &&
		  g_error_matches(lease->trouble, REINS_ERROR, REINS_ERROR_REFUSED)))
		seat->opened_here = FALSE;
	reins_seat_review(seat);
}

static void
on_notice(const char *message, gpointer data)
{
	ReinsSeat *seat = data;

	g_ptr_array_add(seat->notes, g_strdup(message));
	seat->log(message, NULL);
}

/* Past its idle limit the lease has ended, unless somebody else has been using it. */
static gboolean
is_ours_to_close(const ReinsSeat *seat)
{
	const ReinsLease *lease = seat->lease;

	return seat->opened_here && !reins_stop_holds() && lease->machine != NULL &&
	       !reins_machine_is_disposable(lease->machine) &&
	       g_get_monotonic_time() - lease->last_sent < lease->idle_seconds * G_TIME_SPAN_SECOND;
}

void
reins_seat_leave(ReinsSeat *seat)
{
	if (is_ours_to_close(seat) && seat->lease->state != REINS_LEASE_CLOSING)
		reins_session_close(seat->session);
	reins_seat_review(seat);
}

gboolean
reins_seat_is_settled(const ReinsSeat *seat)
{
	return seat->advancing == 0 && seat->current == NULL && seat->waiting.length == 0 &&
	       reins_session_is_settled(seat->session) && seat->lease->state != REINS_LEASE_CLOSING;
}

ReinsSeat *
reins_seat_new(ReinsClient *client, const char *machine_id, ReinsWriter *writer,
	       ReinsNoticeFunc log)
{
	static const ReinsListener listener = { .changed = on_changed, .notice = on_notice };
	ReinsSeat *seat = g_new(ReinsSeat, 1);

	*seat = (ReinsSeat){
		.client = client,
		.session = reins_session_new(client, FALSE, &listener, seat),
		.machine_id = g_strdup(machine_id),
		.log = log,
		.notes = g_ptr_array_new_with_free_func(g_free),
		.pass = -1,
	};
	seat->lease = reins_session_lease(seat->session);
	reins_session_record(seat->session, writer);
	return seat;
}

void
reins_seat_free(ReinsSeat *seat)
{
	if (seat->opened_here && seat->lease->state == REINS_LEASE_FAILED)
		seat->log(seat->lease->trouble->message, NULL);
	reins_client_abandon(seat->client, seat);
	reins_session_free(seat->session);
	g_clear_handle_id(&seat->insisting, g_source_remove);
	g_clear_handle_id(&seat->advancing, g_source_remove);
	if (seat->current != NULL)
		g_queue_push_head(&seat->waiting, seat->current);
	refuse_waiting(seat, NOT_SENT);
	if (seat->pass >= 0)
		close(seat->pass);
	g_clear_pointer(&seat->block, reins_block_unref);
	g_ptr_array_unref(seat->notes);
	g_free(seat->machine_id);
	g_free(seat);
}
