/* An unreliable network on loopback, between reins and the real local computer. */
#pragma once

#include "tests/support/sandbox.h"

#define PROXY_MARK "runs.push"

typedef enum {
	FAULT_CUT_REQUEST, /* at any byte */
	FAULT_REFUSE,      /* with a 5xx, and the computer never hears of it */
	FAULT_CUT_ANSWER,  /* this and those below come once the computer has answered */
	FAULT_FAIL,
	FAULT_GARBAGE,
	FAULT_GARBLED_BODY,
	FAULT_ENDLESS_BODY,
	FAULT_STALL, /* at any byte, until proxy_release() */
	FAULT_NONE,
} Fault;

typedef struct Proxy Proxy;

/* The computer's lease must be open. Sets SAI_API_URL and SAI_API_KEY. */
Proxy *proxy_start(Sandbox *sandbox);
void proxy_free(Proxy *proxy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Proxy, proxy_free)

/* For the next block that has PROXY_MARK in it. */
void proxy_plan(Proxy *proxy, Fault fault);
/* From now on every other request, such as an interrupt or a heartbeat, may meet a fault too. */
void proxy_storm(Proxy *proxy);
void proxy_await_stall(Proxy *proxy);
void proxy_release(Proxy *proxy);

/* What FAULT_ENDLESS_BODY sends. Returns once @client has hung up. */
void proxy_send_endlessly(GSocket *client);
