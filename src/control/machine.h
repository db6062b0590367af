/* A computer that can be leased. */
#pragma once

#include "base/json.h"
#include "control/endpoint.h"

/* No string is NULL. */
typedef struct {
	char *id;
	char *name;
	char *os;
	char *state;
} ReinsMachine;

void reins_machine_free(ReinsMachine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsMachine, reins_machine_free)

/* The only one that a reins-computer serves. NULL for Sai, which must be asked. */
ReinsMachine *reins_machine_of_endpoint(const ReinsEndpoint *endpoint);
/* Whether ending its lease deletes it, disk and all, as on the free plan. */
gboolean reins_machine_is_disposable(const ReinsMachine *machine);

/* The ReinsMachine in a reply to the machines route. */
GPtrArray *reins_machines_parse(const cJSON *body);
/* A copy of the one with @wanted as id or name; the only one if that is NULL. */
ReinsMachine *reins_machines_choose(const GPtrArray *machines, const char *wanted, GError **error);
/* Refuses a reins-computer, described by @body, that runs on another desktop than was asked for. */
gboolean reins_machines_check_desktop(const cJSON *body, const ReinsEndpoint *endpoint,
				      GError **error);
/* Aligned lines, safe for a terminal: a heading, then one for each. */
GStrv reins_machines_tabulate(const GPtrArray *machines);
