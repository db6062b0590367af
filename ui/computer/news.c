#include "ui/computer/news.h"

#include "control/protocol.h"
#include "ui/console.h"

#define PAUSE_AFTER_FAILURE_MS 5000
/* A dialog must not take the keys of someone who is typing something else. */
#define CALM_MS 700

void
reins_news_clear(ReinsNews *news)
{
	g_clear_pointer(&news->latest, cJSON_Delete);
}

const cJSON *
reins_news_question(const ReinsNews *news)
{
	return reins_json_member(news->latest, "question");
}

guint
reins_news_question_id(const ReinsNews *news)
{
	const double id = reins_json_number(reins_news_question(news), "id", 0);
	return (guint)CLAMP(id, 0, G_MAXUINT);
}

/* Not once it has had a key, or the rest of a password would be typed into the editor. */
gboolean
reins_news_dismisses_dialog(const ReinsConsole *console)
{
	const ReinsNews *news = &console->news;

	return news->asking != 0 && news->asking != reins_news_question_id(news) &&
	       console->last_key < news->asked_at;
}

static void
on_news(ReinsReply *reply, gpointer data)
{
	ReinsConsole *console = data;
	ReinsNews *news = &console->news;
	const cJSON *lines = reins_json_member(reply->body, "lines");
	const cJSON *line;

	cJSON_ArrayForEach (line, lines)
		reins_console_note(console, cJSON_IsString(line) ? line->valuestring : "");
	reins_news_clear(news);
	news->latest = g_steal_pointer(&reply->body);
	news->received_at = g_get_monotonic_time();
	news->polling = FALSE;
	if (reply->error != NULL) {
		news->offered = 0;
		news->not_before = news->received_at + PAUSE_AFTER_FAILURE_MS * 1000;
	}
	console->dirty = TRUE;
}

static void
poll_for_news(ReinsConsole *console)
{
	ReinsNews *news = &console->news;
	const gint64 wait_ms = (news->not_before - g_get_monotonic_time()) / 1000;
	const cJSON *edition = reins_json_member(news->latest, "edition");

	if (wait_ms > 0) {
		reins_console_wake(console, wait_ms);
		return;
	}
	g_autofree char *since = edition != NULL ? reins_json_print(edition) : NULL;
	news->polling = TRUE;
	reins_client_news(console->client, since, on_news, console);
}

static void
offer_question(ReinsConsole *console)
{
	ReinsNews *news = &console->news;
	const guint id = reins_news_question_id(news);
	const gint64 wait_ms = CALM_MS - (g_get_monotonic_time() - console->last_key) / 1000;

	if (id == 0 || id == news->offered || console->driving || console->overlay.draw != NULL)
		return;
	if (wait_ms > 0) {
		reins_console_wake(console, wait_ms);
		return;
	}
	news->offered = id;
	reins_terminal_ring(console->terminal);
	reins_console_post(console, "answer");
}

void
reins_news_tick(ReinsConsole *console)
{
	if (console->lease_state != REINS_LEASE_OPEN || console->knowledge->on_sai) {
		reins_news_clear(&console->news);
		console->news.not_before = 0;
		return;
	}
	if (!console->news.polling)
		poll_for_news(console);
	offer_question(console);
}

gboolean
reins_news_has_status(const ReinsNews *news)
{
	return cJSON_GetArraySize(reins_json_member(news->latest, "status")) > 0;
}

gboolean
reins_news_has_task(const ReinsNews *news)
{
	const cJSON *status = reins_json_member(news->latest, "status");
	const cJSON *item;

	cJSON_ArrayForEach (item, status) {
		if (g_str_equal(reins_json_string(item, "topic", ""), REINS_TOPIC_TASK))
			return TRUE;
	}
	return FALSE;
}

static char *
word_item(ReinsConsole *console, const cJSON *item)
{
	const char *text = reins_json_string(item, "text", "");
	const double given_ms = reins_json_number(item, "leftMs", -1);
	if (given_ms < 0)
		return g_strdup(text);

	const gint64 passed_ms = (g_get_monotonic_time() - console->news.received_at) / 1000;
	const int left_ms = (int)MAX((gint64)MIN(given_ms, G_MAXINT) - passed_ms, 0);
	if (left_ms > 0)
		reins_console_wake(console, left_ms % 1000);
	return g_strdup_printf("%s %d:%02d", text, left_ms / 60000, left_ms / 1000 % 60);
}

void
reins_news_write_status(ReinsConsole *console, ReinsPen *pen, const char *separator)
{
	const cJSON *status = reins_json_member(console->news.latest, "status");
	const cJSON *item;

	if (reins_news_question(&console->news) != NULL && console->news.asking == 0) {
		g_autofree char *key = reins_keymap_describe(console->keymap, "answer");
		reins_pen_write(pen, REINS_ROLE_BAR, separator);
		reins_pen_printf(pen, REINS_ROLE_ALERT, " %s ", key);
	}
	cJSON_ArrayForEach (item, status) {
		g_autofree char *words = word_item(console, item);

		reins_pen_write(pen, REINS_ROLE_BAR, separator);
		if (reins_json_is_true(item, "urgent"))
			reins_pen_printf(pen, REINS_ROLE_ALERT, " %s ", words);
		else
			reins_pen_write(pen, REINS_ROLE_BAR, words);
	}
}
