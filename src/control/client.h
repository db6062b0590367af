/* The routes of the control protocol, with the retries that each can bear. */
#pragma once

#include "base/json.h"
#include "control/endpoint.h"
#include "control/refusal.h"

typedef enum {
	REINS_ROUTE_AUTH,
	REINS_ROUTE_ACCOUNT,
	REINS_ROUTE_MACHINES,
	REINS_ROUTE_OPEN,
	REINS_ROUTE_GET,
	REINS_ROUTE_EXEC,
	REINS_ROUTE_INTERRUPT,
	REINS_ROUTE_CLOSE,
	REINS_ROUTE_LIVE_LINK,
	REINS_ROUTE_REVOKE_LINKS,
	REINS_ROUTE_LEARNED,
	REINS_ROUTE_SCREEN, /* reins-computer only, as are the rest */
	REINS_ROUTE_NEWS,
	REINS_ROUTE_ANSWER,
	REINS_ROUTE_CANCEL_TASK,
} ReinsRoute;

/* Valid during the callback, which may steal @body. */
typedef struct {
	cJSON *body;                 /* an object, or NULL if there is an error */
	const GError *error;         /* in REINS_ERROR */
	const ReinsRefusal *refusal; /* if the error was an HTTP one */
} ReinsReply;

typedef void (*ReinsReplyFunc)(ReinsReply *reply, gpointer data);
typedef void (*ReinsNoticeFunc)(const char *message, gpointer data);

typedef struct ReinsClient ReinsClient;

/* Takes ownership of @endpoint. Freeing abandons every call. */
ReinsClient *reins_client_new(ReinsEndpoint *endpoint);
void reins_client_free(ReinsClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsClient, reins_client_free)

const ReinsEndpoint *reins_client_endpoint(const ReinsClient *client);
/* @notice hears why a call is waiting to be tried again. */
void reins_client_on_wait(ReinsClient *client, ReinsNoticeFunc notice, gpointer data);
/* From now on ssh fails rather than ask on the terminal for a password. */
void reins_client_forbid_prompts(ReinsClient *client);

/* @id goes in the route's path, if it takes one. @done is called once, from the main loop. */
void reins_client_call(ReinsClient *client, ReinsRoute route, const char *id, ReinsReplyFunc done,
		       gpointer data);
/* Sent once, whatever happens. REINS_ERROR_UNKNOWN_OUTCOME means that it may have run. */
void reins_client_exec(ReinsClient *client, const char *machine_id, const char *code,
		       guint timeout_ms, ReinsReplyFunc done, gpointer data);
/* reins-computer's screen, as { screenshot, hash }; {} if its hash is still @since, or NULL. */
void reins_client_screen(ReinsClient *client, const char *since, ReinsReplyFunc done,
			 gpointer data);
/* Its news for a console, once there is an edition other than @since, which may be NULL. */
void reins_client_news(ReinsClient *client, const char *since, ReinsReplyFunc done, gpointer data);
/* Answers a question of that news. A NULL @value declines. */
void reins_client_answer(ReinsClient *client, guint question, const char *value,
			 ReinsReplyFunc done, gpointer data);
/* Drops the calls that were given @data, without calling back. */
void reins_client_abandon(ReinsClient *client, gconstpointer data);

/* For commands: runs the main loop until the call ends. The caller owns the result. */
cJSON *reins_client_call_and_wait(ReinsClient *client, ReinsRoute route, const char *id,
				  GError **error);
