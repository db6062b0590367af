/* computer.activity(): a subscription of a block's own, which it reads at its own pace. */
#include "computer/failure.h"
#include "computer/pragma/gateway.h"
#include "computer/pragma/vocabulary.h"

#define MOST_UNREAD 10000

typedef struct {
	const ReinsGateway *gateway;
	GCancellable *closed;
	GThread *thread;

	GMutex lock;
	GCond changed;
	GQueue events;
	gboolean over;
	GError *error; /* thrown once the events have been read */
} Activity;

static void
on_event(cJSON *event, gpointer data)
{
	Activity *activity = data;

	g_mutex_lock(&activity->lock);
	if (activity->error == NULL && activity->events.length >= MOST_UNREAD)
		reins_failure_set(&activity->error, "overflow", NULL, "%d events were left unread",
				  MOST_UNREAD);
	const gboolean overflowed = activity->error != NULL;
	if (!overflowed)
		g_queue_push_tail(&activity->events, g_steal_pointer(&event));
	g_cond_broadcast(&activity->changed);
	g_mutex_unlock(&activity->lock);

	cJSON_Delete(event);
	if (overflowed)
		g_cancellable_cancel(activity->closed);
}

static gpointer
follow(gpointer data)
{
	Activity *activity = data;
	g_autoptr(GError) error = NULL;

	reins_gateway_follow(activity->gateway, on_event, activity, activity->closed, &error);
	g_mutex_lock(&activity->lock);
	activity->over = TRUE;
	if (activity->error == NULL && !g_cancellable_is_cancelled(activity->closed))
		activity->error = g_steal_pointer(&error);
	g_cond_broadcast(&activity->changed);
	g_mutex_unlock(&activity->lock);
	return NULL;
}

static void
activity_free(gpointer data)
{
	Activity *activity = data;

	g_cancellable_cancel(activity->closed);
	g_thread_join(activity->thread);
	g_object_unref(activity->closed);
	g_queue_clear_full(&activity->events, (GDestroyNotify)cJSON_Delete);
	g_clear_error(&activity->error);
	g_cond_clear(&activity->changed);
	g_mutex_clear(&activity->lock);
	g_free(activity);
}

static cJSON *
computer_activity(ReinsCall *call, GError **error G_GNUC_UNUSED)
{
	Activity *activity = g_new0(Activity, 1);

	activity->gateway = reins_computer_options(call->computer)->gateway;
	activity->closed = g_cancellable_new();
	g_mutex_init(&activity->lock);
	g_cond_init(&activity->changed);
	activity->thread = g_thread_new("subscription", follow, activity);
	return reins_call_new_handle(call, "Activity", activity, activity_free, NULL);
}

static void
close_activity(GCancellable *cancellable G_GNUC_UNUSED, gpointer data)
{
	g_cancellable_cancel(((Activity *)data)->closed);
}

/* Takes @event, which is NULL at the end. */
static cJSON *
iteration_new(cJSON *event)
{
	cJSON *iteration = cJSON_CreateObject();

	cJSON_AddBoolToObject(iteration, "done", event == NULL);
	cJSON_AddItemToObject(iteration, "value", event);
	return iteration;
}

static cJSON *
activity_next(ReinsCall *call, GError **error)
{
	Activity *activity = call->self;
	const gulong closer = g_cancellable_connect(call->cancellable, G_CALLBACK(close_activity),
						    activity, NULL);

	g_mutex_lock(&activity->lock);
	while (activity->events.length == 0 && !activity->over)
		g_cond_wait(&activity->changed, &activity->lock);
	cJSON *event = g_queue_pop_head(&activity->events);
	if (event == NULL && activity->error != NULL)
		g_propagate_error(error, g_steal_pointer(&activity->error));
	else if (event == NULL)
		g_cancellable_set_error_if_cancelled(call->cancellable, error);
	g_mutex_unlock(&activity->lock);
	g_cancellable_disconnect(call->cancellable, closer);
	return iteration_new(event);
}

static cJSON *
activity_return(ReinsCall *call, GError **error G_GNUC_UNUSED)
{
	close_activity(NULL, call->self);
	return iteration_new(NULL);
}

const ReinsCallBinding reins_pragma_activity_bindings[] = {
	{ "computer.activity", computer_activity },
	{ "Activity.next", activity_next },
	{ "Activity.return", activity_return },
	{ 0 },
};
