/* The globals that need no driver. */
#include "computer/vocabulary/vocabulary.h"
#include "computer/waiting.h"

static cJSON *
global_wait(ReinsCall *call, GError **error)
{
	const gboolean in_ms = g_str_equal(reins_call_string(call, "unit", ""), "ms");

	reins_sleep(reins_call_number(call, "waitTime", 0) / (in_ms ? 1000 : 1), call->cancellable,
		    error);
	return NULL;
}

static cJSON *
global_show_message(ReinsCall *call, GError **error G_GNUC_UNUSED)
{
	g_autofree char *line =
		g_strconcat("[message] ", reins_call_string(call, "message", ""), NULL);

	reins_call_log(call, line);
	return NULL;
}

static cJSON *
global_last_screenshot(ReinsCall *call, GError **error G_GNUC_UNUSED)
{
	const char *base64 = reins_call_last_screenshot(call);
	return base64 != NULL ? cJSON_CreateStringReference(base64) : NULL;
}

const ReinsCallBinding reins_global_bindings[] = {
	{ "wait", global_wait },
	{ "Wait", global_wait },
	{ "showMessageToUser", global_show_message },
	{ "$lastVisualObservation", global_last_screenshot },
	{ 0 },
};
