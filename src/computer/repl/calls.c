#include "computer/repl/calls.h"

#include <string.h>

#include "base/error.h"
#include "computer/backend.h"
#include "computer/failure.h"
#include "simulang/arguments.h"

struct ReinsCalls {
	ReinsComputer *computer;
	ReinsBlockOutput *output;
	ReinsAnswerFunc on_answer;
	gpointer data;

	GThreadPool *workers;
	GQueue running;      /* jobs */
	GHashTable *handles; /* by id */
	int last_handle;
	ReinsScreenshot *last_screenshot;
};

/* Counted, on the main loop alone. */
typedef struct {
	guint32 id;
	const char *type;
	gpointer object;
	GDestroyNotify release;
} Handle;

typedef struct {
	ReinsCall call; /* first, so that the ReinsCall of a binding leads here */
	ReinsCalls *calls;
	guint32 id;
	gboolean dropped;
	ReinsCallBindingFunc run;
	cJSON *arguments;
	GHashTable *handles_given; /* by id */
	ReinsScreenshot *last_screenshot;

	GPtrArray *handles_made;
	GPtrArray *screenshots;
	GPtrArray *lines;
	GError *error;
	char *answer;
} Job;

static void
handle_clear(gpointer data)
{
	const Handle *handle = data;
	if (handle->release != NULL)
		handle->release(handle->object);
}

static void
handle_unref(gpointer handle)
{
	g_rc_box_release_full(handle, handle_clear);
}

const char *
reins_call_string(const ReinsCall *call, const char *name, const char *otherwise)
{
	return reins_json_string(call->arguments, name, otherwise);
}

double
reins_call_number(const ReinsCall *call, const char *name, double otherwise)
{
	return reins_json_number(call->arguments, name, otherwise);
}

gboolean
reins_call_flag(const ReinsCall *call, const char *name)
{
	return reins_json_is_true(call->arguments, name);
}

cJSON *
reins_call_new_handle(ReinsCall *call, const char *type, gpointer object, GDestroyNotify release,
		      cJSON *fields)
{
	Job *job = (Job *)call;
	Handle *handle = g_rc_box_new(Handle);
	cJSON *described = cJSON_CreateObject();

	*handle = (Handle){ g_atomic_int_add(&job->calls->last_handle, 1) + 1,
			    g_intern_string(type), object, release };
	g_ptr_array_add(job->handles_made, handle);
	cJSON_AddStringToObject(described, REINS_KIND_MEMBER, type);
	cJSON_AddNumberToObject(described, "id", handle->id);
	cJSON_AddItemToObject(described, "fields", fields);
	return described;
}

static gpointer
id_of(const cJSON *described)
{
	return GUINT_TO_POINTER((guint)CLAMP(reins_json_number(described, "id", 0), 0, G_MAXINT));
}

gpointer
reins_call_handle_in(ReinsCall *call, const cJSON *item)
{
	const Handle *handle = g_hash_table_lookup(((Job *)call)->handles_given, id_of(item));
	return handle != NULL ? handle->object : NULL;
}

gpointer
reins_call_handle_argument(ReinsCall *call, const char *name)
{
	return reins_call_handle_in(call, reins_json_member(call->arguments, name));
}

const char *
reins_call_attach_screenshot(ReinsCall *call, GBytes *image, const char *mime_type)
{
	ReinsScreenshot *screenshot = reins_screenshot_new(image, g_intern_string(mime_type));

	g_ptr_array_add(((Job *)call)->screenshots, screenshot);
	return screenshot->base64;
}

void
reins_call_place_screenshot(ReinsCall *call, const cJSON *place)
{
	const GPtrArray *screenshots = ((Job *)call)->screenshots;
	ReinsScreenshot *screenshot = screenshots->pdata[screenshots->len - 1];

	screenshot->place = reins_json_print(place);
}

const char *
reins_call_last_screenshot(ReinsCall *call)
{
	const ReinsScreenshot *screenshot = ((Job *)call)->last_screenshot;
	return screenshot != NULL ? screenshot->base64 : NULL;
}

void
reins_call_log(ReinsCall *call, const char *text)
{
	g_ptr_array_add(((Job *)call)->lines, g_strdup(text));
}

static Job *
job_new(ReinsCalls *calls, guint32 id)
{
	Job *job = g_new(Job, 1);

	*job = (Job){
		.call = { .computer = calls->computer, .cancellable = g_cancellable_new() },
		.calls = calls,
		.id = id,
		.handles_given = g_hash_table_new_full(NULL, NULL, NULL, handle_unref),
		.handles_made = g_ptr_array_new_with_free_func(handle_unref),
		.screenshots =
			g_ptr_array_new_with_free_func((GDestroyNotify)reins_screenshot_unref),
		.lines = g_ptr_array_new_with_free_func(g_free),
	};
	if (calls->last_screenshot != NULL)
		job->last_screenshot = g_atomic_rc_box_acquire(calls->last_screenshot);
	return job;
}

static void
job_free(Job *job)
{
	g_object_unref(job->call.cancellable);
	g_hash_table_unref(job->handles_given);
	cJSON_Delete(job->arguments);
	g_clear_pointer(&job->last_screenshot, reins_screenshot_unref);
	g_ptr_array_unref(job->handles_made);
	g_ptr_array_unref(job->screenshots);
	g_ptr_array_unref(job->lines);
	g_clear_error(&job->error);
	g_free(job->answer);
	g_free(job);
}

static gboolean
hold_handle(Job *job, const char *name, const char *type, const cJSON *described, GError **error)
{
	Handle *handle = g_hash_table_lookup(job->calls->handles, id_of(described));

	if (handle == NULL || !g_str_equal(handle->type, type)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "%s is no %s",
			    *name != '\0' ? name : "what it was called on", type);
		return FALSE;
	}
	g_hash_table_insert(job->handles_given, id_of(described), g_rc_box_acquire(handle));
	return TRUE;
}

static gboolean
hold_handles(Job *job, const ReinsOwner *owner, const ReinsMember *member, const cJSON *self,
	     GError **error)
{
	if (owner->is_type && !hold_handle(job, "", owner->name, self, error))
		return FALSE;
	for (const ReinsParameter *each = member->parameters; each != NULL && each->name != NULL;
	     each++) {
		const cJSON *given = reins_json_member(job->arguments, each->name);
		if (each->type == REINS_VALUE_HANDLE && given != NULL &&
		    !hold_handle(job, each->name, each->handle_type, given, error))
			return FALSE;

		const cJSON *item;
		cJSON_ArrayForEach (item, (each->type == REINS_VALUE_HANDLES ? given : NULL)) {
			if (!hold_handle(job, each->name, each->handle_type, item, error))
				return FALSE;
		}
	}
	return TRUE;
}

static gboolean
prepare(Job *job, const char *json, GError **error)
{
	g_autoptr(cJSON) request = reins_json_parse(json, strlen(json), error);
	if (request == NULL) {
		g_prefix_error(error, "its arguments are ");
		return FALSE;
	}

	const ReinsOwner *owner = reins_owner_find(reins_json_string(request, "owner", NULL));
	const ReinsMember *member =
		owner != NULL ? reins_member_find(owner, reins_json_string(request, "member", ""))
			      : NULL;
	const cJSON *values = reins_json_member(request, "values");
	if (member == NULL || !cJSON_IsArray(values)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "there is no such call");
		return FALSE;
	}
	g_autofree char *name = reins_member_full_name(owner, member);
	const ReinsCallBinding *binding =
		reins_backend_of(job->call.computer)->find_binding(name, error);
	if (binding == NULL)
		return FALSE;

	job->call.arguments = job->arguments = reins_arguments_check(owner, member, values, error);
	if (job->arguments == NULL ||
	    !hold_handles(job, owner, member, reins_json_member(request, "self"), error))
		return FALSE;
	job->call.self = reins_call_handle_in(&job->call, reins_json_member(request, "self"));
	job->call.name = binding->name;
	job->run = binding->run;
	return TRUE;
}

static void
keep_what_was_made(ReinsCalls *calls, const Job *job)
{
	for (guint i = 0; job->error == NULL && i < job->handles_made->len; i++) {
		Handle *handle = job->handles_made->pdata[i];
		g_hash_table_insert(calls->handles, GUINT_TO_POINTER(handle->id),
				    g_rc_box_acquire(handle));
	}
	if (job->screenshots->len > 0) {
		ReinsScreenshot *screenshot = job->screenshots->pdata[job->screenshots->len - 1];
		g_clear_pointer(&calls->last_screenshot, reins_screenshot_unref);
		calls->last_screenshot = g_atomic_rc_box_acquire(screenshot);
		reins_block_output_show(calls->output, screenshot);
	}
}

static gboolean
on_returned(gpointer data)
{
	Job *job = data;
	ReinsCalls *calls = job->calls;

	if (!job->dropped)
		keep_what_was_made(calls, job);
	for (guint i = 0; i < job->lines->len; i++)
		reins_block_output_log(calls->output, job->lines->pdata[i]);
	g_queue_remove(&calls->running, job);
	calls->on_answer(job->id, job->dropped ? NULL : job->answer, calls->data);
	job_free(job);
	return G_SOURCE_REMOVE;
}

static void
work(gpointer data, gpointer unused G_GNUC_UNUSED)
{
	Job *job = data;
	g_autoptr(cJSON) answer = cJSON_CreateObject();
	g_autoptr(cJSON) value = NULL;

	if (job->run != NULL &&
	    !g_cancellable_set_error_if_cancelled(job->call.cancellable, &job->error))
		value = job->run(&job->call, &job->error);
	if (job->error != NULL) {
		cJSON_AddStringToObject(answer, "error", job->error->message);
		reins_json_add_copy(answer, "failure", reins_failure_of(job->error));
	} else {
		cJSON_AddItemToObject(answer, "value", g_steal_pointer(&value));
		cJSON_AddNumberToObject(answer, "handles", job->handles_made->len);
	}
	job->answer = reins_json_print(answer);
	g_idle_add_full(G_PRIORITY_DEFAULT, on_returned, job, NULL);
}

ReinsCalls *
reins_calls_new(ReinsComputer *computer, ReinsBlockOutput *output, ReinsAnswerFunc on_answer,
		gpointer data)
{
	ReinsCalls *calls = g_new(ReinsCalls, 1);

	*calls = (ReinsCalls){
		.computer = computer,
		.output = output,
		.on_answer = on_answer,
		.data = data,
		.workers = g_thread_pool_new(work, NULL, -1, FALSE, NULL),
		.handles = g_hash_table_new_full(NULL, NULL, NULL, handle_unref),
	};
	return calls;
}

void
reins_calls_free(ReinsCalls *calls)
{
	g_thread_pool_free(calls->workers, TRUE, TRUE);
	g_hash_table_unref(calls->handles);
	g_clear_pointer(&calls->last_screenshot, reins_screenshot_unref);
	g_free(calls);
}

void
reins_calls_start(ReinsCalls *calls, guint32 id, const char *request)
{
	Job *job = job_new(calls, id);

	prepare(job, request, &job->error);
	g_queue_push_tail(&calls->running, job);
	g_thread_pool_push(calls->workers, job, NULL);
}

void
reins_calls_abort(ReinsCalls *calls, guint32 id)
{
	for (const GList *each = calls->running.head; each != NULL; each = each->next) {
		const Job *job = each->data;
		if (job->id == id)
			g_cancellable_cancel(job->call.cancellable);
	}
}

void
reins_calls_cancel(ReinsCalls *calls)
{
	for (const GList *each = calls->running.head; each != NULL; each = each->next) {
		Job *job = each->data;
		job->dropped = TRUE;
		g_cancellable_cancel(job->call.cancellable);
	}
}

gboolean
reins_calls_are_running(const ReinsCalls *calls)
{
	return calls->running.length > 0;
}

void
reins_calls_release_handle(ReinsCalls *calls, guint32 id)
{
	g_hash_table_remove(calls->handles, GUINT_TO_POINTER(id));
}

void
reins_calls_release_handles(ReinsCalls *calls)
{
	g_hash_table_remove_all(calls->handles);
}
