#include "computer/server/news.h"

#include <poll.h>

#include "base/error.h"

struct ReinsNews {
	GSource source; /* ready when the liaison has news */
	ReinsLiaison *liaison;
	GQueue polls;
};

typedef struct {
	ReinsNews *news;
	SoupServerMessage *request;
	guint64 since;
	GSource *hangup;
} Poll;

static void
forget_poll(Poll *poll)
{
	ReinsNews *news = poll->news;

	g_queue_remove(&news->polls, poll);
	reins_liaison_set_listening(news->liaison, news->polls.length > 0);
	g_source_destroy(poll->hangup);
	g_source_unref(poll->hangup);
	g_free(poll);
}

static void
answer_if_news(gpointer data, gpointer unused G_GNUC_UNUSED)
{
	Poll *poll = data;
	cJSON *body = reins_liaison_news(poll->news->liaison, poll->since);

	if (body != NULL) {
		reins_reply(poll->request, SOUP_STATUS_OK, body);
		forget_poll(poll);
	}
}

static gboolean
on_news(GSource *source, GSourceFunc unused G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
	g_source_set_ready_time(source, -1);
	g_queue_foreach(&((ReinsNews *)source)->polls, answer_if_news, NULL);
	return G_SOURCE_CONTINUE;
}

/* libsoup does not watch the connection of a request that is held. */
static gboolean
on_hangup(GSocket *socket G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED, gpointer data)
{
	Poll *poll = data;

	reins_reply_text(poll->request, SOUP_STATUS_NO_CONTENT, NULL);
	forget_poll(poll);
	return G_SOURCE_REMOVE;
}

void
reins_news_poll(ReinsNews *news, SoupServerMessage *request, const char *since)
{
	Poll *poll = g_new(Poll, 1);

	*poll = (Poll){ news, request, since != NULL ? g_ascii_strtoull(since, NULL, 10) : 0,
			g_socket_create_source(soup_server_message_get_socket(request),
					       (GIOCondition)POLLRDHUP, NULL) };
	g_source_set_callback(poll->hangup, G_SOURCE_FUNC(on_hangup), poll, NULL);
	g_source_attach(poll->hangup, NULL);
	reins_reply_later(request);
	g_queue_push_tail(&news->polls, poll);
	reins_liaison_set_listening(news->liaison, TRUE);
	g_source_set_ready_time(&news->source, 0);
}

void
reins_news_take_answer(ReinsNews *news, SoupServerMessage *request, const cJSON *body)
{
	const double id = reins_json_number(body, "id", 0);
	const cJSON *value = reins_json_member(body, "value");
	g_autoptr(GError) error = NULL;

	if (!(id >= 1 && id <= G_MAXUINT32) || (value != NULL && !cJSON_IsString(value)))
		reins_reply(request, SOUP_STATUS_BAD_REQUEST,
			    reins_error_body("invalid_body",
					     "An answer is a question's id and, "
					     "unless it declines, a string value."));
	else if (reins_liaison_answer(news->liaison, (guint64)id, cJSON_GetStringValue(value),
				      &error))
		reins_reply(request, SOUP_STATUS_OK, cJSON_CreateObject());
	else if (error->code == REINS_ERROR_INVALID)
		reins_reply(request, SOUP_STATUS_BAD_REQUEST,
			    reins_error_body("invalid_body", "%s", error->message));
	else
		reins_reply(request, SOUP_STATUS_CONFLICT,
			    reins_error_body("question_gone", "%s", error->message));
}

ReinsNews *
reins_news_new(ReinsLiaison *liaison)
{
	static GSourceFuncs functions = { .dispatch = on_news };
	ReinsNews *news = (ReinsNews *)g_source_new(&functions, sizeof(ReinsNews));

	news->liaison = liaison;
	g_source_attach(&news->source, NULL);
	reins_liaison_watch(liaison, &news->source);
	return news;
}

void
reins_news_close(ReinsNews *news, const char *reason)
{
	for (Poll *poll; (poll = g_queue_peek_head(&news->polls)) != NULL; forget_poll(poll))
		reins_reply_no_lease(poll->request, reason);
	reins_liaison_watch(news->liaison, NULL);
	g_source_destroy(&news->source);
	g_source_unref(&news->source);
}
