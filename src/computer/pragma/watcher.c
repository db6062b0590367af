/*
 * One thread reads the activity stream. Some changes have no event, so the events only fill the
 * logs, and prompt a second thread to read the whole status.
 */
#include "computer/pragma/watcher.h"

#include "computer/pragma/interview.h"
#include "computer/pragma/journal.h"
#include "computer/pragma/situation.h"

#define POLL_USEC (2 * G_TIME_SPAN_SECOND)
#define LOST "out of touch with Pragma until the next call"

struct ReinsWatcher {
	const ReinsGateway *gateway;
	ReinsLiaison *liaison;
	ReinsInspections *inspections;
	GCancellable *ending;
	GThread *listener;
	GThread *reader;
	ReinsJournal journal;      /* the listener's */
	ReinsInterview *interview; /* the reader's */

	GMutex lock;
	GCond changed;
	gboolean listening;
	gboolean stale;
	gint64 epoch; /* of the host's clock, on the monotonic one */
};

static void
set(ReinsWatcher *watcher, gboolean *flag, gboolean value)
{
	g_mutex_lock(&watcher->lock);
	*flag = value;
	g_cond_broadcast(&watcher->changed);
	g_mutex_unlock(&watcher->lock);
}

static void
on_event(cJSON *taken, gpointer data)
{
	ReinsWatcher *watcher = data;
	g_autoptr(cJSON) event = taken;
	const cJSON *payload = reins_json_member(event, "payload");
	const char *type = reins_json_string(payload, "type", "");
	const double at = reins_json_number(payload, "at", 0);

	if (g_str_equal(type, "cursorMoved") || g_str_equal(type, "actionStarted"))
		return;
	if (at > 0 && at < G_MAXINT64 / 2000) {
		g_mutex_lock(&watcher->lock);
		watcher->epoch = g_get_monotonic_time() - (gint64)at * 1000;
		g_mutex_unlock(&watcher->lock);
	}
	reins_journal_tell(&watcher->journal, payload);
	set(watcher, &watcher->stale, TRUE);
}

/* FALSE if the watcher is ending. A @deadline of 0 is none. */
static gboolean
await_flag(ReinsWatcher *watcher, const gboolean *flag, gint64 deadline)
{
	g_mutex_lock(&watcher->lock);
	while (!*flag && !g_cancellable_is_cancelled(watcher->ending)) {
		if (deadline == 0)
			g_cond_wait(&watcher->changed, &watcher->lock);
		else if (!g_cond_wait_until(&watcher->changed, &watcher->lock, deadline))
			break;
	}
	g_mutex_unlock(&watcher->lock);
	return !g_cancellable_is_cancelled(watcher->ending);
}

static gpointer
listen_to_activity(gpointer data)
{
	ReinsWatcher *watcher = data;

	while (await_flag(watcher, &watcher->listening, 0)) {
		g_autoptr(GError) error = NULL;

		reins_gateway_follow(watcher->gateway, on_event, watcher, watcher->ending, &error);
		set(watcher, &watcher->listening, FALSE);
		set(watcher, &watcher->stale, TRUE);
		reins_liaison_log(watcher->liaison, "[pragma] activity no longer followed: %s",
				  error->message);
	}
	return NULL;
}

static void
attend_to_task(ReinsWatcher *watcher, const cJSON *task)
{
	if (watcher->interview != NULL && !reins_interview_is_about(watcher->interview, task))
		g_clear_pointer(&watcher->interview, reins_interview_free);
	if (watcher->interview == NULL && reins_task_needs_input(task))
		watcher->interview =
			reins_interview_start(watcher->gateway, watcher->liaison, task);
}

/* Returns whether to read it again before long, even if nothing is heard. */
static gboolean
read_status(ReinsWatcher *watcher)
{
	g_mutex_lock(&watcher->lock);
	const gboolean listening = watcher->listening;
	const gint64 epoch = watcher->epoch;
	watcher->stale = FALSE;
	g_mutex_unlock(&watcher->lock);

	g_autoptr(cJSON) status = listening ? reins_gateway_call(watcher->gateway, "status", NULL,
								 watcher->ending, NULL)
					    : NULL;
	if (status == NULL) {
		reins_situation_show_unknown(LOST, watcher->liaison);
		return FALSE;
	}

	const ReinsSituation situation = reins_situation_read(watcher->gateway, status);
	reins_inspections_note_process(
		watcher->inspections,
		reins_json_number(reins_json_member(status, "helper"), "pid", 0));
	reins_situation_show(&situation, epoch, watcher->liaison);
	attend_to_task(watcher, situation.task);
	return reins_situation_changes_silently(&situation);
}

static gpointer
keep_status(gpointer data)
{
	ReinsWatcher *watcher = data;
	gint64 deadline = 0;

	while (await_flag(watcher, &watcher->stale, deadline))
		deadline = read_status(watcher) ? g_get_monotonic_time() + POLL_USEC : 0;
	attend_to_task(watcher, NULL);
	return NULL;
}

ReinsWatcher *
reins_watcher_new(const ReinsGateway *gateway, ReinsLiaison *liaison, ReinsInspections *inspections)
{
	ReinsWatcher *watcher = g_new(ReinsWatcher, 1);

	*watcher = (ReinsWatcher){
		.gateway = gateway,
		.liaison = liaison,
		.inspections = inspections,
		.ending = g_cancellable_new(),
		.journal = reins_journal_begin(gateway, liaison),
		.listening = TRUE,
		.epoch = g_get_monotonic_time() - g_get_real_time(),
	};
	g_mutex_init(&watcher->lock);
	g_cond_init(&watcher->changed);
	watcher->listener = g_thread_new("activity", listen_to_activity, watcher);
	watcher->reader = g_thread_new("status", keep_status, watcher);
	return watcher;
}

void
reins_watcher_free(ReinsWatcher *watcher)
{
	g_cancellable_cancel(watcher->ending);
	set(watcher, &watcher->listening, FALSE);
	g_thread_join(watcher->listener);
	g_thread_join(watcher->reader);
	reins_journal_clear(&watcher->journal);
	g_object_unref(watcher->ending);
	g_cond_clear(&watcher->changed);
	g_mutex_clear(&watcher->lock);
	g_free(watcher);
}

void
reins_watcher_revive(ReinsWatcher *watcher)
{
	set(watcher, &watcher->listening, TRUE);
}

void
reins_watcher_refresh(ReinsWatcher *watcher)
{
	reins_watcher_revive(watcher);
	set(watcher, &watcher->stale, TRUE);
}
