/* The person's hold on the agents that use "reins mcp". */
#include "ui/commands/table.h"
#include "ui/console.h"

static void
stop(const ReinsOrder *order)
{
	g_autoptr(GError) error = NULL;

	if (reins_stop_set(&error))
		reins_console_say(order->console, REINS_ROLE_TEXT,
				  "Agents are stopped until you give the command :resume.");
	else
		reins_console_complain(order->console, error);
}

static void
resume(const ReinsOrder *order)
{
	g_autoptr(GError) error = NULL;

	if (reins_stop_lift(&error))
		reins_console_say(order->console, REINS_ROLE_SUCCESS,
				  "Agents may go on. To leave them the lease, use :detach.");
	else
		reins_console_complain(order->console, error);
}

static const ReinsCommand commands[] = {
	{ "stop", "F12 Alt-X", "Interrupt your agents, and refuse their blocks", .run = stop },
	{ "resume", NULL, "Let your agents go on", .run = resume },
	{ 0 },
};

const ReinsCommandGroup reins_agent_commands = {
	.title = "Agents",
	.where = REINS_ANYWHERE,
	.needs = REINS_POWER_COMPUTER,
	.commands = commands,
};
