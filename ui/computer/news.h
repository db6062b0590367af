/* What reins-computer tells and asks the person here, beside the blocks. */
#pragma once

#include "base/json.h"
#include "ui/draw/surface.h"

typedef struct ReinsConsole ReinsConsole;

typedef struct {
	cJSON *latest; /* as reins-computer(1) describes; NULL if there is none */
	gint64 received_at;
	gboolean polling;
	gint64 not_before; /* the next poll */

	guint offered;   /* the latest question that was put to the user unasked */
	guint asking;    /* the one whose dialog is open, or 0 */
	gint64 asked_at; /* when that opened */
} ReinsNews;

/* Before each frame: keeps listening while the lease is open, and brings up a new question. */
void reins_news_tick(ReinsConsole *console);
void reins_news_clear(ReinsNews *news);

/* The one that awaits an answer, or NULL. It lasts until the main loop next runs. */
const cJSON *reins_news_question(const ReinsNews *news);
guint reins_news_question_id(const ReinsNews *news);
/* Whether the open dialog should close by itself. */
gboolean reins_news_dismisses_dialog(const ReinsConsole *console);

gboolean reins_news_has_status(const ReinsNews *news);
gboolean reins_news_has_task(const ReinsNews *news);
/* Continues the status line, with @separator before each part. */
void reins_news_write_status(ReinsConsole *console, ReinsPen *pen, const char *separator);
