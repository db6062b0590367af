/* Notes, pins and cuts, which make a session into a check or a demo. */
#include <string.h>

#include "recording/pins.h"
#include "ui/commands/table.h"
#include "ui/commands/words.h"
#include "ui/dialogs/confirm.h"
#include "ui/dialogs/prompt.h"
#include "ui/panes/pane.h"

static gboolean
has_block(ReinsConsole *console)
{
	if (console->block == NULL)
		reins_console_say(console, REINS_ROLE_WARNING, "There is no block yet.");
	return console->block != NULL;
}

/* FALSE if the recorder has said why it could not. */
static gboolean
revise(ReinsConsole *console, guint number, ReinsBlock *block, ReinsPart part)
{
	ReinsRecorder *recorder =
		console->session != NULL ? reins_session_recorder(console->session) : NULL;

	reins_secrets_mask_annotations(block);
	reins_timeline_revise(console->timeline, number, block);
	if (recorder != NULL && block->number > 0)
		return reins_recorder_amend(recorder, block, part);
	console->unsaved = TRUE;
	return TRUE;
}

static void
note(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	if (!has_block(console))
		return;

	/* Another block may take the panes while this is typed. */
	const guint number = console->shown;
	g_autoptr(ReinsBlock) block = reins_block_ref(console->block);
	g_autofree char *text =
		*order->argument != '\0'
			? g_strdup(order->argument)
			: reins_prompt(console,
				       &(ReinsPrompt){ .label = "Note: ", .initial = block->note });
	if (text == NULL)
		return;

	g_free(block->note);
	block->note = *g_strstrip(text) != '\0' ? g_steal_pointer(&text) : NULL;
	console->mode->captioned |= block->note != NULL && console->session == NULL;
	if (revise(console, number, block, REINS_PART_NOTE) && !console->mode->captioned)
		reins_console_say(console, REINS_ROLE_TEXT, "Block %u has %s note.", number,
				  block->note != NULL ? "that" : "no");
}

static cJSON *
pin_picture(ReinsConsole *console, const char *percent)
{
	g_auto(ReinsShot) shot = reins_timeline_shot(console->timeline, console->shown);
	char *end;
	const double tolerance = g_ascii_strtod(percent, &end) / 100;

	if (shot.block != console->shown) {
		reins_console_say(console, REINS_ROLE_WARNING, "This block took no screenshot.");
		return NULL;
	}
	if (end[*end == '%'] != '\0' || !(tolerance >= 0 && tolerance < 1)) {
		reins_console_say(console, REINS_ROLE_ERROR,
				  ":pin takes the percentage of the picture that may change.");
		return NULL;
	}
	return reins_pin_picture(*percent != '\0' ? tolerance : REINS_PICTURE_TOLERANCE);
}

static cJSON *
pin_result(ReinsConsole *console)
{
	ReinsListing *listing = console->listings[REINS_PANE_RESULT];
	const cJSON *result = console->block->response->result;
	const cJSON *node =
		console->focus == REINS_PANE_RESULT ? reins_listing_item(listing) : NULL;
	g_autofree char *line = node != NULL ? reins_listing_line(listing) : NULL;

	if (node == NULL)
		return reins_pin_value(result, result);
	return cJSON_IsString(node) && strchr(node->valuestring, '\n') != NULL &&
			       strstr(node->valuestring, g_strstrip(line)) != NULL
		       ? reins_pin_line(line)
		       : reins_pin_value(result, node);
}

static void
pin(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	if (!has_block(console))
		return;
	if (!reins_block_succeeded(console->block)) {
		reins_console_say(console, REINS_ROLE_WARNING,
				  "A check skips a block that failed.");
		return;
	}

	cJSON *expectation = console->focus == REINS_PANE_SCREEN || *order->argument != '\0'
				     ? pin_picture(console, order->argument)
				     : pin_result(console);
	if (expectation == NULL)
		return;

	g_autofree char *words = reins_pin_describe(expectation);
	const gboolean added = reins_pin_toggle(console->block, expectation);
	if (revise(console, console->shown, console->block, REINS_PART_PINS))
		reins_console_say(console, REINS_ROLE_TEXT, "%s %s.", added ? "Pinned" : "Unpinned",
				  words);
}

static void
unpin(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	if (!has_block(console))
		return;

	g_clear_pointer(&console->block->pins, cJSON_Delete);
	revise(console, console->shown, console->block, REINS_PART_PINS);
}

static void
drop(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	if (!has_block(console))
		return;

	const gboolean dropped =
		!reins_timeline_standing(console->timeline, console->shown).dropped;
	reins_timeline_drop(console->timeline, console->shown, dropped);
	console->unsaved = TRUE;
	if (dropped && console->session != NULL)
		reins_console_say(console, REINS_ROLE_TEXT,
				  "Block %u stays in this recording, and out of any that you save.",
				  console->shown);
}

static void
save_as(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	g_autofree char *path = reins_words_path(order->argument);
	g_autoptr(GError) error = NULL;

	if (!reins_confirm_replacing(console, path))
		return;

	g_autoptr(ReinsWriter) copy = reins_timeline_gather(console->timeline, &error);
	if (copy == NULL || !reins_writer_save(copy, path, &error)) {
		reins_console_complain(console, error);
		return;
	}
	console->unsaved = FALSE;
	reins_console_say(console, REINS_ROLE_SUCCESS, "Saved %u blocks as %s",
			  reins_writer_recording(copy)->blocks->len, path);
}

static void
pause_recording(const ReinsOrder *order)
{
	ReinsConsole *console = order->console;
	ReinsRecorder *recorder = reins_session_recorder(console->session);

	if (recorder->writer == NULL) {
		reins_console_say(console, REINS_ROLE_TEXT, "Nothing is being recorded.");
		return;
	}
	reins_recorder_pause(recorder, !recorder->paused);
	console->unpaused_at = g_get_real_time();
	if (!recorder->failing && !recorder->paused)
		reins_console_say(console, REINS_ROLE_TEXT, "Recording to %s",
				  reins_recorder_recording(recorder)->path);
}

static const ReinsCommand commands[] = {
	{ "pin", "p Alt-P", "Have checks expect this value, line or picture", pin, .label = "pin",
	  .argument = "[PERCENT]" },
	{ "unpin", NULL, "Take all of this block's pins off", .run = unpin },
	{ "note", "a Alt-N", "Give this block a caption", note, .label = "note",
	  .argument = "[TEXT]" },
	{ "drop", "d", "Leave this block out of what you save, or put it back", drop,
	  .label = "drop" },
	{ "save-as", "w", "Save the blocks as a new recording", save_as, .label = "save as",
	  .argument = "FILE", .complete = reins_words_complete_path },
	{ "pause", "Alt-K", "Keep blocks from the recording and from watchers, or go on",
	  pause_recording, .needs = REINS_POWER_COMPUTER },
	{ 0 },
};

const ReinsCommandGroup reins_recording_commands = {
	.title = "The recording",
	.where = REINS_ANYWHERE,
	.needs = REINS_POWER_ACCOUNT,
	.bar_needs = REINS_POWER_VIEW,
	.commands = commands,
};
