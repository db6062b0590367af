#include "computer/repl/channel.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define READ_BYTES (256 * 1024)

struct ReinsChannel {
	int fd;
	GString *received;
	GString *unsent;
	gsize sent;
};

ReinsChannel *
reins_channel_new(int fd)
{
	ReinsChannel *channel = g_new(ReinsChannel, 1);
	*channel = (ReinsChannel){ fd, g_string_new(NULL), g_string_new(NULL), 0 };
	return channel;
}

void
reins_channel_free(ReinsChannel *channel)
{
	close(channel->fd);
	g_string_free(channel->received, TRUE);
	g_string_free(channel->unsent, TRUE);
	g_free(channel);
}

gboolean
reins_channel_flush(ReinsChannel *channel)
{
	GString *unsent = channel->unsent;

	while (channel->sent < unsent->len) {
		const gssize count =
			TEMP_FAILURE_RETRY(send(channel->fd, unsent->str + channel->sent,
						unsent->len - channel->sent, MSG_NOSIGNAL));
		if (count < 0 && errno == EAGAIN)
			return FALSE;
		if (count < 0)
			break; /* receiving reports that the other end is gone */
		channel->sent += count;
	}
	g_string_truncate(unsent, 0);
	channel->sent = 0;
	return TRUE;
}

gboolean
reins_channel_send(ReinsChannel *channel, ReinsMessageKind kind, guint32 id, const char *text)
{
	const ReinsMessage head = { kind, id, strlen(text) };

	g_string_append_len(channel->unsent, (const char *)&head, sizeof head);
	g_string_append_len(channel->unsent, text, head.length + 1);
	return reins_channel_flush(channel);
}

static void
take_messages(GString *received, GQueue *inbox)
{
	gsize taken = 0;
	ReinsMessage head;

	while (received->len - taken >= sizeof head) {
		memcpy(&head, received->str + taken, sizeof head);
		const gsize size = sizeof head + head.length + 1;
		if (received->len - taken < size)
			break;
		g_queue_push_tail(inbox, g_memdup2(received->str + taken, size));
		taken += size;
	}
	if (taken > 0)
		g_string_erase(received, 0, (gssize)taken);
}

gboolean
reins_channel_receive(ReinsChannel *channel, GQueue *inbox)
{
	const gsize held = channel->received->len;

	g_string_set_size(channel->received, held + READ_BYTES);
	const gssize count = TEMP_FAILURE_RETRY(
		recv(channel->fd, channel->received->str + held, READ_BYTES, MSG_DONTWAIT));
	const gboolean connected = count > 0 || (count < 0 && errno == EAGAIN);

	g_string_truncate(channel->received, held + MAX(count, 0));
	take_messages(channel->received, inbox);
	return connected;
}
