/* Serves the control protocol for the length of one lease. */
#pragma once

#include "computer/computer.h"

typedef struct {
	ReinsComputerOptions computer;
	GSocket *listener;
	const char *socket_path; /* of a daemon, which also ends when it is left with no lease */
	const char *token;       /* that every request must bear, or NULL */
	const char *folder;      /* for the lease's files */
	int record;              /* a file that tells the next server how this lease ended */
} ReinsServerOptions;

/* TRUE if the lease ended, and FALSE if a signal, a failure or disuse ended the server. */
gboolean reins_server_run(const ReinsServerOptions *options);
