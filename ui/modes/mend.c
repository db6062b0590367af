#include "ui/modes/mend.h"

#include "block/refs.h"
#include "ui/computer/leasing.h"
#include "ui/computer/runner.h"
#include "ui/dialogs/confirm.h"

static ReinsMendMode *
mend_of(const ReinsConsole *console)
{
	return (ReinsMendMode *)console->mode;
}

/* Its old refs mean nothing now, so the user gets the lookups to mend instead. */
static void
offer_code(ReinsConsole *console, const ReinsBlock *recorded)
{
	g_autofree char *code = reins_code_with_lookups(recorded, NULL);

	reins_console_edit(console);
	reins_source_set(console->editor->source, code != NULL ? code : recorded->code, 0);
	console->editor->broken_revision = console->editor->buffer->revision;
}

static void
stop_at_difference(ReinsConsole *console, gboolean ran)
{
	ReinsMendMode *mend = mend_of(console);
	const ReinsDifference *difference = mend->check->difference;
	g_autofree char *go_on = reins_keymap_describe(console->keymap, "go-on");
	g_autofree char *message = g_strdup_printf(
		"Block %u differs in %s.\nexpected: %.200s\nactual:   %.200s", mend->check->reached,
		difference->what, difference->expected, difference->actual);

	mend->stopped_at = reins_timeline_count(console->timeline);
	if (!ran)
		offer_code(console, mend->check->recorded);
	reins_console_note(console, message);
	reins_console_say(console, REINS_ROLE_WARNING, "%s\n%s %s goes on.", message,
			  ran ? "If that is right now," : "Mend it and run it. Then", go_on);
}

static void
start(ReinsConsole *console)
{
	const ReinsCheck *check = mend_of(console)->check;

	for (guint number = mend_of(console)->first; number <= console->shown; number++) {
		g_autoptr(ReinsBlock) block = reins_timeline_load(console->timeline, number);
		reins_knowledge_learn(console->knowledge, block);
	}
	stop_at_difference(console, check->steps[check->reached - 1].ran);
}

static void
write_status(ReinsConsole *console, ReinsPen *pen)
{
	const ReinsCheck *check = mend_of(console)->check;
	reins_pen_printf(pen, REINS_ROLE_BAR, " checked %u of %u  │ ", check->reached,
			 check->count);
}

ReinsMendMode
reins_mend_mode(ReinsCheck *check, guint first)
{
	return (ReinsMendMode){
		.mode = { .powers = REINS_POWER_COMPUTER | REINS_POWER_ACCOUNT | REINS_POWER_MEND,
			  .start = start,
			  .write_status = write_status },
		.check = check,
		.first = first,
	};
}

/* The last block that the user got to work takes over the note and pins of one that did not. */
static void
pass_annotations_on(ReinsConsole *console)
{
	ReinsMendMode *mend = mend_of(console);
	const ReinsBlock *recorded = mend->check->recorded;
	const guint stopped_at = mend->stopped_at;
	guint number = reins_timeline_count(console->timeline);

	mend->stopped_at = 0;
	while (number > stopped_at && !reins_timeline_standing(console->timeline, number).succeeded)
		number--;
	if (stopped_at == 0 || number == stopped_at ||
	    mend->check->steps[mend->check->reached - 1].ran)
		return;

	g_autoptr(ReinsBlock) heir = reins_timeline_load(console->timeline, number);
	if (heir->note == NULL)
		heir->note = g_strdup(recorded->note);
	if (heir->pins == NULL)
		heir->pins = cJSON_Duplicate(recorded->pins, TRUE);
	reins_timeline_revise(console->timeline, number, heir);
}

static void
on_step(const ReinsCheck *check, guint number, ReinsBlock *block, gpointer data)
{
	ReinsConsole *console = data;

	if (block != NULL)
		reins_runner_take(block, console);
	if (check->difference != NULL)
		stop_at_difference(console, check->steps[number - 1].ran);
	else if (check->trouble != NULL)
		reins_console_complain(console, check->trouble);
	else if (!check->running)
		reins_console_post(console, "baseline");
}

static gboolean
is_idle(ReinsConsole *console)
{
	if (reins_session_is_busy(console->session))
		reins_console_say(console, REINS_ROLE_WARNING, "A block is still running.");
	return !reins_session_is_busy(console->session);
}

static void
go_on(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	ReinsCheck *check = mend_of(console)->check;

	if (!is_idle(console) || !reins_leasing_can_run(console))
		return;
	pass_annotations_on(console);
	reins_console_edit(console);
	if (check->reached == check->count && check->trouble == NULL)
		reins_console_post(console, "baseline");
	else
		reins_check_run(check, console->session, on_step, console);
}

/* What worked here, as it came out, and then what the check has yet to reach, as it was. */
static gboolean
write_baseline(ReinsConsole *console, ReinsWriter *writer, GError **error)
{
	const ReinsMendMode *mend = mend_of(console);
	const ReinsCheck *check = mend->check;

	for (guint number = mend->first; number <= reins_timeline_count(console->timeline);
	     number++) {
		const ReinsBlockStanding standing =
			reins_timeline_standing(console->timeline, number);

		if (standing.succeeded && !standing.dropped &&
		    (!reins_timeline_copy(console->timeline, number, writer, error) ||
		     !reins_pins_accept_last(writer, error)))
			return FALSE;
	}
	for (guint number = reins_check_next(check); number <= check->count; number++) {
		g_autoptr(ReinsBlock) block =
			reins_recording_whole_block(check->recording, number, error);

		if (block == NULL || reins_writer_add(writer, block, error) == 0)
			return FALSE;
	}
	return TRUE;
}

static void
accept_baseline(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	ReinsMendMode *mend = mend_of(console);
	const char *path = mend->check->recording->path;
	g_autoptr(GError) error = NULL;

	if (!is_idle(console))
		return;
	pass_annotations_on(console);

	g_autoptr(ReinsWriter) writer = reins_writer_open_scratch(&error);
	if (writer == NULL || !write_baseline(console, writer, &error)) {
		reins_console_complain(console, error);
		return;
	}

	g_autofree char *question =
		g_strdup_printf("Make these %u blocks the new baseline, in place of %s?",
				reins_writer_recording(writer)->blocks->len, path);
	if (!reins_confirm(console, question))
		return;
	mend->accepted = reins_writer_save(writer, path, &error);
	if (mend->accepted)
		reins_console_say(console, REINS_ROLE_SUCCESS, "%s has the new baseline.", path);
	else
		reins_console_complain(console, error);
}

static const ReinsCommand commands[] = {
	{ "go-on", "F10", "Check the rest of the recording", go_on, .label = "go on" },
	{ "baseline", NULL, "Replace the recording with what has worked here",
	  .run = accept_baseline },
	{ 0 },
};

const ReinsCommandGroup reins_mend_commands = {
	.title = "reins check --interactive",
	.where = REINS_ANYWHERE,
	.needs = REINS_POWER_MEND,
	.commands = commands,
};
