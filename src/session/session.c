#include "session/session.h"

#include "base/error.h"
#include "control/protocol.h"
#include "session/escort.h"

#define INTERRUPT_AGAIN_MS 100
#define INTERRUPT_AGAIN_AT_MOST_MS 3000

typedef struct {
	ReinsBlock *block;
	ReinsBlockFunc done;
	gpointer data;
	ReinsEscortStage stage;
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

	ReinsRecorder recorder;
	ReinsEscort *escort;

	ReinsListener listener;
	gpointer data;
};

static void advance(ReinsSession *session);

static Job *
job_new(ReinsBlock *block, ReinsBlockFunc done, gpointer data)
{
	return g_memdup2(&(Job){ reins_block_ref(block), done, data, REINS_ESCORT_START },
			 sizeof(Job));
}

/* Takes ownership of @aide, which may be NULL. */
static void
queue_aide(ReinsSession *session, ReinsBlock *aide)
{
	if (aide == NULL)
		return;
	g_queue_push_head(&session->queue, job_new(aide, reins_escort_take_aide, session->escort));
	reins_block_unref(aide);
}

static void
job_end(ReinsSession *session, Job *job, ReinsBlockState state, GError *error)
{
	ReinsBlock *block = job->block;
	g_autofree char *message = error != NULL ? error->message : NULL;

	if (error != NULL)
		error->message = reins_secrets_mask(message);
	block->state = state;
	block->error = error;
	block->ended_at = reins_now_ms();
	if (block->started_at != 0)
		queue_aide(session, reins_escort_end(session->escort, block));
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
			job_end(session, job, REINS_BLOCK_REFUSED, g_error_copy(refusal));
		else
			job_end(session, job, REINS_BLOCK_DROPPED, NULL);
	}
}

static void send_interrupt(gpointer data);

/* An interrupt can overtake its block, so one that found nothing to stop is sent again. */
static void
on_interrupted(ReinsReply *reply, gpointer data)
{
	ReinsSession *session = data;

	session->interrupt_sent = FALSE;
	if (session->running != NULL && session->running->block->stop_wanted &&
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
		reins_secrets_mask_response(reply->body, !reins_block_is_own(job->block));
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
		job_end(session, job, REINS_BLOCK_ANSWERED, NULL);
	else if (unknown)
		job_end(session, job, REINS_BLOCK_UNKNOWN, unknown_outcome(reply->error->message));
	else
		job_end(session, job, REINS_BLOCK_REFUSED, g_error_copy(reply->error));
	if (drop_queue)
		empty_queue(session, NULL);
	advance(session);
}

static void
on_probed_again(ReinsBlock *probe, gpointer data)
{
	ReinsSession *session = data;
	g_autoptr(GError) occupied =
		g_error_new_literal(REINS_ERROR, REINS_ERROR_REFUSED, REINS_LEASE_OCCUPIED);

	if (probe->response != NULL)
		reins_lease_take_probe(session->lease, probe->response->body);
	if (session->lease->occupied && !probe->stop_wanted)
		empty_queue(session, probe->error != NULL ? probe->error : occupied);
}

/* It waits in the place of @block, which must not run until the lease's secrets are known. */
static void
queue_probe(ReinsSession *session, const ReinsBlock *block)
{
	g_autoptr(ReinsBlock) probe = reins_block_new(REINS_LEASE_PROBE, block->timeout_ms, NULL);

	probe->errand = TRUE;
	g_queue_push_head(&session->queue, job_new(probe, on_probed_again, session));
}

static void
queue_preliminaries(ReinsSession *session, Job *job)
{
	if (reins_block_is_own(job->block))
		return;
	if (session->lease->occupied)
		queue_probe(session, job->block);
	else
		queue_aide(session,
			   reins_escort_next_aide(session->escort, job->block, &job->stage));
}

static void
send_next(ReinsSession *session)
{
	queue_preliminaries(session, g_queue_peek_head(&session->queue));
	session->running = g_queue_pop_head(&session->queue);

	ReinsBlock *block = session->running->block;
	g_autofree char *code = reins_block_is_own(block)
					? g_strdup(block->code)
					: reins_escort_begin(session->escort, block);
	block->state = REINS_BLOCK_RUNNING;
	block->sent_at = g_get_monotonic_time();
	reins_lease_block_sent(session->lease);
	reins_client_exec(session->client, session->lease->machine->id, code, block->timeout_ms,
			  on_answered, session);
}

static void
abandon_running(ReinsSession *session, const char *cause)
{
	reins_client_abandon(session->client, session);
	g_clear_handle_id(&session->interrupt_timer, g_source_remove);
	session->interrupt_sent = FALSE;
	if (session->running != NULL)
		job_end(session, g_steal_pointer(&session->running), REINS_BLOCK_UNKNOWN,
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
on_lease_changed(gpointer data)
{
	ReinsSession *session = data;

	reins_recorder_follow(&session->recorder, session->lease);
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
	session->recorder = (ReinsRecorder){ .notice = on_lease_notice, .data = session };
	session->escort = reins_escort_new(session->lease, &session->recorder);
	return session;
}

void
reins_session_free(ReinsSession *session)
{
	abandon_running(session, "reins left while it ran.");
	empty_queue(session, NULL);
	reins_lease_free(session->lease);
	g_autoptr(ReinsWriter) writer = reins_recorder_release(&session->recorder);
	reins_escort_free(session->escort);
	g_free(session);
}

void
reins_session_record(ReinsSession *session, ReinsWriter *writer)
{
	if (writer == NULL)
		return;
	reins_recorder_take(&session->recorder, writer);
	reins_escort_recall(session->escort, reins_writer_recording(writer));
}

ReinsRecorder *
reins_session_recorder(ReinsSession *session)
{
	return &session->recorder;
}

char *
reins_session_conceal(const ReinsSession *session, const char *code)
{
	return reins_escort_conceal(session->escort, code);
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
reins_session_join(ReinsSession *session, const char *wanted)
{
	reins_lease_join(session->lease, wanted);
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
	Job *job = job_new(block, done, data);
	GError *error = NULL;

	if (!reins_block_is_own(block) && !reins_escort_accepts(block, &error))
		job_end(session, job, REINS_BLOCK_REFUSED, error);
	else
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
reins_session_is_settled(const ReinsSession *session)
{
	return session->running == NULL && session->queue.length == 0 && !session->interrupt_sent &&
	       !session->close_wanted;
}
