/* The keys that act while completions are on offer. */
#include "ui/commands/dispatch.h"
#include "ui/commands/table.h"

static void
choose(const ReinsOrder *order)
{
	ReinsCompletion *completion = order->console->editor->completion;
	const int count = (int)completion->candidates->len;
	const int from = completion->chosen < 0 && order->detail < 0 ? 0 : completion->chosen;

	completion->chosen = (from + order->detail + count) % count;
}

static void
accept(const ReinsOrder *order)
{
	reins_editor_accept(order->console->editor);
}

/* A list that came unasked does not take the key from someone who is not looking at it. */
static void
accept_chosen(const ReinsOrder *order)
{
	if (order->console->editor->completion->chosen >= 0)
		accept(order);
	else
		reins_dispatch_line(order->console, "enter");
}

static void
dismiss(const ReinsOrder *order)
{
	reins_editor_withdraw(order->console->editor);
}

static const ReinsCommand commands[] = {
	{ "accept", "Tab", "Take the marked completion", accept, .label = "complete" },
	{ "accept-chosen", "Enter", "Take a completion, if you chose one", .run = accept_chosen },
	{ "next-completion", "Down Ctrl-N", "Choose the next completion", choose, 1,
	  .label = "choose" },
	{ "previous-completion", "Up Ctrl-P", "Choose the one before", choose, .detail = -1 },
	{ "dismiss", "Esc", "Put the completions away", dismiss, .label = "dismiss" },
	{ 0 },
};

const ReinsCommandGroup reins_completion_commands = {
	.title = "Completions",
	.where = REINS_IN_COMPLETION,
	.needs = REINS_POWER_COMPUTER,
	.commands = commands,
};
