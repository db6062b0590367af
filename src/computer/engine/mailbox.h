/* The engine's side of the channel: what it has been told, and the alarms that it has set. */
#pragma once

#include "computer/repl/channel.h"

typedef struct {
	GSource source; /* ready when there is a message, a stop or an alarm to deal with */
	int fd;
	ReinsChannel *channel;
	GQueue inbox;
	GSequence *alarms;
	gboolean stopping;
} ReinsMailbox;

ReinsMailbox *reins_mailbox_new(int fd, GSourceFunc on_ready, gpointer data);

/*
 * Takes in what has arrived, which is safe while JavaScript runs. A stop empties the inbox and
 * sets .stopping. The process exits here once reins-computer is gone.
 */
void reins_mailbox_collect(ReinsMailbox *mailbox);
/* Waits for the answer to the call @id, for the caller to free. NULL if a stop comes first. */
ReinsMessage *reins_mailbox_await_answer(ReinsMailbox *mailbox, guint32 id);

void reins_mailbox_set_alarm(ReinsMailbox *mailbox, guint32 id, double milliseconds);
/* The id of the next alarm that was due at the monotonic time @now, or 0. */
guint32 reins_mailbox_take_alarm(ReinsMailbox *mailbox, gint64 now);
void reins_mailbox_drop_alarms(ReinsMailbox *mailbox);
