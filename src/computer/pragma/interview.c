#include "computer/pragma/interview.h"

struct ReinsInterview {
	const ReinsGateway *gateway;
	ReinsLiaison *liaison;
	cJSON *task;
	GCancellable *cancellable;
	GThread *thread;
};

static char *
ask_for(const ReinsInterview *interview, const cJSON *input)
{
	const cJSON *offered = reins_json_member(input, "options");
	const cJSON *option;
	g_autoptr(GPtrArray) options = g_ptr_array_new_null_terminated(0, NULL, TRUE);
	g_autofree char *text = g_strjoin(
		"\n", reins_json_string(interview->task, "question", "The task needs a value."),
		reins_json_string(input, "label", reins_json_string(input, "name", "")), NULL);

	cJSON_ArrayForEach (option, offered) {
		if (cJSON_IsString(option))
			g_ptr_array_add(options, option->valuestring);
	}
	const ReinsQuestion question = {
		.text = text,
		.secret = reins_json_is_true(input, "secret"),
		.options = options->len > 0 ? (const char *const *)options->pdata : NULL,
		.patient = TRUE,
	};
	return reins_liaison_ask(interview->liaison, &question, interview->cancellable, NULL);
}

/* The fields of a resume, or NULL if a value was not given. */
static cJSON *
gather(const ReinsInterview *interview)
{
	const cJSON *inputs = reins_json_member(interview->task, "requestedInputs");
	const cJSON *input;
	g_autoptr(cJSON) fields = cJSON_CreateObject();

	cJSON_AddStringToObject(fields, "taskId", reins_json_string(interview->task, "id", ""));
	cJSON_ArrayForEach (input, inputs) {
		const char *group = reins_json_is_true(input, "secret") ? "secrets" : "inputs";
		g_autofree char *value = ask_for(interview, input);
		if (value == NULL)
			return NULL;
		if (!cJSON_HasObjectItem(fields, group))
			cJSON_AddObjectToObject(fields, group);
		cJSON_AddStringToObject(cJSON_GetObjectItem(fields, group),
					reins_json_string(input, "name", ""), value);
	}
	return cJSON_GetArraySize(inputs) > 0 ? g_steal_pointer(&fields) : NULL;
}

static gpointer
conduct(gpointer data)
{
	const ReinsInterview *interview = data;
	g_autoptr(GError) error = NULL;
	g_autoptr(cJSON) fields = gather(interview);

	if (fields != NULL)
		cJSON_Delete(reins_gateway_call(interview->gateway, "resume", fields,
						interview->cancellable, &error));
	if (g_cancellable_is_cancelled(interview->cancellable))
		return NULL;
	if (error != NULL)
		reins_liaison_log(interview->liaison, "[pragma] task not resumed: %s",
				  error->message);
	if (error != NULL || fields == NULL)
		reins_liaison_log(
			interview->liaison,
			"[pragma] task left waiting: use :cancel, or computer.resume({ taskId: "
			"\"%s\", inputs })",
			reins_json_string(interview->task, "id", ""));
	return NULL;
}

ReinsInterview *
reins_interview_start(const ReinsGateway *gateway, ReinsLiaison *liaison, const cJSON *task)
{
	ReinsInterview *interview = g_new(ReinsInterview, 1);

	*interview = (ReinsInterview){ gateway, liaison, cJSON_Duplicate(task, TRUE),
				       g_cancellable_new(), NULL };
	interview->thread = g_thread_new("interview", conduct, interview);
	return interview;
}

gboolean
reins_interview_is_about(const ReinsInterview *interview, const cJSON *task)
{
	return cJSON_Compare(interview->task, task, TRUE);
}

void
reins_interview_free(ReinsInterview *interview)
{
	g_cancellable_cancel(interview->cancellable);
	g_thread_join(interview->thread);
	g_object_unref(interview->cancellable);
	cJSON_Delete(interview->task);
	g_free(interview);
}
