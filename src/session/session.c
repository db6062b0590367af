#include "session/session.h"

#include "base/error.h"

#define INTERRUPT_AGAIN_MS 100
#define INTERRUPT_AGAIN_AT_MOST_MS 3000

typedef struct {
	ReinsBlock *block;
	ReinsBlockFunc done;
	gpointer data;
} Job;

struct ReinsSession {
	ReinsClient *client;
	ReinsLease *lease;
	GQueue queue; /* of Job */
	Job *running;

	gboolean interrupt_sent; /* and not answered: until it is, it could hit the next block */
	guint interrupt_timer;
	guint interrupt_delay_ms;
	gboolean close_wanted;

	ReinsListener listener;
	gpointer data;
};

static void advance(ReinsSession *session);

static void
job_end(Job *job, ReinsBlockState state, GError *error)
{
	job->block->state = state;
	job->block->error = error;
	if (job->done != NULL)
		job->done(job->block, job->data);
	reins_block_unref(job->block);
	g_free(job);
}

static void
empty_queue(ReinsSession *session, const GError *refusal)
{
	GQueue jobs = session->queue;
	Job *job;

	g_queue_init(&session->queue);
	while ((job = g_queue_pop_head(&jobs)) != NULL) {
		if (refusal != NULL)
			job_end(job, REINS_BLOCK_REFUSED, g_error_copy(refusal));
		else
			job_end(job, REINS_BLOCK_DROPPED, NULL);
	}
}

static void send_interrupt(gpointer data);

/* An interrupt can overtake its block, so one that found nothing to stop is sent again. */
static void
on_interrupted(ReinsReply *reply, gpointer data)
{
	ReinsSession *session = data;

	session->interrupt_sent = FALSE;
	if (reins_session_is_interrupting(session) &&
	    !reins_json_is_true(reply->body, "interrupted")) {
		session->interrupt_timer =
			g_timeout_add_once(session->interrupt_delay_ms, send_interrupt, session);
		session->interrupt_delay_ms =
			MIN(session->interrupt_delay_ms * 2, INTERRUPT_AGAIN_AT_MOST_MS);
	}
	advance(session);
}

static void
send_interrupt(gpointer data)
{
	ReinsSession *session = data;

	session->interrupt_timer = 0;
	session->interrupt_sent = TRUE;
	reins_client_call(session->client, REINS_ROUTE_INTERRUPT, session->lease->machine->id,
			  on_interrupted, session);
}

static void
interrupt_now(ReinsSession *session)
{
	g_clear_handle_id(&session->interrupt_timer, g_source_remove);
	session->interrupt_delay_ms = INTERRUPT_AGAIN_MS;
	if (!session->interrupt_sent)
		send_interrupt(session);
}

void
reins_session_interrupt(ReinsSession *session)
{
	empty_queue(session, NULL);
	if (reins_session_running(session) != NULL) {
		session->running->block->stop_wanted = TRUE;
		interrupt_now(session);
	}
	session->listener.changed(session->data);
}

/* A block that will not stop costs the REPL its life, and Sai has no field that says so. */
static void
notice_restart(const ReinsSession *session, const ReinsResponse *response)
{
	if (response->error_kind != NULL && response->variables != NULL &&
	    response->variables->child == NULL &&
	    cJSON_GetArraySize(session->lease->variables) > 0 &&
	    !g_str_equal(response->error_kind, "exception"))
		session->listener.notice(
			"The REPL was restarted to stop that block, so its variables are gone.",
			session->data);
}

static GError *
unknown_outcome(const char *cause)
{
	return g_error_new(
		REINS_ERROR, REINS_ERROR_UNKNOWN_OUTCOME,
		"%s The block's outcome is unknown: it may have run, and was not sent again.",
		cause);
}

static void
on_answered(ReinsReply *reply, gpointer data)
{
	ReinsSession *session = data;
	Job *job = session->running;
	const gboolean unknown =
		g_error_matches(reply->error, REINS_ERROR, REINS_ERROR_UNKNOWN_OUTCOME);
	const ReinsReply whole = *reply;

	g_clear_handle_id(&session->interrupt_timer, g_source_remove);
	if (reply->error == NULL) {
		job->block->response = reins_response_new(g_steal_pointer(&reply->body));
		notice_restart(session, job->block->response);
	}
	if (unknown && !job->block->background)
		interrupt_now(session);
	reins_lease_block_ended(session->lease, &whole);
	session->running = NULL;

	/* What is queued may count on a block that has not run. */
	const gboolean drop_queue = reply->error != NULL && !job->block->background;
	if (reply->error == NULL)
		job_end(job, REINS_BLOCK_ANSWERED, NULL);
	else if (unknown)
		job_end(job, REINS_BLOCK_UNKNOWN, unknown_outcome(reply->error->message));
	else
		job_end(job, REINS_BLOCK_REFUSED, g_error_copy(reply->error));
	if (drop_queue)
		empty_queue(session, NULL);
	advance(session);
}

static void
send_next(ReinsSession *session)
{
	session->running = g_queue_pop_head(&session->queue);

	ReinsBlock *block = session->running->block;
	block->state = REINS_BLOCK_RUNNING;
	block->sent_at = g_get_monotonic_time();
	reins_lease_block_sent(session->lease);
	reins_client_exec(session->client, session->lease->machine->id, block->code,
			  block->timeout_ms, on_answered, session);
}

static void
abandon_running(ReinsSession *session, const char *cause)
{
	reins_client_abandon(session->client, session);
	g_clear_handle_id(&session->interrupt_timer, g_source_remove);
	session->interrupt_sent = FALSE;
	if (session->running != NULL)
		job_end(g_steal_pointer(&session->running), REINS_BLOCK_UNKNOWN,
			unknown_outcome(cause));
}

static void
advance(ReinsSession *session)
{
	ReinsLease *lease = session->lease;

	if (session->close_wanted && !session->interrupt_sent) {
		session->close_wanted = FALSE;
		abandon_running(session, "The lease was closed while it ran.");
		reins_lease_close(lease);
	} else if (lease->state == REINS_LEASE_OPEN) {
		if (session->running == NULL && !session->interrupt_sent && !lease->beating &&
		    !g_queue_is_empty(&session->queue))
			send_next(session);
	} else if (!reins_lease_is_coming(lease)) {
		g_autoptr(GError) none =
			g_error_new(REINS_ERROR, REINS_ERROR_NO_LEASE, "No lease is open.");
		empty_queue(session, lease->trouble != NULL ? lease->trouble : none);
	}
	session->listener.changed(session->data);
}

static void
on_lease_changed(gpointer session)
{
	advance(session);
}

static void
on_lease_notice(const char *message, gpointer data)
{
	const ReinsSession *session = data;
	session->listener.notice(message, session->data);
}

ReinsSession *
reins_session_new(ReinsClient *client, gboolean attended, const ReinsListener *listener,
		  gpointer data)
{
	static const ReinsListener lease_listener = { on_lease_changed, on_lease_notice };
	ReinsSession *session = g_new0(ReinsSession, 1);

	session->client = client;
	session->lease = reins_lease_new(client, attended, &lease_listener, session);
	session->listener = *listener;
	session->data = data;
	return session;
}

void
reins_session_free(ReinsSession *session)
{
	abandon_running(session, "reins left while it ran.");
	empty_queue(session, NULL);
	reins_lease_free(session->lease);
	g_free(session);
}

const ReinsLease *
reins_session_lease(const ReinsSession *session)
{
	return session->lease;
}

void
reins_session_open(ReinsSession *session, const char *wanted)
{
	reins_lease_open(session->lease, wanted);
}

void
reins_session_close(ReinsSession *session)
{
	reins_session_interrupt(session);
	session->close_wanted = TRUE;
	advance(session);
}

void
reins_session_run(ReinsSession *session, ReinsBlock *block, ReinsBlockFunc done, gpointer data)
{
	Job *job = g_new(Job, 1);

	*job = (Job){ reins_block_ref(block), done, data };
	g_queue_push_tail(&session->queue, job);
	advance(session);
}

const ReinsBlock *
reins_session_running(const ReinsSession *session)
{
	return session->running != NULL && !session->running->block->background
		       ? session->running->block
		       : NULL;
}

guint
reins_session_queued(const ReinsSession *session)
{
	guint count = 0;
	for (const GList *link = session->queue.head; link != NULL; link = link->next)
		count += !((const Job *)link->data)->block->background;
	return count;
}

gboolean
reins_session_is_busy(const ReinsSession *session)
{
	return reins_session_running(session) != NULL || reins_session_queued(session) > 0;
}

gboolean
reins_session_is_interrupting(const ReinsSession *session)
{
	return session->running != NULL && session->running->block->stop_wanted;
}

gboolean
reins_session_is_settled(const ReinsSession *session)
{
	return session->running == NULL && session->queue.length == 0 && !session->interrupt_sent &&
	       !session->close_wanted;
}
