/* The socket between reins-computer and its JavaScript engine, and what they say on it. */
#pragma once

#include <glib.h>

/* Where the engine finds its end. */
#define REINS_CHANNEL_FD 3
/* The engine exits with this status rather than grow past that size. */
#define REINS_ENGINE_OUT_OF_MEMORY 12
#define REINS_ENGINE_MAX_MEGABYTES 2048

typedef enum {
	/* To the engine. */
	REINS_MESSAGE_RUN,    /* a block's code */
	REINS_MESSAGE_ANSWER, /* to the call .id: { value?, handles? } or { error, failure? } */
	REINS_MESSAGE_STOP,   /* drop whatever runs or waits */

	/* From it. */
	REINS_MESSAGE_CALL,    /* number .id: { owner, member, self?, values } */
	REINS_MESSAGE_CANCEL,  /* the call .id, which is still answered */
	REINS_MESSAGE_LOG,     /* a line */
	REINS_MESSAGE_RELEASE, /* the handle .id */
	REINS_MESSAGE_DONE,    /* members of the response: result or error, and variables */
	REINS_MESSAGE_STOPPED, /* the variables member, in answer to a stop */
} ReinsMessageKind;

typedef struct {
	ReinsMessageKind kind;
	guint32 id;
	guint32 length;
	char text[]; /* ends with a NUL */
} ReinsMessage;

typedef struct ReinsChannel ReinsChannel;

/* Takes @fd. If it is a blocking one, so is sending. */
ReinsChannel *reins_channel_new(int fd);
void reins_channel_free(ReinsChannel *channel);

/* Both return FALSE if some is left to send, once the socket is writable, with a flush. */
gboolean reins_channel_send(ReinsChannel *channel, ReinsMessageKind kind, guint32 id,
			    const char *text);
gboolean reins_channel_flush(ReinsChannel *channel);

/* Adds what has arrived to @inbox, to be g_free()d. Never waits. FALSE if the other end is gone. */
gboolean reins_channel_receive(ReinsChannel *channel, GQueue *inbox);
