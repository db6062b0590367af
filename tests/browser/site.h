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

/* Starts it, and sets the variable "port" on the local computer. */
void site_start(void);
