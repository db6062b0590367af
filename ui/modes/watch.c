#include "ui/modes/watch.h"

#include <sys/stat.h>

#include "recording/reader.h"
#include "ui/bars/status.h"
#include "ui/panes/pane.h"

/* Looking is a few system calls, and unlike inotify it sees a lock go and works over NFS. */
#define LOOK_EVERY_MS 40

static ReinsWatchMode *
watch_of(const ReinsConsole *console)
{
	return (ReinsWatchMode *)console->mode;
}

static gboolean
is_still(const ReinsIndex *recording, const char *path)
{
	struct stat opened, named;

	return recording != NULL && fstat(recording->fd, &opened) == 0 && stat(path, &named) == 0 &&
	       opened.st_dev == named.st_dev && opened.st_ino == named.st_ino &&
	       opened.st_size >= recording->end;
}

static void
turn_to_next_session(ReinsConsole *console)
{
	ReinsWatchMode *watch = watch_of(console);
	g_autofree char *path = watch->wanted != NULL ? g_strdup(watch->wanted) : reins_live_find();
	ReinsIndex *recording = path != NULL && !is_still(watch->recording, path)
					? reins_recording_open(path, NULL)
					: NULL;
	if (recording == NULL)
		return;

	g_autoptr(ReinsIndex) before = watch->recording;
	reins_timeline_free(console->timeline);
	console->timeline = reins_timeline_new(recording);
	watch->mode.recording = watch->recording = recording;
	watch->events_told = recording->events->len;
	reins_listing_clear(console->listings[REINS_PANE_LOGS]);
	reins_slide_load(console->slide, &(ReinsShot){ 0 });
	console->logs_through = console->shown = 0;
	g_clear_pointer(&console->block, reins_block_unref);
	g_clear_pointer(&watch->running, reins_block_unref);
	reins_console_show(console, reins_timeline_count(console->timeline), FALSE);
}

static void
follow_blocks(ReinsConsole *console)
{
	ReinsWatchMode *watch = watch_of(console);
	const gint64 end = watch->recording->end;
	const gboolean was_live = watch->live;
	const guint before = reins_timeline_count(console->timeline);

	/* In this order, or a block that ended in between would pass for one cut off. */
	watch->live = reins_recording_is_live(watch->recording);
	reins_index_catch_up(watch->recording, NULL);
	if (end == watch->recording->end && was_live == watch->live)
		return;
	reins_timeline_catch_up(console->timeline, !watch->live);

	const guint count = reins_timeline_count(console->timeline);
	g_clear_pointer(&watch->running, reins_block_unref);
	watch->running = reins_recording_block(watch->recording, count + 1, NULL);
	if (!console->in_past && (count != before || watch->running == NULL))
		reins_console_show(console, count, FALSE);
	for (; watch->events_told < watch->recording->events->len; watch->events_told++) {
		g_autofree char *news = reins_recording_event(watch->recording, watch->events_told);
		if (news != NULL)
			reins_console_note(console, news);
	}
	console->dirty = TRUE;
}

static void
follow_stage(ReinsConsole *console)
{
	ReinsWatchMode *watch = watch_of(console);
	const char *path = watch->recording->path;
	g_autoptr(GBytes) stage = NULL;
	g_autoptr(GBytes) screen = NULL;

	if (reins_live_fetch(path, REINS_LIVE_STAGE, &watch->stage_stamp, &stage)) {
		cJSON_Delete(watch->stage);
		watch->stage = stage != NULL ? reins_json_parse(g_bytes_get_data(stage, NULL),
								g_bytes_get_size(stage), NULL)
					     : NULL;
		console->dirty = TRUE;
	}
	if (!watch->live ||
	    !reins_live_fetch(path, REINS_LIVE_SCREEN, &watch->screen_stamp, &screen))
		return;
	if (screen != NULL) {
		reins_feed_take(console, screen);
	} else {
		reins_feed_clear(&console->feed);
		reins_panes[REINS_PANE_SCREEN]->show(console);
	}
}

static gboolean
look(gpointer data)
{
	ReinsConsole *console = data;

	if (!watch_of(console)->live)
		turn_to_next_session(console);
	if (watch_of(console)->recording != NULL) {
		follow_blocks(console);
		follow_stage(console);
	}
	return G_SOURCE_CONTINUE;
}

static void
start(ReinsConsole *console)
{
	watch_of(console)->timer = g_timeout_add(LOOK_EVERY_MS, look, console);
	look(console);
}

static void
stop(ReinsConsole *console)
{
	g_clear_handle_id(&watch_of(console)->timer, g_source_remove);
}

static const cJSON *
stage_of(const ReinsConsole *console)
{
	return watch_of(console)->live && !console->in_past ? watch_of(console)->stage : NULL;
}

static const char *
caption(const ReinsConsole *console)
{
	return reins_json_string(stage_of(console), "caption",
				 console->block != NULL ? console->block->note : NULL);
}

static void
exhibit(ReinsConsole *console, const char *title, const char *code, double cursor)
{
	ReinsBuffer *buffer = console->exhibit->buffer;

	if (!g_str_equal(buffer->text->str, code))
		reins_code_exhibit(console, code);
	buffer = console->exhibit->buffer;

	const char *at = buffer->text->str + (gsize)CLAMP(cursor, 0, (double)buffer->text->len);
	if ((*at & 0xc0) != 0x80)
		reins_buffer_move(buffer, at - buffer->text->str, FALSE);
	console->exhibit_title = title;
}

static void
tick(ReinsConsole *console)
{
	ReinsWatchMode *watch = watch_of(console);
	const cJSON *stage = stage_of(console);
	const char *draft = reins_json_string(stage, "draft", "");

	watch->mode.captioned |= caption(console) != NULL;
	g_free(console->pressed);
	console->pressed = g_strdup(reins_json_string(stage, "pressed", NULL));
	if (*draft != '\0')
		exhibit(console, "being typed", draft, reins_json_number(stage, "cursor", 0));
	else if (watch->running != NULL && !console->in_past)
		exhibit(console, "running", watch->running->code, 0);
	else if (console->exhibit_title != NULL)
		reins_panes[REINS_PANE_CODE]->show(console);
}

static void
write_status(ReinsConsole *console, ReinsPen *pen)
{
	const ReinsWatchMode *watch = watch_of(console);

	if (watch->recording == NULL) {
		reins_pen_write(pen, REINS_ROLE_BAR, " Waiting for the session to start");
		return;
	}

	g_autofree char *name = g_path_get_basename(watch->recording->path);
	g_autofree char *follow = reins_keymap_describe(console->keymap, "back");
	if (watch->live)
		reins_pen_write(pen, REINS_ROLE_ALERT, " LIVE ");
	reins_pen_printf(pen, REINS_ROLE_BAR, " %s" REINS_STATUS_SEPARATOR, name);
	if (!watch->live)
		reins_pen_write(pen, REINS_ROLE_BAR, "the session has ended");
	else if (console->in_past)
		reins_pen_printf(pen, REINS_ROLE_BAR, "looking back: %s follows again", follow);
	else if (reins_json_is_true(watch->stage, "paused"))
		reins_pen_write(pen, REINS_ROLE_BAR, "paused by the presenter");
	else
		reins_pen_write(pen, REINS_ROLE_BAR,
				watch->running != NULL ? "running" : "following");
	reins_pen_write_right(pen, REINS_ROLE_BAR, " read-only ");
}

gboolean
reins_watch_mode_init(ReinsWatchMode *watch, const char *path, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(path != NULL ? path : "");
	const gboolean may_come = path == NULL || (!g_file_test(path, G_FILE_TEST_EXISTS) &&
						   g_file_test(folder, G_FILE_TEST_IS_DIR));

	*watch = (ReinsWatchMode){
		.mode = { .powers = REINS_POWER_LOOKING,
			  .start = start,
			  .tick = tick,
			  .stop = stop,
			  .write_status = write_status,
			  .caption = caption },
		.wanted = path,
		.recording = may_come ? NULL : reins_recording_open(path, error),
	};
	watch->mode.recording = watch->recording;
	watch->events_told = watch->recording != NULL ? watch->recording->events->len : 0;
	return may_come || watch->recording != NULL;
}

void
reins_watch_mode_clear(ReinsWatchMode *watch)
{
	g_clear_pointer(&watch->recording, reins_index_free);
	g_clear_pointer(&watch->running, reins_block_unref);
	cJSON_Delete(watch->stage);
}
