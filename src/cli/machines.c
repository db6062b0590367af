#include <stdio.h>

#include "cli/command.h"
#include "cli/target.h"

ReinsExit
reins_cli_machines(int argc, char **argv)
{
	gboolean json = FALSE;
	const GOptionEntry options[] = {
		{ "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the protocol's answer", NULL },
		G_OPTION_ENTRY_NULL,
	};
	const ReinsUsage usage = { NULL, "List the computers that you can lease.", options };
	g_auto(ReinsTarget) target = { 0 };
	g_autoptr(GError) error = NULL;

	if (!reins_target_parse(&target, &usage, &argc, &argv, &error))
		return reins_cli_fail(error);
	g_autoptr(ReinsClient) client = reins_target_connect(&target, &error);
	if (client == NULL)
		return reins_cli_fail(error);
	g_autoptr(cJSON) body =
		reins_client_call_and_wait(client, REINS_ROUTE_MACHINES, NULL, &error);
	if (body == NULL)
		return reins_cli_fail(error);

	g_autoptr(GPtrArray) machines = reins_machines_parse(body);
	g_auto(GStrv) lines = reins_machines_tabulate(machines);
	g_autofree char *text = json ? reins_json_print_indented(body) : g_strjoinv("\n", lines);
	puts(text);
	return REINS_EXIT_DONE;
}
