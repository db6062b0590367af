/* What the subcommands share. Each has one entry point. */
#pragma once

#include <glib.h>

typedef enum {
	REINS_EXIT_DONE = 0,
	REINS_EXIT_BLOCK_FAILED = 1,
	REINS_EXIT_USAGE = 2,
	REINS_EXIT_COMPUTER = 3,
} ReinsExit;

/* Prints @error on stderr and returns the exit status that it calls for. */
ReinsExit reins_cli_fail(const GError *error);
G_GNUC_PRINTF(1, 2) ReinsExit reins_cli_misuse(const char *format, ...);
/* Prints "reins: @message" on stderr. */
void reins_cli_say(const char *message, gpointer unused);

/* The list of subcommands, for --help. The caller frees it. */
char *reins_cli_overview(void);

/* @argv starts with the subcommand's name. */
ReinsExit reins_cli_check(int argc, char **argv);
ReinsExit reins_cli_close(int argc, char **argv);
ReinsExit reins_cli_console(int argc, char **argv);
ReinsExit reins_cli_doctor(int argc, char **argv);
ReinsExit reins_cli_exec(int argc, char **argv);
ReinsExit reins_cli_export(int argc, char **argv);
ReinsExit reins_cli_interrupt(int argc, char **argv);
ReinsExit reins_cli_keys(int argc, char **argv);
ReinsExit reins_cli_machines(int argc, char **argv);
ReinsExit reins_cli_mcp(int argc, char **argv);
ReinsExit reins_cli_resume(int argc, char **argv);
ReinsExit reins_cli_present(int argc, char **argv);
ReinsExit reins_cli_recordings(int argc, char **argv);
ReinsExit reins_cli_show(int argc, char **argv);
ReinsExit reins_cli_stop(int argc, char **argv);
ReinsExit reins_cli_view(int argc, char **argv);
ReinsExit reins_cli_watch(int argc, char **argv);
