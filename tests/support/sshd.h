/*
 * A real sshd on loopback, with throwaway keys, that logs in as whoever runs the test. The far
 * side has its own HOME and XDG folders, under "far" in the sandbox, and the built programs.
 */
#pragma once

#include "tests/support/sandbox.h"

#define SSHD_HOST "far"

typedef struct Sshd Sshd;

/* From now on "ssh far" logs in, from any program that the test starts. */
Sshd *sshd_start(Sandbox *sandbox);
/* Closes the far side's local computer too. Call before sandbox_free(). */
void sshd_free(Sshd *sshd);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sshd, sshd_free)

/* The public key that "ssh far" offers, as one line without its end. Borrowed. */
const char *sshd_public_key(const Sshd *sshd);
/* Replaces authorized_keys, which at first holds just that key. */
void sshd_authorize(Sshd *sshd, const char *line);
/*
 * sshd dies if it cannot hand a pty to the group tty, which only root can where /dev/pts is mounted
 * without that group. There a client must ask for none, and make its own terminal raw.
 */
gboolean sshd_makes_ptys(void);
/* For a line that forces a command. Where sshd makes no pty, script(1) makes one of 80x24. */
void sshd_authorize_on_pty(Sshd *sshd, const char *line);
/* Later logins find only the system's own programs. */
void sshd_hide_reins(Sshd *sshd);

guint sshd_logins(const Sshd *sshd);
/* Cuts every connection that is open, as a failing network does. */
void sshd_drop_links(Sshd *sshd);
