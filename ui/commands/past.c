/* The keys of the code pane while it has an earlier block. */
#include "ui/commands/table.h"
#include "ui/console.h"

static void
recall(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;

	reins_source_set(console->editor->source, console->exhibit->buffer->text->str,
			 console->exhibit->faulty_line);
	reins_console_edit(console);
}

void
reins_command_step(const ReinsOrder *order)
{
	reins_console_step(order->console, order->detail);
}

static void
scroll(const ReinsOrder *order)
{
	reins_source_move_rows(order->console->exhibit, order->detail, FALSE);
}

static void
copy(const ReinsOrder *order)
{
	reins_console_copy(order->console, order->console->exhibit->buffer->text->str);
}

static void
go_to(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	const guint count = reins_timeline_count(console->timeline);
	guint64 number = order->detail > 0 ? count : 1;

	if (count > 0 && (order->detail != 0 ||
			  g_ascii_string_to_unsigned(order->argument, 10, 1, count, &number, NULL)))
		reins_console_show(console, number, TRUE);
	else
		reins_console_say(console, REINS_ROLE_ERROR, "The blocks go from 1 to %u.", count);
}

static const ReinsCommand commands[] = {
	{ "recall", "Enter", "Bring this block's code back to the editor", recall,
	  .label = "edit it", .needs = REINS_POWER_COMPUTER },
	{ "step-back", "Left h", "Show the block before", reins_command_step, -1,
	  .label = "earlier" },
	{ "step-on", "Right l", "Show the block after", reins_command_step, 1, .label = "later" },
	{ "first-block", "Home g", "Show the first block", go_to, .detail = -1 },
	{ "last-block", "End G", "Show the last block", go_to, .detail = 1 },
	{ "block", NULL, "Show a block by its number", go_to, .argument = "NUMBER" },
	{ "code-up", "Up k", "Scroll its code up", scroll, .detail = -1 },
	{ "code-down", "Down j", "Scroll its code down", scroll, .detail = 1 },
	{ "copy-code", "y", "Copy its code", copy, .label = "copy" },
	{ 0 },
};

const ReinsCommandGroup reins_past_commands = {
	.title = "Earlier blocks",
	.where = REINS_IN_PAST,
	.commands = commands,
};
