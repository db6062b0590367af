/* "reins interrupt" and "reins close": one request each, for which having no lease is no fault. */
#include "base/error.h"
#include "cli/command.h"
#include "cli/target.h"

static cJSON *
send_request(ReinsRoute route, const char *summary, int argc, char **argv, GError **error)
{
	const ReinsUsage usage = { NULL, summary, NULL };
	g_auto(ReinsTarget) target = { 0 };

	if (!reins_target_parse(&target, &usage, &argc, &argv, error))
		return NULL;
	g_autoptr(ReinsClient) client = reins_target_connect(&target, error);
	if (client == NULL)
		return NULL;
	g_autoptr(ReinsMachine) machine = reins_target_machine(&target, client, error);
	if (machine == NULL)
		return NULL;

	cJSON *body = reins_client_call_and_wait(client, route, machine->id, error);
	if (!g_error_matches(*error, REINS_ERROR, REINS_ERROR_NO_LEASE))
		return body;
	g_clear_error(error);
	return cJSON_CreateObject();
}

ReinsExit
reins_cli_interrupt(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(cJSON) body =
		send_request(REINS_ROUTE_INTERRUPT, "Stop the running block.", argc, argv, &error);

	if (body == NULL)
		return reins_cli_fail(error);
	if (!reins_json_is_true(body, "interrupted"))
		reins_cli_say("No block was running.", NULL);
	return REINS_EXIT_DONE;
}

ReinsExit
reins_cli_close(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(cJSON) body = send_request(
		REINS_ROUTE_CLOSE,
		"Release the lease. Its variables go, and a free plan's computer is deleted.", argc,
		argv, &error);

	return body != NULL ? REINS_EXIT_DONE : reins_cli_fail(error);
}
