#include "computer/server/lease.h"

#include "computer/backend.h"
#include "computer/repl/repl.h"
#include "computer/server/loop.h"
#include "control/protocol.h"

#define CLOSING_PATIENCE_MS 3000

struct ReinsLease {
	ReinsComputer *computer;
	ReinsRepl *repl;
	ReinsNews *news;
	GQueue blocks; /* the first is running */
	gint64 created_at;
	gint64 last_exec_at;

	GSourceOnceFunc on_idle;
	gpointer data;
	GSource *idle_timer;

	GCancellable *closing;
	guint errands;
};

typedef struct {
	ReinsLease *lease;
	SoupServerMessage *request;
	char *code;
	guint timeout_ms;
	guint timer;
} Block;

static gint64
epoch_milliseconds(void)
{
	return g_get_real_time() / 1000;
}

static guint
idle_seconds(const ReinsLease *lease)
{
	return reins_computer_options(lease->computer)->settings->idle;
}

static void
block_free(Block *block)
{
	g_clear_handle_id(&block->timer, g_source_remove);
	g_free(block->code);
	g_free(block);
}

static void
run_next_or_idle(ReinsLease *lease)
{
	const Block *next = g_queue_peek_head(&lease->blocks);
	const gint64 limit = g_get_monotonic_time() + idle_seconds(lease) * G_TIME_SPAN_SECOND;

	g_source_set_ready_time(lease->idle_timer, next == NULL ? limit : -1);
	if (next != NULL)
		reins_repl_run(lease->repl, next->code);
}

static void
on_response(GString *response, gpointer data)
{
	ReinsLease *lease = data;
	Block *block = g_queue_pop_head(&lease->blocks);

	reins_reply_text(block->request, SOUP_STATUS_OK, response);
	block_free(block);
	run_next_or_idle(lease);
}

static void
on_timeout(gpointer data)
{
	Block *block = data;
	ReinsLease *lease = block->lease;
	const gboolean is_running = block == g_queue_peek_head(&lease->blocks);
	g_autofree char *message = g_strdup_printf(
		is_running ? "The block did not finish within %g s."
			   : "The block spent its %g s waiting for another, and never started.",
		block->timeout_ms / 1000.0);

	block->timer = 0;
	if (is_running) {
		reins_repl_stop(lease->repl, "timeout", message);
		return;
	}
	g_queue_remove(&lease->blocks, block);
	reins_reply_text(block->request, SOUP_STATUS_OK,
			 reins_response_of_refusal("timeout", message));
	block_free(block);
}

void
reins_lease_exec(ReinsLease *lease, SoupServerMessage *request, const char *code, guint timeout_ms)
{
	Block *block = g_new(Block, 1);

	*block = (Block){ lease, request, g_strdup(code), timeout_ms,
			  g_timeout_add_once(timeout_ms, on_timeout, block) };
	lease->last_exec_at = epoch_milliseconds();
	reins_reply_later(request);
	g_queue_push_tail(&lease->blocks, block);
	if (lease->blocks.length == 1)
		run_next_or_idle(lease);
}

gboolean
reins_lease_interrupt(ReinsLease *lease)
{
	reins_repl_stop(lease->repl, "interrupted", "The block was interrupted.");
	return !g_queue_is_empty(&lease->blocks);
}

void
reins_lease_run_errand(ReinsLease *lease, SoupServerMessage *request, const ReinsErrand *errand,
		       const char *argument)
{
	reins_errand_start(errand, argument, request, lease->computer, lease->closing,
			   &lease->errands);
}

ReinsNews *
reins_lease_news(const ReinsLease *lease)
{
	return lease->news;
}

static gboolean
on_idle_limit(GSource *timer, GSourceFunc unused G_GNUC_UNUSED, gpointer data)
{
	const ReinsLease *lease = data;

	g_source_set_ready_time(timer, -1);
	lease->on_idle(lease->data);
	return G_SOURCE_CONTINUE;
}

ReinsLease *
reins_lease_open(const ReinsComputerOptions *options, const char *folder, GSourceOnceFunc on_idle,
		 gpointer data, GError **error)
{
	static GSourceFuncs timer = { .dispatch = on_idle_limit };
	g_autofree ReinsLease *lease = g_new0(ReinsLease, 1);

	lease->computer = reins_computer_new(options, folder, error);
	if (lease->computer == NULL)
		return NULL;
	if (options->backend->start == NULL || options->backend->start(lease->computer, error))
		lease->repl = reins_repl_new(lease->computer, on_response, lease, error);
	if (lease->repl == NULL) {
		reins_computer_free(lease->computer);
		return NULL;
	}

	lease->news = reins_news_new(reins_liaison_of(lease->computer));
	lease->created_at = epoch_milliseconds();
	lease->closing = g_cancellable_new();
	lease->on_idle = on_idle;
	lease->data = data;
	lease->idle_timer = g_source_new(&timer, sizeof(GSource));
	g_source_set_callback(lease->idle_timer, NULL, lease, NULL);
	g_source_attach(lease->idle_timer, NULL);
	run_next_or_idle(lease);
	return g_steal_pointer(&lease);
}

static gboolean
is_in_use(gconstpointer data)
{
	const ReinsLease *lease = data;
	return lease->errands > 0 || reins_repl_has_calls(lease->repl);
}

void
reins_lease_close(ReinsLease *lease, const char *reason)
{
	g_source_destroy(lease->idle_timer);
	g_source_unref(lease->idle_timer);
	g_cancellable_cancel(lease->closing);
	reins_repl_abandon(lease->repl);
	reins_news_close(lease->news, reason);
	for (Block *block; (block = g_queue_pop_head(&lease->blocks)) != NULL; block_free(block))
		reins_reply_no_lease(block->request, reason);

	const ReinsBackend *backend = reins_backend_of(lease->computer);
	if (backend->end != NULL && !g_str_equal(reason, "idle_timeout"))
		backend->end(lease->computer);

	/* What a stuck call still uses cannot be freed. The process is about to end anyway. */
	if (!reins_loop_while(is_in_use, lease, CLOSING_PATIENCE_MS))
		return;
	reins_repl_free(lease->repl);
	reins_computer_free(lease->computer);
	g_object_unref(lease->closing);
	g_free(lease);
}

cJSON *
reins_lease_describe(const ReinsLease *lease, const char *reason)
{
	cJSON *record = cJSON_CreateObject();

	cJSON_AddStringToObject(record, "machineId", REINS_LOCAL_MACHINE_ID);
	cJSON_AddStringToObject(record, "status", reason == NULL ? "open" : "closed");
	cJSON_AddNumberToObject(record, "createdAt", (double)lease->created_at);
	cJSON_AddItemToObject(record, "lastExecAt",
			      lease->last_exec_at != 0
				      ? cJSON_CreateNumber((double)lease->last_exec_at)
				      : cJSON_CreateNull());
	cJSON_AddNumberToObject(record, "expiresAfterIdleSec", idle_seconds(lease));
	if (reason != NULL)
		cJSON_AddStringToObject(record, "closedReason", reason);
	return record;
}
