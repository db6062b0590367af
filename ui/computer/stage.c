#include "ui/computer/stage.h"

#include <string.h>

#include "control/protocol.h"
#include "ui/computer/runner.h"

#define SCREEN_EVERY_MS 250

void
reins_stage_clear(ReinsStage *stage)
{
	g_free(stage->json);
	g_free(stage->draft);
	g_bytes_unref(stage->screen);
}

static void
add_draft(ReinsConsole *console, cJSON *json)
{
	ReinsStage *stage = &console->stage;
	const ReinsBuffer *buffer = console->editor->buffer;

	if (stage->draft == NULL || stage->draft_revision != buffer->revision) {
		g_free(stage->draft);
		stage->draft = buffer->text->len <= REINS_CODE_MAX_UNITS
				       ? reins_runner_conceal(buffer->text->str, console)
				       : g_strdup("");
		stage->draft_revision = buffer->revision;
	}
	cJSON_AddStringToObject(json, "draft", stage->draft);
	/* Its steps through a secret would tell the length. */
	cJSON_AddNumberToObject(json, "cursor",
				(double)(g_str_equal(stage->draft, buffer->text->str)
						 ? buffer->cursor
						 : strlen(stage->draft)));
}

static void
publish_text(ReinsConsole *console, const ReinsRecorder *recorder)
{
	const char *caption = reins_console_caption(console);
	g_autoptr(cJSON) json = cJSON_CreateObject();

	if (recorder->paused) {
		cJSON_AddTrueToObject(json, "paused");
	} else {
		add_draft(console, json);
		cJSON_AddStringToObject(json, "pressed", console->pressed);
	}
	/* Before the first slide, a presenter's caption is about the presenter's keys. */
	if (console->mode->caption != NULL &&
	    (console->shown > 0 || console->editor->buffer->text->len > 0))
		cJSON_AddStringToObject(json, "caption", caption != NULL ? caption : "");

	g_autofree char *text = reins_json_print(json);
	if (g_strcmp0(text, console->stage.json) == 0)
		return;

	g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
	reins_live_publish(recorder->live, REINS_LIVE_STAGE, bytes);
	g_free(console->stage.json);
	console->stage.json = g_steal_pointer(&text);
}

static void
publish_screen(ReinsConsole *console, const ReinsRecorder *recorder)
{
	ReinsStage *stage = &console->stage;
	GBytes *screen = recorder->paused || console->feed.shot.taken_at < console->unpaused_at
				 ? NULL
				 : console->feed.shot.bytes;
	const gint64 wait_ms = SCREEN_EVERY_MS - (g_get_monotonic_time() - stage->screen_at) / 1000;

	if (screen == stage->screen)
		return;
	if (screen != NULL && wait_ms > 0) {
		reins_console_wake(console, wait_ms);
		return;
	}
	reins_live_publish(recorder->live, REINS_LIVE_SCREEN, screen);
	g_bytes_unref(stage->screen);
	stage->screen = screen != NULL ? g_bytes_ref(screen) : NULL;
	stage->screen_at = g_get_monotonic_time();
}

void
reins_stage_tick(ReinsConsole *console)
{
	const ReinsRecorder *recorder = reins_session_recorder(console->session);

	if (recorder->live != NULL) {
		publish_text(console, recorder);
		publish_screen(console, recorder);
	}
}
