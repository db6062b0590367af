/* What a server drives: all that differs from one kind of computer to another. */
#pragma once

#include "computer/call.h"

typedef struct ReinsBackend {
	const char *socket_name;
	/* The protocol's error code for a request that ends in one of its failures (failure.h). */
	const char *failure_code;

	/* Adds its name, and what else it knows, to its @row in the list of machines. */
	void (*describe)(const ReinsComputerOptions *options, cJSON *row);
	/* NULL, with @error set, if the call @name cannot be made here. */
	const ReinsCallBinding *(*find_binding)(const char *name, GError **error);
	/* The whole screen, outside any block. On a worker thread. */
	GBytes *(*capture)(ReinsComputer *computer, const char **mime_type,
			   GCancellable *cancellable, GError **error);

	/* The rest may be NULL. */

	/* Whether a lease could be opened. */
	gboolean (*check)(const ReinsComputerOptions *options, GError **error);
	/* Before a lease's first block. */
	gboolean (*start)(ReinsComputer *computer, GError **error);
	/* When the lease is closed, but not when it idles out: a task goes on with nobody there. */
	void (*end)(ReinsComputer *computer);
	/* The unfinished task once it is cancelled; NULL alone if there is none. On a worker. */
	cJSON *(*cancel_task)(ReinsComputer *computer, GCancellable *cancellable, GError **error);
} ReinsBackend;

const ReinsBackend *reins_backend_of(const ReinsComputer *computer);

/* @tables ends with NULL. NULL if none of them binds @name. */
const ReinsCallBinding *reins_binding_find(const ReinsCallBinding *const *tables, const char *name);
