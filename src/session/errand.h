/* Jobs that take several blocks, because their bytes are more than one can carry. */
#pragma once

#include "session/session.h"

#define REINS_ERRAND_MAX_BYTES (64 * 1024 * 1024)

/* Interrupting the session ends an errand. @done is called once, with @bytes or with @error. */
typedef struct {
	void (*progress)(double fraction, gpointer data); /* may be NULL */
	void (*done)(GBytes *bytes, const GError *error, gpointer data);
	gpointer data;
} ReinsErrandListener;

/* Takes a screenshot that may be too large for a response. */
void reins_errand_capture(ReinsSession *session, const ReinsErrandListener *listener);
void reins_errand_get(ReinsSession *session, const char *path, const ReinsErrandListener *listener);
/* @path is written only when all of @bytes has arrived. */
void reins_errand_put(ReinsSession *session, const char *path, GBytes *bytes, gboolean replace,
		      const ReinsErrandListener *listener);
