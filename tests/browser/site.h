/*
 * A web server on loopback, until the test program ends.
 *
 *     /page?html=...       that HTML; with &held, not until /release has been asked for
 *     /submit              keeps what is posted, and says "Thank you"
 *     /received            what was last posted
 *     /broken              hangs up
 *     /file                a download
 */
#pragma once

#include <glib.h>

/* Starts it, and returns its port. */
guint16 site_listen(void);
/* Starts it, and sets the variable "port" on the local computer. */
void site_start(void);
