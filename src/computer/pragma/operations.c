/* computer's calls: the gateway's operations under their own names, and the wait for a task. */
#include <string.h>

#include "computer/pragma/looking.h"
#include "computer/pragma/pragma.h"
#include "computer/pragma/situation.h"
#include "computer/pragma/vocabulary.h"
#include "computer/waiting.h"

#define POLL_SECONDS 0.25

static cJSON *
pass_on(ReinsCall *call, GError **error)
{
	return reins_pragma_call(call, strchr(call->name, '.') + 1, call->arguments, error);
}

static cJSON *
computer_inspect(ReinsCall *call, GError **error)
{
	return reins_pragma_inspect(call, call->arguments, error);
}

static cJSON *
computer_screenshot(ReinsCall *call, GError **error)
{
	return reins_pragma_screenshot(call, call->arguments, error);
}

static cJSON *
computer_run(ReinsCall *call, GError **error)
{
	cJSON *task = pass_on(call, error);

	if (g_cancellable_is_cancelled(call->cancellable))
		reins_call_log(call, "The task may have started. Running it again with the same "
				     "requestId starts no second one.");
	return task;
}

static cJSON *
computer_wait(ReinsCall *call, GError **error)
{
	cJSON *task;

	while ((task = reins_pragma_call(call, "task", call->arguments, error)) != NULL &&
	       reins_task_is_working(task)) {
		g_clear_pointer(&task, cJSON_Delete);
		if (!reins_sleep(POLL_SECONDS, call->cancellable, error))
			break;
	}
	if (task == NULL && g_cancellable_is_cancelled(call->cancellable)) {
		g_autofree char *id = reins_json_quote(reins_call_string(call, "taskId", ""));
		g_autofree char *line = g_strdup_printf(
			"Only the wait has ended: the task is still running. To stop "
			"it, use :cancel or computer.cancel({ taskId: %s }).",
			id);
		reins_call_log(call, line);
	}
	return task;
}

const ReinsCallBinding reins_pragma_operation_bindings[] = {
	{ "computer.apps", pass_on },
	{ "computer.windows", pass_on },
	{ "computer.displays", pass_on },
	{ "computer.inspect", computer_inspect },
	{ "computer.screenshot", computer_screenshot },
	{ "computer.open", pass_on },
	{ "computer.focus", pass_on },
	{ "computer.click", pass_on },
	{ "computer.type", pass_on },
	{ "computer.key", pass_on },
	{ "computer.scroll", pass_on },
	{ "computer.move", pass_on },
	{ "computer.drag", pass_on },
	{ "computer.permissions", pass_on },
	{ "computer.status", pass_on },
	{ "computer.end", pass_on },
	{ "computer.run", computer_run },
	{ "computer.task", pass_on },
	{ "computer.resume", pass_on },
	{ "computer.cancel", pass_on },
	{ "computer.wait", computer_wait },
	{ 0 },
};
