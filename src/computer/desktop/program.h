/* The long-lived programs of a desktop: its X server, its window manager and its applications. */
#pragma once

#include <gio/gio.h>

/* Where a program that is given a @channel finds it. Its descriptor 4 is the same channel. */
#define REINS_PROGRAM_CHANNEL "3"

/*
 * Starts @argv, looked up on PATH, in a session of its own, with its errors written to @log_path
 * (or nowhere, if NULL). If @channel is not NULL, it gets our end of a socket to the program.
 */
GSubprocess *reins_program_start(const char *const *argv, char **environment, const char *log_path,
				 int *channel, GError **error);
gboolean reins_program_is_running(GSubprocess *program);
/* 0 once it has ended. */
int reins_program_pid(GSubprocess *program);
/* Asks @program to end, insists after a moment, and drops the reference. @program may be NULL. */
void reins_program_end(GSubprocess *program);

/* The last line of the file at @log_path, to explain a failure. The caller frees it. */
char *reins_program_last_words(const char *log_path);
