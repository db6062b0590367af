/*
 * Between the computer and the person at a console: a status for the status line, lines for the
 * logs pane, and questions. It is beside the blocks, so it works while one runs and while none
 * does, and none of it is recorded. Any thread may call these.
 */
#pragma once

#include "base/json.h"
#include "computer/computer.h"

typedef struct ReinsLiaison ReinsLiaison;

/* Borrowed until the lease ends. */
ReinsLiaison *reins_liaison_of(ReinsComputer *computer);

typedef struct {
	const char *text; /* NULL for nothing to show */
	gboolean urgent;  /* the person has something to do */
	gint64 deadline;  /* on the monotonic clock, for a countdown after the text; or 0 */
} ReinsStatus;

/* Replaces the status of the topic @name, a constant. Topics keep the order that they came in. */
void reins_liaison_show(ReinsLiaison *liaison, const char *name, const ReinsStatus *status);
void reins_liaison_log(ReinsLiaison *liaison, const char *format, ...) G_GNUC_PRINTF(2, 3);

typedef struct {
	const char *text;
	gboolean secret;            /* hidden as it is typed */
	const char *const *options; /* the only answers, ending with NULL; or NULL for any */
	gboolean patient;           /* waits for a console to come, rather than fail */
} ReinsQuestion;

/*
 * Both block a worker thread until the person answers or @cancellable is cancelled, and fail where
 * no console is listening. If the person declines, they return FALSE or NULL and set no error.
 */
gboolean reins_liaison_confirm(ReinsLiaison *liaison, const char *text, GCancellable *cancellable,
			       GError **error);
char *reins_liaison_ask(ReinsLiaison *liaison, const ReinsQuestion *question,
			GCancellable *cancellable, GError **error);

/* The rest is for the server, on the main loop. */

/* @news is made ready whenever there is some. It is borrowed, and may be NULL. */
void reins_liaison_watch(ReinsLiaison *liaison, GSource *news);
void reins_liaison_set_listening(ReinsLiaison *liaison, gboolean listening);
/* What a console that has seen edition @since needs, as reins-computer(1) describes; or NULL. */
cJSON *reins_liaison_news(ReinsLiaison *liaison, guint64 since);
/* A NULL @value declines. Fails if the question is gone, or @value is not among its options. */
gboolean reins_liaison_answer(ReinsLiaison *liaison, guint64 id, const char *value, GError **error);
