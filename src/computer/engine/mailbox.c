#include "computer/engine/mailbox.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
	gint64 due;
	guint32 id;
} Alarm;

static const Alarm *
first_alarm(const ReinsMailbox *mailbox)
{
	return g_sequence_is_empty(mailbox->alarms)
		       ? NULL
		       : g_sequence_get(g_sequence_get_begin_iter(mailbox->alarms));
}

static gboolean
prepare(GSource *source, int *timeout)
{
	const ReinsMailbox *mailbox = (ReinsMailbox *)source;
	const Alarm *alarm = first_alarm(mailbox);

	*timeout = -1;
	if (alarm != NULL)
		*timeout = (int)MAX(0, (alarm->due - g_get_monotonic_time() + 999) / 1000);
	return mailbox->stopping || mailbox->inbox.length > 0 || *timeout == 0;
}

static gboolean
dispatch(GSource *source, GSourceFunc on_ready, gpointer data)
{
	reins_mailbox_collect((ReinsMailbox *)source);
	return on_ready(data);
}

ReinsMailbox *
reins_mailbox_new(int fd, GSourceFunc on_ready, gpointer data)
{
	static GSourceFuncs functions = { .prepare = prepare, .dispatch = dispatch };
	ReinsMailbox *mailbox = (ReinsMailbox *)g_source_new(&functions, sizeof *mailbox);

	mailbox->fd = fd;
	mailbox->channel = reins_channel_new(fd);
	mailbox->alarms = g_sequence_new(g_free);
	g_source_add_unix_fd(&mailbox->source, fd, G_IO_IN);
	g_source_set_callback(&mailbox->source, on_ready, data, NULL);
	/* Below the engine's own timers, so that a busy block does not starve them. */
	g_source_set_priority(&mailbox->source, G_PRIORITY_LOW);
	g_source_attach(&mailbox->source, g_main_context_get_thread_default());
	return mailbox;
}

void
reins_mailbox_collect(ReinsMailbox *mailbox)
{
	if (!reins_channel_receive(mailbox->channel, &mailbox->inbox))
		_exit(EXIT_SUCCESS);

	/* Nothing follows a stop until it has been answered. */
	const ReinsMessage *last = g_queue_peek_tail(&mailbox->inbox);
	if (last != NULL && last->kind == REINS_MESSAGE_STOP) {
		g_queue_clear_full(&mailbox->inbox, g_free);
		mailbox->stopping = TRUE;
	}
}

ReinsMessage *
reins_mailbox_await_answer(ReinsMailbox *mailbox, guint32 id)
{
	while (!mailbox->stopping) {
		for (GList *link = mailbox->inbox.tail; link != NULL; link = link->prev) {
			ReinsMessage *message = link->data;
			if (message->kind == REINS_MESSAGE_ANSWER && message->id == id) {
				g_queue_delete_link(&mailbox->inbox, link);
				return message;
			}
		}
		poll(&(struct pollfd){ .fd = mailbox->fd, .events = POLLIN }, 1, -1);
		reins_mailbox_collect(mailbox);
	}
	return NULL;
}

static int
compare_alarms(gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED)
{
	const Alarm *first = a, *second = b;

	if (first->due != second->due)
		return first->due < second->due ? -1 : 1;
	return first->id < second->id ? -1 : first->id > second->id;
}

void
reins_mailbox_set_alarm(ReinsMailbox *mailbox, guint32 id, double milliseconds)
{
	const Alarm alarm = { g_get_monotonic_time() + (gint64)(milliseconds * 1000), id };
	g_sequence_insert_sorted(mailbox->alarms, g_memdup2(&alarm, sizeof alarm), compare_alarms,
				 NULL);
}

guint32
reins_mailbox_take_alarm(ReinsMailbox *mailbox, gint64 now)
{
	const Alarm *alarm = first_alarm(mailbox);
	if (alarm == NULL || alarm->due > now)
		return 0;

	const guint32 id = alarm->id;
	g_sequence_remove(g_sequence_get_begin_iter(mailbox->alarms));
	return id;
}

void
reins_mailbox_drop_alarms(ReinsMailbox *mailbox)
{
	g_sequence_remove_range(g_sequence_get_begin_iter(mailbox->alarms),
				g_sequence_get_end_iter(mailbox->alarms));
}
