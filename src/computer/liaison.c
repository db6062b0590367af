#include "computer/liaison.h"

#include "base/error.h"
#include "control/protocol.h"

/* A console is between two polls, or has only just started, for less than this. */
#define ABSENCE_USEC (2 * G_TIME_SPAN_SECOND)

typedef struct {
	const char *topic;
	char *text;
	gboolean urgent;
	gint64 deadline;
} Topic;

typedef struct {
	guint64 edition;
	char *text;
} Line;

typedef struct {
	const ReinsQuestion *question;
	const char *kind;
	guint64 id;
	gboolean answered;
	char *value;
} Asking;

struct ReinsLiaison {
	GMutex lock;
	GCond changed;
	GSource *news;
	guint64 edition;
	GArray *topics;
	GQueue lines;
	GQueue askings; /* the first is the one shown */
	gboolean listening;
	gint64 last_heard;
};

static void
topic_clear(gpointer topic)
{
	g_free(((Topic *)topic)->text);
}

static void
line_free(gpointer line)
{
	g_free(((Line *)line)->text);
	g_free(line);
}

static gpointer
make(ReinsComputer *computer G_GNUC_UNUSED, GCancellable *cancellable G_GNUC_UNUSED,
     GError **error G_GNUC_UNUSED)
{
	ReinsLiaison *liaison = g_new0(ReinsLiaison, 1);

	g_mutex_init(&liaison->lock);
	g_cond_init(&liaison->changed);
	liaison->edition = 1;
	liaison->topics = g_array_new(FALSE, TRUE, sizeof(Topic));
	g_array_set_clear_func(liaison->topics, topic_clear);
	liaison->last_heard = g_get_monotonic_time();
	return liaison;
}

static void
liaison_free(gpointer data)
{
	ReinsLiaison *liaison = data;

	g_array_unref(liaison->topics);
	g_queue_clear_full(&liaison->lines, line_free);
	g_cond_clear(&liaison->changed);
	g_mutex_clear(&liaison->lock);
	g_free(liaison);
}

ReinsLiaison *
reins_liaison_of(ReinsComputer *computer)
{
	static const ReinsComputerPart part = { make, liaison_free };
	return reins_computer_part(computer, &part, NULL, NULL);
}

static guint64
publish(ReinsLiaison *liaison)
{
	if (liaison->news != NULL)
		g_source_set_ready_time(liaison->news, 0);
	return ++liaison->edition;
}

static Topic *
find_topic(ReinsLiaison *liaison, const char *name)
{
	GArray *topics = liaison->topics;
	guint i = 0;

	while (i < topics->len && !g_str_equal(g_array_index(topics, Topic, i).topic, name))
		i++;
	if (i == topics->len)
		g_array_append_vals(topics, &(Topic){ .topic = name }, 1);
	return &g_array_index(topics, Topic, i);
}

void
reins_liaison_show(ReinsLiaison *liaison, const char *name, const ReinsStatus *status)
{
	g_mutex_lock(&liaison->lock);
	Topic *topic = find_topic(liaison, name);

	if (g_strcmp0(topic->text, status->text) != 0 || topic->urgent != status->urgent ||
	    topic->deadline != status->deadline) {
		topic_clear(topic);
		*topic = (Topic){ name, g_strdup(status->text), status->urgent, status->deadline };
		publish(liaison);
	}
	g_mutex_unlock(&liaison->lock);
}

void
reins_liaison_log(ReinsLiaison *liaison, const char *format, ...)
{
	Line *line = g_new(Line, 1);
	va_list arguments;

	va_start(arguments, format);
	line->text = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_mutex_lock(&liaison->lock);
	line->edition = publish(liaison);
	g_queue_push_tail(&liaison->lines, line);
	if (liaison->lines.length > REINS_LOGS_MAX_LINES)
		line_free(g_queue_pop_head(&liaison->lines));
	g_mutex_unlock(&liaison->lock);
}

static void
wake(GCancellable *cancellable G_GNUC_UNUSED, gpointer data)
{
	ReinsLiaison *liaison = data;

	g_mutex_lock(&liaison->lock);
	g_cond_broadcast(&liaison->changed);
	g_mutex_unlock(&liaison->lock);
}

static void
await_answer(ReinsLiaison *liaison, const Asking *asking, GCancellable *cancellable, GError **error)
{
	while (!asking->answered && !g_cancellable_set_error_if_cancelled(cancellable, error)) {
		const gint64 give_up = liaison->last_heard + ABSENCE_USEC;

		if (liaison->listening || asking->question->patient) {
			g_cond_wait(&liaison->changed, &liaison->lock);
		} else if (g_get_monotonic_time() < give_up) {
			g_cond_wait_until(&liaison->changed, &liaison->lock, give_up);
		} else {
			g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
				    "it needs an answer from a person, and no console is open on "
				    "this computer");
			return;
		}
	}
}

static char *
put_question(ReinsLiaison *liaison, const char *kind, const ReinsQuestion *question,
	     GCancellable *cancellable, GError **error)
{
	const gulong waker = g_cancellable_connect(cancellable, G_CALLBACK(wake), liaison, NULL);
	Asking asking = { .question = question, .kind = kind };

	g_mutex_lock(&liaison->lock);
	asking.id = publish(liaison);
	g_queue_push_tail(&liaison->askings, &asking);
	await_answer(liaison, &asking, cancellable, error);
	if (g_queue_remove(&liaison->askings, &asking))
		publish(liaison);
	g_mutex_unlock(&liaison->lock);
	g_cancellable_disconnect(cancellable, waker);
	return asking.value;
}

gboolean
reins_liaison_confirm(ReinsLiaison *liaison, const char *text, GCancellable *cancellable,
		      GError **error)
{
	const ReinsQuestion question = { .text = text,
					 .options = (const char *const[]){ "yes", NULL } };
	g_autofree char *value = put_question(liaison, "confirm", &question, cancellable, error);

	return value != NULL;
}

char *
reins_liaison_ask(ReinsLiaison *liaison, const ReinsQuestion *question, GCancellable *cancellable,
		  GError **error)
{
	return put_question(liaison, question->secret ? "secret" : "value", question, cancellable,
			    error);
}

void
reins_liaison_watch(ReinsLiaison *liaison, GSource *news)
{
	g_mutex_lock(&liaison->lock);
	liaison->news = news;
	g_mutex_unlock(&liaison->lock);
}

void
reins_liaison_set_listening(ReinsLiaison *liaison, gboolean listening)
{
	g_mutex_lock(&liaison->lock);
	if (liaison->listening)
		liaison->last_heard = g_get_monotonic_time();
	liaison->listening = listening;
	g_cond_broadcast(&liaison->changed);
	g_mutex_unlock(&liaison->lock);
}

static cJSON *
describe_topics(const GArray *topics)
{
	cJSON *list = cJSON_CreateArray();

	for (guint i = 0; i < topics->len; i++) {
		const Topic *topic = &g_array_index(topics, Topic, i);
		if (topic->text == NULL)
			continue;

		const gint64 left_ms = MAX(topic->deadline - g_get_monotonic_time(), 0) / 1000;
		cJSON *item = cJSON_CreateObject();
		cJSON_AddStringToObject(item, "topic", topic->topic);
		cJSON_AddStringToObject(item, "text", topic->text);
		cJSON_AddBoolToObject(item, "urgent", topic->urgent);
		if (topic->deadline != 0)
			cJSON_AddNumberToObject(item, "leftMs", (double)left_ms);
		cJSON_AddItemToArray(list, item);
	}
	return list;
}

static cJSON *
describe_asking(const Asking *asking)
{
	const char *const *options = asking->question->options;
	cJSON *item = cJSON_CreateObject();

	cJSON_AddNumberToObject(item, "id", (double)asking->id);
	cJSON_AddStringToObject(item, "kind", asking->kind);
	cJSON_AddStringToObject(item, "text", asking->question->text);
	if (options != NULL)
		cJSON_AddItemToObject(
			item, "options",
			cJSON_CreateStringArray(options, (int)g_strv_length((GStrv)options)));
	return item;
}

cJSON *
reins_liaison_news(ReinsLiaison *liaison, guint64 since)
{
	cJSON *news = NULL;

	g_mutex_lock(&liaison->lock);
	if (since != liaison->edition) {
		news = cJSON_CreateObject();
		cJSON_AddNumberToObject(news, "edition", (double)liaison->edition);
		cJSON_AddItemToObject(news, "status", describe_topics(liaison->topics));

		cJSON *lines = cJSON_AddArrayToObject(news, "lines");
		for (const GList *each = liaison->lines.head; each != NULL; each = each->next) {
			const Line *line = each->data;
			if (line->edition > since)
				cJSON_AddItemToArray(lines, cJSON_CreateString(line->text));
		}
		if (liaison->askings.head != NULL)
			cJSON_AddItemToObject(news, "question",
					      describe_asking(liaison->askings.head->data));
	}
	g_mutex_unlock(&liaison->lock);
	return news;
}

gboolean
reins_liaison_answer(ReinsLiaison *liaison, guint64 id, const char *value, GError **error)
{
	gboolean taken = FALSE;

	g_mutex_lock(&liaison->lock);
	Asking *asking = g_queue_peek_head(&liaison->askings);
	if (asking == NULL || asking->id != id) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_REFUSED,
			    "That question was answered or withdrawn.");
	} else if (value != NULL && asking->question->options != NULL &&
		   !g_strv_contains(asking->question->options, value)) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "That is not one of the question's options.");
	} else {
		taken = asking->answered = TRUE;
		asking->value = g_strdup(value);
		g_queue_pop_head(&liaison->askings);
		publish(liaison);
		g_cond_broadcast(&liaison->changed);
	}
	g_mutex_unlock(&liaison->lock);
	return taken;
}
