/* The control protocol spoken by hand, so that tests see just what the server sends. */
#pragma once

#include "base/json.h"
#include "tests/support/sandbox.h"

#define CONTROL "/v1/machines/local/control"

typedef struct {
	int status;
	cJSON *body; /* or NULL */
} Reply;
void reply_free(Reply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reply, reply_free)

/* Starts the daemon of @sandbox, and sends it every request from now on. */
void computer_start(Sandbox *sandbox);
/* The same, and opens a lease. */
void computer_open(Sandbox *sandbox);
/* Sends requests to this port of 127.0.0.1 instead, with @token unless that is NULL. */
void computer_use_port(guint16 port, const char *token);

/* Each has its own connection, and has been written whole on return. @body may be NULL. */
GSocketConnection *request_send(const char *method, const char *path, const char *body);
GSocketConnection *block_send(const char *code, int timeout_ms);
/* Takes @connection. */
Reply *request_finish(GSocketConnection *connection);

Reply *request(const char *method, const char *path, const char *body);
Reply *run(const char *code);
/* The value of a block that must give a number, such as a pid. */
int run_for_number(const char *code);

/* The JSON of what the names, up to a NULL, lead to in the body; "" if nothing. Never freed. */
const char *reply_json(const Reply *reply, ...) G_GNUC_NULL_TERMINATED;
#define assert_member(reply, json, ...)                                                            \
	g_assert_cmpstr(reply_json(reply, __VA_ARGS__, NULL), ==, json)

/* Runs @code, whose result must be @json. */
void assert_result(const char *code, const char *json);
/* Runs @code, which must throw with a message that holds @part. */
void assert_throws(const char *code, const char *part);
void assert_status(const char *method, const char *path, const char *body, int status,
		   const char *error);
