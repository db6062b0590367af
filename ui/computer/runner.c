#include "ui/computer/runner.h"

#include "block/snippet.h"
#include "block/typings.h"
#include "ui/computer/leasing.h"
#include "ui/dialogs/prompt.h"

/* The user may also have written a !command, which is no JavaScript. */
char *
reins_runner_conceal(const char *text, gpointer console)
{
	return text[0] == '!' ? reins_secrets_mask(text)
			      : reins_session_conceal(((ReinsConsole *)console)->session, text);
}

void
reins_runner_take(ReinsBlock *block, gpointer data)
{
	ReinsConsole *console = data;
	const guint snapshots = console->knowledge->snapshots;

	if (block->state == REINS_BLOCK_DROPPED) {
		reins_console_say(
			console, REINS_ROLE_WARNING,
			"The queued blocks were not run. What you typed is in the history.");
		return;
	}
	if (block->started_at == 0) {
		g_autofree char *unsent = block->code;
		block->code = reins_session_conceal(console->session, unsent);
		block->started_at = block->ended_at;
	}
	reins_timeline_append(console->timeline, block);
	reins_knowledge_learn(console->knowledge, block);
	reins_feed_block_over(console, block);

	const guint number = reins_timeline_count(console->timeline);
	if (console->knowledge->snapshots != snapshots)
		console->refs_from = number;
	if (!console->in_past)
		reins_console_show(console, number, FALSE);
}

static char *
ask_for_secret(const char *name, gpointer console)
{
	g_autofree char *label = g_strdup_printf("Value of the secret %s: ", name);
	return reins_prompt(console, &(ReinsPrompt){ .label = label, .hidden = TRUE });
}

void
reins_runner_ask_again(ReinsConsole *console, const char *secret)
{
	if (!reins_secrets_ask_again(secret, ask_for_secret, console))
		reins_console_say(console, REINS_ROLE_WARNING,
				  "No secret of that name has a value yet.");
}

static gboolean
is_ready_for(ReinsConsole *console, const ReinsBlock *block)
{
	g_autoptr(GError) error = NULL;

	if (!reins_leasing_can_run(console))
		return FALSE;
	if (!reins_secrets_gather(block->code, ask_for_secret, console, &error)) {
		reins_console_complain(console, error);
		return FALSE;
	}
	reins_console_leave_past(console);
	return TRUE;
}

/* NULL, with the reason on screen, if @code cannot be run now. */
static ReinsBlock *
make_block(ReinsConsole *console, const char *code)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(ReinsBlock) block = reins_block_new(code, console->timeout_ms, &error);

	if (block == NULL)
		reins_console_complain(console, error);
	return block != NULL && is_ready_for(console, block) ? g_steal_pointer(&block) : NULL;
}

gboolean
reins_runner_run_then(ReinsConsole *console, const char *code, ReinsBlockFunc done)
{
	g_autoptr(ReinsBlock) block = make_block(console, code);

	if (block != NULL)
		reins_session_run(console->session, block, done, console);
	return block != NULL;
}

gboolean
reins_runner_run(ReinsConsole *console, const char *code)
{
	return reins_runner_run_then(console, code, reins_runner_take);
}

static void
remember(ReinsConsole *console, const char *text)
{
	g_autofree char *concealed = reins_runner_conceal(text, console);
	g_autoptr(GError) error = NULL;

	if (!reins_editor_remember(console->editor, concealed, &error))
		reins_console_complain(console, error);
}

static void
remember_and_take(ReinsBlock *block, gpointer console)
{
	remember(console, block->code);
	reins_runner_take(block, console);
}

static gboolean
types_text(const char *code)
{
	g_autoptr(ReinsReading) reading = reins_reading_new(code, NULL);
	g_autoptr(GArray) typings = reins_typings_find(reading);
	return typings->len > 0;
}

static void
run_as(ReinsConsole *console, ReinsBlock *block, const ReinsBlock *origin)
{
	block->note = g_strdup(origin->note);
	block->pins = cJSON_Duplicate(origin->pins, TRUE);
	block->refs = cJSON_Duplicate(origin->refs, TRUE);
	block->repeated = origin->repeated;
	block->timeout_ms = MAX(block->timeout_ms, origin->timeout_ms);
	reins_session_run(console->session, block, reins_runner_take, console);
}

static gboolean
submit(ReinsConsole *console, const char *text, gboolean from_editor)
{
	/* JavaScript that starts with a ! can be written with a space or brackets before it. */
	g_autofree char *command = text[0] == '!' ? reins_snippet_shell(text + 1) : NULL;
	g_autoptr(ReinsBlock) block = make_block(console, command != NULL ? command : text);
	if (block == NULL)
		return FALSE;

	const ReinsBlock *origin = from_editor && console->mode->origin != NULL
					   ? console->mode->origin(console)
					   : NULL;
	if (origin != NULL) {
		run_as(console, block, origin);
	} else if (command == NULL && types_text(text)) {
		/* Whether that text is a password is known only once it is on its way. */
		reins_session_run(console->session, block, remember_and_take, console);
	} else {
		reins_session_run(console->session, block, reins_runner_take, console);
		remember(console, text);
	}
	return TRUE;
}

gboolean
reins_runner_submit(ReinsConsole *console, const char *text)
{
	return submit(console, text, FALSE);
}

void
reins_runner_submit_editor(ReinsConsole *console)
{
	g_autofree char *text = g_strchomp(g_strdup(console->editor->buffer->text->str));

	if (submit(console, text, TRUE))
		reins_editor_clear(console->editor);
}

/* @before is the repeated block that has just ended, or NULL. */
static void
repeat_next(ReinsBlock *before, gpointer data)
{
	ReinsConsole *console = data;

	if (before != NULL)
		reins_runner_take(before, console);
	if (before != NULL && (!reins_block_succeeded(before) || before->stop_wanted) &&
	    console->repeats.length > 0) {
		reins_console_say(console, REINS_ROLE_WARNING,
				  "The blocks after that one were not run.");
		g_queue_clear_full(&console->repeats, (GDestroyNotify)reins_block_unref);
	}

	/* A pause is followed at once by the block that it is for. */
	for (gboolean more = TRUE; more && console->repeats.length > 0;) {
		g_autoptr(ReinsBlock) block = g_queue_pop_head(&console->repeats);

		more = block->background;
		reins_session_run(console->session, block, more ? NULL : repeat_next, console);
	}
}

void
reins_runner_repeat(ReinsConsole *console, const guint *numbers, guint count)
{
	g_autoptr(GPtrArray) blocks =
		g_ptr_array_new_with_free_func((GDestroyNotify)reins_block_unref);
	g_autoptr(ReinsBlock) before = NULL;

	for (guint i = 0; i < count; i++) {
		g_autoptr(ReinsBlock) recorded = reins_timeline_load(console->timeline, numbers[i]);

		if (recorded == NULL || !is_ready_for(console, recorded))
			return;

		ReinsBlock *pause = reins_snippet_pause(before, recorded);
		if (pause != NULL)
			g_ptr_array_add(blocks, pause);
		g_ptr_array_add(blocks, reins_block_repeat(recorded));
		g_clear_pointer(&before, reins_block_unref);
		before = g_steal_pointer(&recorded);
	}

	/* Not sooner: the earlier ones may have ended while a secret was asked for. */
	const gboolean under_way = console->repeats.length > 0;
	for (guint i = 0; i < blocks->len; i++)
		g_queue_push_tail(&console->repeats, reins_block_ref(blocks->pdata[i]));
	if (!under_way)
		repeat_next(NULL, console);
}

void
reins_runner_stand_in(ReinsConsole *console, ReinsBlock *block)
{
	ReinsRecorder *recorder = reins_session_recorder(console->session);

	reins_session_interrupt(console->session);
	if (!reins_block_is_rehearsed(block))
		cJSON_AddTrueToObject(block->response->body, "rehearsed");
	block->number = 0;
	block->started_at = block->ended_at = reins_now_ms();
	reins_recorder_begin(recorder, block);
	reins_recorder_end(recorder, block);
	reins_runner_take(block, console);
	/* There it stays, whatever the computer goes on to do. */
	reins_console_show(console, reins_timeline_count(console->timeline), TRUE);
}

char *
reins_runner_recorded_path(const ReinsConsole *console)
{
	const ReinsIndex *recording =
		console->session != NULL
			? reins_recorder_recording(reins_session_recorder(console->session))
			: NULL;

	return recording != NULL && recording->blocks->len > 0 &&
			       g_file_test(recording->path, G_FILE_TEST_EXISTS)
		       ? g_strdup(recording->path)
		       : NULL;
}
