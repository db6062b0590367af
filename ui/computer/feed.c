#include "ui/computer/feed.h"

#include "base/error.h"
#include "block/snippet.h"
#include "ui/console.h"

#define LIVE_PAUSE_MS 100
/* For what a block did to show on the screen. */
#define SETTLE_MS 150
/* At most 1,200 of the 3,000 blocks that Sai allows in an hour. */
#define SAI_PAUSE_MS 3000
#define CAPTURE_TIMEOUT_MS 30000

const char *const reins_refresh_names[] = { "off", "blocks", "live", NULL };

static gboolean
on_sai(const ReinsConsole *console)
{
	return console->knowledge->on_sai;
}

gboolean
reins_feed_set_mode(ReinsConsole *console, const char *name, GError **error)
{
	for (ReinsRefresh mode = 0; reins_refresh_names[mode] != NULL; mode++) {
		if (g_str_equal(name, reins_refresh_names[mode])) {
			console->feed.mode = mode;
			console->feed.chosen = TRUE;
			console->feed.owed = TRUE;
			return TRUE;
		}
	}
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "refresh takes off, blocks or live, not \"%s\"", name);
	return FALSE;
}

/* Sai bills each capture. Pragma keeps a file of it, and may ask a person first. */
static gboolean
captures_are_free(const ReinsConsole *console)
{
	return !on_sai(console) && !console->knowledge->on_pragma;
}

static ReinsRefresh
highest_mode(const ReinsConsole *console)
{
	return captures_are_free(console) ? REINS_REFRESH_LIVE : REINS_REFRESH_BLOCKS;
}

ReinsRefresh
reins_feed_mode(const ReinsConsole *console)
{
	const ReinsRefresh highest = highest_mode(console);
	return console->driving ? highest : MIN(console->feed.mode, highest);
}

ReinsRefresh
reins_feed_next_mode(const ReinsConsole *console)
{
	return (reins_feed_mode(console) + 1) % (highest_mode(console) + 1);
}

void
reins_feed_clear(ReinsFeed *feed)
{
	reins_shot_clear(&feed->shot);
	g_clear_pointer(&feed->hash, g_free);
}

static void
pause_for(ReinsFeed *feed, gint64 milliseconds)
{
	feed->not_before = MAX(feed->not_before, g_get_monotonic_time() + milliseconds * 1000);
}

void
reins_feed_block_over(ReinsConsole *console, const ReinsBlock *block)
{
	const gboolean pictured = block->response != NULL && block->response->screenshot != NULL;

	/* Not from the start, as the first capture would start the desktop. */
	if (!console->feed.chosen && captures_are_free(console) &&
	    (pictured || console->knowledge->handle != NULL))
		reins_feed_set_mode(console, "blocks", NULL);
	if (pictured)
		reins_feed_clear(&console->feed);
	console->feed.owed = !pictured;
	if (reins_feed_mode(console) == REINS_REFRESH_BLOCKS)
		pause_for(&console->feed, SETTLE_MS);
}

void
reins_feed_take(ReinsConsole *console, GBytes *image)
{
	GBytes *earlier = console->slide->newest.bytes;
	const ReinsShot shot = { .bytes = g_bytes_ref(image),
				 .earlier = earlier != NULL ? g_bytes_ref(earlier) : NULL,
				 .taken_at = g_get_real_time(),
				 .whole_screen = TRUE };

	reins_shot_clear(&console->feed.shot);
	console->feed.shot = shot;
	if (!console->in_past)
		reins_slide_load(console->slide, &shot);
}

static void
finish(ReinsConsole *console, GBytes *image, const char *trouble)
{
	console->feed.waiting = FALSE;
	console->dirty = TRUE;
	pause_for(&console->feed, on_sai(console) ? SAI_PAUSE_MS : LIVE_PAUSE_MS);
	if (image != NULL)
		reins_feed_take(console, image);
	if (trouble != NULL && console->lease_state == REINS_LEASE_OPEN) {
		console->feed.mode = REINS_REFRESH_OFF;
		pause_for(&console->feed, SAI_PAUSE_MS);
		reins_console_say(console, REINS_ROLE_ERROR,
				  "The screen is no longer refreshed. %s", trouble);
	}
}

static void
on_screen(ReinsReply *reply, gpointer data)
{
	ReinsConsole *console = data;
	g_autoptr(GBytes) image = reins_take_screenshot(reply->body);

	if (image != NULL) {
		g_free(console->feed.hash);
		console->feed.hash = g_strdup(reins_json_string(reply->body, "hash", NULL));
	} else if (reply->error == NULL && console->feed.shot.bytes != NULL) {
		console->feed.confirmed_at = g_get_real_time();
	}
	finish(console, image, reply->error != NULL ? reply->error->message : NULL);
}

static void
on_captured(ReinsBlock *block, gpointer console)
{
	if (block->state == REINS_BLOCK_DROPPED) {
		finish(console, NULL, NULL);
	} else if (!reins_block_succeeded(block)) {
		g_autoptr(GError) failure = reins_block_failure(block);
		finish(console, NULL, failure->message);
	} else {
		finish(console, block->response->screenshot,
		       block->response->screenshot_omitted
			       ? "Its picture is too large for a response."
			       : NULL);
	}
}

static void
capture_by_block(ReinsConsole *console)
{
	g_autoptr(ReinsBlock) block =
		reins_block_new(REINS_SNIPPET_CAPTURE, CAPTURE_TIMEOUT_MS, NULL);

	block->background = TRUE;
	console->feed.captures++;
	reins_session_run(console->session, block, on_captured, console);
}

void
reins_feed_tick(ReinsConsole *console)
{
	ReinsFeed *feed = &console->feed;
	const ReinsRefresh mode = reins_feed_mode(console);
	const gint64 wait_ms = (feed->not_before - g_get_monotonic_time()) / 1000;

	if (mode == REINS_REFRESH_OFF || feed->waiting || console->in_past ||
	    console->lease_state != REINS_LEASE_OPEN || reins_display_is_busy(console->display) ||
	    (mode == REINS_REFRESH_BLOCKS &&
	     (!feed->owed || reins_session_is_busy(console->session))))
		return;
	if (wait_ms > 0) {
		reins_console_wake(console, wait_ms);
		return;
	}

	feed->owed = FALSE;
	feed->waiting = TRUE;
	if (on_sai(console))
		capture_by_block(console);
	else
		reins_client_screen(console->client, feed->hash, on_screen, console);
}
