/* The routes by which consoles follow the liaison and answer it. They are not activity. */
#pragma once

#include "computer/liaison.h"
#include "computer/server/reply.h"

typedef struct ReinsNews ReinsNews;

ReinsNews *reins_news_new(ReinsLiaison *liaison);
/* Tells those who are waiting that the lease ended for @reason, and frees it. */
void reins_news_close(ReinsNews *news, const char *reason);

/* Answers @request once there is an edition other than @since, which may be NULL. */
void reins_news_poll(ReinsNews *news, SoupServerMessage *request, const char *since);
void reins_news_take_answer(ReinsNews *news, SoupServerMessage *request, const cJSON *body);
