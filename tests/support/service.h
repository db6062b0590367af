/*
 * A stand-in for Sai's hosted service, on loopback, for the faults that reins-computer cannot
 * play. It runs no code. Unless told otherwise it lists one computer, m_1 ("Desk"), keeps one
 * lease, and answers every block with the value 42.
 */
#pragma once

#include "tests/support/sandbox.h"

#define SERVICE_KEY "sapi_0123456789abcdef"

typedef enum {
	SERVICE_AUTH,
	SERVICE_ACCOUNT,
	SERVICE_MACHINES,
	SERVICE_OPEN,
	SERVICE_GET,
	SERVICE_EXEC,
	SERVICE_BEAT, /* an exec of the do-nothing block: a heartbeat, or a look for a lease */
	SERVICE_INTERRUPT,
	SERVICE_CLOSE,
	SERVICE_LIVE_LINK,
	SERVICE_REVOKE_LINKS,
	SERVICE_LEARNED,
	SERVICE_ELSEWHERE,
	SERVICE_ROUTES,
} ServiceRoute;

typedef struct {
	int status;         /* 0 for the usual answer */
	const char *body;   /* may be NULL */
	const char *header; /* one more, such as "Retry-After: 1" */
	gboolean held;      /* until service_release(); a block, also until it is interrupted */
	gboolean cut;       /* hang up instead */
} ServiceAnswer;

typedef struct {
	char *head; /* the request line and the headers */
	char *body;
	gint64 time;      /* monotonic */
	guint connection; /* counted from 1 */
} ServiceRequest;

typedef struct Service Service;

/* Call after sandbox_new(). Sets SAI_API_URL and SAI_API_KEY for the programs started later. */
Service *service_start(void);
/* The same over TLS, with a certificate that nobody has signed. */
Service *service_start_untrusted(Sandbox *sandbox);
void service_free(Service *service);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Service, service_free)

/* @rows is the JSON array of the machines route. */
void service_set_machines(Service *service, const char *rows);
/* As if an earlier program had opened it. */
void service_open_lease(Service *service);
/* Blocks get 410 with @reason from now on, while the get route still says "open". */
void service_end_lease(Service *service, const char *reason);
gboolean service_lease_is_open(Service *service);

/* Queues an answer for one request to @route. Its strings are copied. */
void service_queue(Service *service, ServiceRoute route, const ServiceAnswer *answer);
#define SERVICE_ANSWER(service, route, ...)                                                        \
	service_queue(service, route, &(const ServiceAnswer){ __VA_ARGS__ })
/* Lets go of the answers that are being held. */
void service_release(Service *service);
/* Points SAI_API_URL at a port that it holds and does not listen on. */
void service_refuse_connections(Service *service);

guint service_count(Service *service, ServiceRoute route);
/* Waits for request number @index, from 0, to @route. Borrowed from @service. */
const ServiceRequest *service_await(Service *service, ServiceRoute route, guint index);
