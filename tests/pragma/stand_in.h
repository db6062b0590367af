/* The stand-in for Pragma's gateway in gateway/, and reins --pragma run against it. */
#pragma once

#include "base/json.h"
#include "tests/support/sandbox.h"

typedef struct {
	Sandbox *sandbox;
	GSubprocess *process;
	GDataInputStream *replies;
	char *discovery; /* its gateway.json */
	char *token;     /* the local one */
	char *reply;
} StandIn;

/* Makes a sandbox too, and sets Pragma's variables. */
StandIn *stand_in_start(void);
void stand_in_free(StandIn *stand_in);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StandIn, stand_in_free)

/*
 * Runs one of the commands of gateway/main.mjs, given as the items of a JSON array. In that, and in
 * the JSON that it returns, ' stands for ". The result lasts until the next command.
 */
const char *stand_in_do(StandIn *stand_in, const char *command);
#define assert_reply(stand_in, command, json)                                                      \
	g_assert_cmpstr(stand_in_do(stand_in, command), ==, json)

#define START_BLOCK(code) START("reins", "exec", "--pragma", code)
/* The value of a block that must succeed, as compact JSON with ' for ", or as a bare string. */
char *pragma_value(const char *code);
#define assert_value(code, expected)                                                               \
	G_STMT_START                                                                               \
	{                                                                                          \
		g_autofree char *value = pragma_value(code);                                       \
		g_assert_cmpstr(value, ==, expected);                                              \
	}                                                                                          \
	G_STMT_END
/* Runs a block, which must succeed. */
void pragma_run(const char *code);
/* Waits for @process, which must exit with @status and have @part in its errors. Takes it. */
void assert_ends(GSubprocess *process, int status, const char *part);
#define assert_fails(code, part) assert_ends(START_BLOCK(code), 1, part)
