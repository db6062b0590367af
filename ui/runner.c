#include "ui/runner.h"

#include "session/refs.h"
#include "session/snippet.h"
#include "ui/dialogs/prompt.h"
#include "ui/panes/pane.h"

#define COUNTDOWN_SECONDS 60

static void
on_notice(const char *message, gpointer console)
{
	reins_console_say(console, REINS_ROLE_WARNING, "%s", message);
	reins_logs_note(console, message);
}

static void
announce_trouble(ReinsConsole *console, const ReinsLease *lease)
{
	g_autofree char *reopen = reins_keymap_describe(console->keymap, "reopen");

	reins_console_say(console, REINS_ROLE_ERROR, "%s  %s opens a lease.",
			  lease->trouble != NULL ? lease->trouble->message : "No lease is open.",
			  reopen);
}

static void
offer_rerun(ReinsConsole *console)
{
	g_autofree char *rerun = reins_keymap_describe(console->keymap, "rerun");

	console->variables_lost = FALSE;
	reins_console_say(console, REINS_ROLE_TEXT,
			  "This lease has none of the old variables. %s runs earlier blocks again.",
			  rerun);
}

static void
follow_lease(ReinsConsole *console, const ReinsLease *lease)
{
	if (lease->state == REINS_LEASE_LOST || lease->state == REINS_LEASE_CLOSED)
		console->variables_lost = reins_timeline_count(console->timeline) > 0;

	if (console->closing && lease->state > REINS_LEASE_CLOSING) {
		console->failure = lease->trouble != NULL ? g_error_copy(lease->trouble) : NULL;
		console->leaving = TRUE;
	} else if (lease->state == REINS_LEASE_CHOOSING) {
		reins_console_post(console, "computer");
	} else if (lease->state == REINS_LEASE_FAILED || lease->state == REINS_LEASE_LOST) {
		announce_trouble(console, lease);
		reins_logs_note(console, lease->trouble->message);
		reins_terminal_ring(console->terminal);
	} else if (lease->state == REINS_LEASE_OPEN && console->variables_lost) {
		offer_rerun(console);
	} else if (lease->state == REINS_LEASE_OPEN && lease->resumed && console->notice == NULL) {
		reins_console_say(
			console, REINS_ROLE_TEXT,
			"The lease was still open, so its variables are as you left them.");
	}
}

static void
on_changed(gpointer data)
{
	ReinsConsole *console = data;
	const ReinsLease *lease = reins_session_lease(console->session);
	const gboolean new_state = lease->state != console->lease_state;

	console->dirty = TRUE;
	if (!new_state && lease->last_heartbeat == console->last_heartbeat)
		return;

	console->lease_state = lease->state;
	console->last_heartbeat = lease->last_heartbeat;
	reins_knowledge_set_variables(console->knowledge, lease->variables);
	reins_panes[REINS_PANE_VARIABLES]->show(console);
	if (new_state)
		follow_lease(console, lease);
}

/* The user may also have written a !command, which is no JavaScript. */
static char *
conceal(const char *text, gpointer console)
{
	return text[0] == '!' ? reins_secrets_mask(text)
			      : reins_session_conceal(((ReinsConsole *)console)->session, text);
}

void
reins_runner_start(ReinsConsole *console, ReinsWriter *writer)
{
	static const ReinsListener listener = { on_changed, on_notice };

	console->session = reins_session_new(console->client, TRUE, &listener, console);
	console->editor->conceal = conceal;
	console->editor->conceal_data = console;
	reins_session_record(console->session, writer);
	reins_client_on_wait(console->client, on_notice, console);
}

void
reins_runner_stop(ReinsConsole *console)
{
	g_queue_clear_full(&console->repeats, (GDestroyNotify)reins_block_unref);
	reins_session_free(console->session);
	reins_client_abandon(console->client, console);
	reins_client_on_wait(console->client, NULL, NULL);
}

void
reins_runner_tick(ReinsConsole *console)
{
	const ReinsLease *lease = reins_session_lease(console->session);
	const gint64 allowed_ms = console->settings->release_after * (gint64)1000;

	if (allowed_ms == 0 || reins_news_has_task(&console->news) ||
	    lease->state != REINS_LEASE_OPEN || reins_machine_is_disposable(lease->machine) ||
	    reins_session_is_busy(console->session))
		return;

	const gint64 quiet_since = MAX(console->last_key, lease->state_since);
	const gint64 left_ms = allowed_ms - (g_get_monotonic_time() - quiet_since) / 1000;
	const gint64 countdown_ms = MIN(COUNTDOWN_SECONDS * 1000, allowed_ms / 2);

	if (left_ms > countdown_ms) {
		console->warned_of_release = FALSE;
		reins_console_wake(console, left_ms - countdown_ms);
	} else if (left_ms > 0 || !console->warned_of_release) {
		if (!console->warned_of_release)
			reins_terminal_ring(console->terminal);
		/* After a long sleep, such as a laptop's, the countdown still runs in full. */
		if (left_ms <= 0)
			console->last_key =
				g_get_monotonic_time() - (allowed_ms - countdown_ms) * 1000;
		console->warned_of_release = TRUE;
		reins_console_say(
			console, REINS_ROLE_WARNING,
			"Nobody seems to be here. Releasing the computer in %d s; any key "
			"keeps it.",
			(int)((left_ms > 0 ? left_ms : countdown_ms) + 999) / 1000);
		reins_console_wake(console, MAX(left_ms, 0) % 1000);
	} else {
		reins_session_close(console->session);
		on_notice("The computer was released, as no key had been pressed for a long time.",
			  console);
	}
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

gboolean
reins_runner_can_run(ReinsConsole *console)
{
	const ReinsLease *lease = reins_session_lease(console->session);

	if (lease->state > REINS_LEASE_OPEN)
		announce_trouble(console, lease);
	return lease->state <= REINS_LEASE_OPEN;
}

static char *
ask_for_secret(const char *name, gpointer console)
{
	g_autofree char *label = g_strdup_printf("Value of the secret %s: ", name);
	return reins_prompt(console, &(ReinsPrompt){ .label = label, .hidden = TRUE });
}

static gboolean
is_ready_for(ReinsConsole *console, const ReinsBlock *block)
{
	g_autoptr(GError) error = NULL;

	if (!reins_runner_can_run(console))
		return FALSE;
	if (!reins_secrets_gather(block->code, ask_for_secret, console, &error)) {
		reins_console_complain(console, error);
		return FALSE;
	}
	if (console->in_past)
		reins_console_show(console, reins_timeline_count(console->timeline), FALSE);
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
reins_runner_run(ReinsConsole *console, const char *code)
{
	g_autoptr(ReinsBlock) block = make_block(console, code);

	if (block != NULL)
		reins_session_run(console->session, block, reins_runner_take, console);
	return block != NULL;
}

static void
remember(ReinsConsole *console, const char *text)
{
	g_autofree char *concealed = conceal(text, console);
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
		reins_source_set(console->editor->source, "", 0);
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

	g_autoptr(ReinsBlock) block = g_queue_pop_head(&console->repeats);
	if (block != NULL)
		reins_session_run(console->session, block, repeat_next, console);
}

void
reins_runner_repeat(ReinsConsole *console, const guint *numbers, guint count)
{
	g_autoptr(GPtrArray) blocks =
		g_ptr_array_new_with_free_func((GDestroyNotify)reins_block_unref);
	const gboolean under_way = console->repeats.length > 0;

	for (guint i = 0; i < count; i++) {
		g_autoptr(ReinsBlock) recorded = reins_timeline_load(console->timeline, numbers[i]);

		if (recorded == NULL || !is_ready_for(console, recorded))
			return;
		g_ptr_array_add(blocks, reins_block_repeat(recorded));
	}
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
