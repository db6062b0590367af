#include "ui/launch.h"

#include "control/protocol.h"
#include "ui/commands/table.h"
#include "ui/computer/leasing.h"
#include "ui/computer/runner.h"
#include "ui/frame.h"
#include "ui/loop.h"
#include "ui/terminal/curses.h"

static void
on_terminal(ReinsTerminalNews news, gpointer data)
{
	ReinsConsole *console = data;

	if (news == REINS_TERMINAL_CAUGHT_UP && console->display != NULL)
		reins_display_caught_up(console->display);
	if (news == REINS_TERMINAL_LEAVING && console->display != NULL)
		reins_display_hide(console->display);
	if (news == REINS_TERMINAL_DAMAGED)
		reins_frame_start_afresh(console);
	if (news == REINS_TERMINAL_FOCUSED && console->viewport.canvas.passthrough &&
	    console->display != NULL)
		reins_display_damage(console->display);
	console->leaving |= news == REINS_TERMINAL_ENDED;
	console->dirty |= news != REINS_TERMINAL_CAUGHT_UP;
}

static gboolean
load_theme(ReinsTheme *theme, const ReinsSettings *settings, GError **error)
{
	const char *no_colour = g_getenv("NO_COLOR");

	if (settings->theme == NULL)
		return reins_theme_load(
			theme, no_colour != NULL && *no_colour != '\0' ? "mono" : "default", error);
	if (reins_theme_load(theme, settings->theme, error))
		return TRUE;
	reins_settings_blame(settings, "theme", error);
	return FALSE;
}

/* Mistakes in the settings are found before the terminal is touched. */
static gboolean
start_terminal(ReinsConsole *console, const ReinsOverride *override, GError **error)
{
	const ReinsSettings *settings = console->settings;
	ReinsTheme theme;

	if (settings->refresh != NULL && !reins_feed_set_mode(console, settings->refresh, error)) {
		reins_settings_blame(settings, "refresh", error);
		return FALSE;
	}
	if (!load_theme(&theme, settings, error) ||
	    (console->keymap = reins_keymap_new(reins_command_table, settings, console->powers,
						error)) == NULL ||
	    (console->terminal = reins_terminal_open(override, on_terminal, console, error)) ==
		    NULL)
		return FALSE;

	if (reins_curses_colours() == 0)
		reins_theme_load(&theme, "mono", NULL);
	reins_output_set_theme(&console->output, &theme);
	return TRUE;
}

static void
furnish(ReinsConsole *console, const ReinsIndex *recording)
{
	const ReinsEndpoint *endpoint =
		console->client != NULL ? reins_client_endpoint(console->client) : NULL;

	console->prompt_history = g_ptr_array_new_with_free_func(g_free);
	console->timeline = reins_timeline_new(recording);
	console->knowledge =
		reins_knowledge_new(endpoint != NULL && endpoint->kind == REINS_ENDPOINT_SAI);
	console->knowledge->on_pragma = endpoint != NULL && endpoint->kind == REINS_ENDPOINT_PRAGMA;
	console->editor = reins_editor_new(console->knowledge);
	console->exhibit = reins_source_new(console->knowledge);
	console->listings[REINS_PANE_RESULT] = reins_listing_new();
	console->listings[REINS_PANE_LOGS] = reins_listing_new();
	console->listings[REINS_PANE_VARIABLES] = reins_listing_new();
	console->past_logs = reins_listing_new();
	console->folds.flipped = g_hash_table_new(NULL, NULL);
	console->slide = reins_slide_new(reins_console_touch, console);
	console->display = reins_display_new(console->terminal, reins_console_touch, console);
}

static void
recover_draft(ReinsConsole *console)
{
	g_autoptr(GError) error = NULL;

	if (!reins_editor_open_draft(console->editor, &error))
		reins_console_complain(console, error);
	else if (console->editor->buffer->text->len > 0)
		reins_console_say(console, REINS_ROLE_TEXT,
				  "The editor has what you were typing last time.");
}

static void
start(ReinsConsole *console, const ReinsConsoleOptions *options)
{
	furnish(console, options->writer != NULL ? reins_writer_recording(options->writer)
						 : console->mode->recording);
	if (console->client != NULL) {
		console->stop_watch = reins_stop_watch(reins_console_touch, console);
		reins_leasing_start(console, options->writer);
		console->editor->conceal = reins_runner_conceal;
		console->editor->conceal_data = console;
		reins_session_recorder(console->session)->failing = options->unrecordable;
	}
	/* The other modes fill the editor themselves, and an old draft is not for an audience. */
	if (options->mode == NULL)
		recover_draft(console);
	reins_console_show(console, reins_timeline_count(console->timeline), FALSE);
	if (console->mode->start != NULL)
		console->mode->start(console);
	reins_loop_turn(console);
	if (console->session != NULL)
		reins_session_open(console->session, options->machine);
}

static void
dismantle(ReinsConsole *console)
{
	if (console->mode->stop != NULL)
		console->mode->stop(console);
	reins_editor_save_draft(console->editor, NULL);
	if (console->session != NULL)
		reins_leasing_stop(console);
	reins_stage_clear(&console->stage);
	g_clear_object(&console->stop_watch);
	reins_feed_clear(&console->feed);
	reins_news_clear(&console->news);
	reins_slide_free(console->slide);
	g_clear_pointer(&console->display, reins_display_free);
	reins_terminal_close(console->terminal);

	for (ReinsPaneId pane = 0; pane < REINS_PANE_COUNT; pane++)
		g_clear_pointer(&console->listings[pane], reins_listing_free);
	reins_listing_free(console->past_logs);
	g_hash_table_unref(console->folds.flipped);
	reins_source_free(console->exhibit);
	reins_editor_free(console->editor);
	reins_knowledge_free(console->knowledge);
	g_clear_pointer(&console->block, reins_block_unref);
	g_clear_pointer(&console->block_before, reins_block_unref);
	reins_timeline_free(console->timeline);
	g_ptr_array_unref(console->prompt_history);
	g_queue_clear_full(&console->posts, g_free);
	g_clear_handle_id(&console->wake_timer, g_source_remove);
	reins_output_forget(&console->output);
	g_free(console->surface.cells);
	g_free(console->notice);
	g_free(console->pressed);
	g_free(console->sought);
}

ReinsParting
reins_console_run(const ReinsConsoleOptions *options)
{
	ReinsMode usual = { .powers = REINS_POWER_COMPUTER | REINS_POWER_ACCOUNT };
	ReinsMode *mode = options->mode != NULL ? options->mode : &usual;
	ReinsConsole console = {
		.settings = options->settings,
		.mode = mode,
		.powers = mode->powers,
		.client = options->client,
		.timeout_ms = REINS_TIMEOUT_DEFAULT_MS,
		.last_key = g_get_monotonic_time(),
		.grabbed_divider = REINS_DIVIDER_COUNT,
		.grabbed_pane = REINS_PANE_COUNT,
	};
	ReinsParting parting = { 0 };

	if (start_terminal(&console, &options->override, &parting.error)) {
		start(&console, options);
		reins_loop_serve(&console);

		parting = (ReinsParting){ console.failure, reins_terminal_signal(console.terminal),
					  console.lease_state == REINS_LEASE_OPEN,
					  reins_runner_recorded_path(&console) };
		dismantle(&console);
	} else if (options->writer != NULL) {
		reins_writer_free(options->writer);
	}
	g_clear_pointer(&console.keymap, reins_keymap_free);
	return parting;
}
