/*
 * A stand-in for an OpenAI-compatible endpoint, on loopback, until the test program ends. It
 * answers with the file "reply" in @folder: a status, a line end and a body; or several
 * such with form feeds between, of which each but the last is used once. Each request is added
 * to the file "requests" there, as a line of JSON: { path, authorization, body }.
 */
#pragma once

#include <glib.h>

/* Returns its port. */
guint16 stand_in_start(const char *folder);
