#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "block/secrets.h"
#include "cli/command.h"
#include "cli/target.h"

typedef struct {
	const char *name;
	const char *summary;
	ReinsExit (*run)(int argc, char **argv);
} Subcommand;

static const Subcommand subcommands[] = {
	{ "exec", "Run one block and print its value", reins_cli_exec },
	{ "machines", "List the computers that you can lease", reins_cli_machines },
	{ "interrupt", "Stop the running block", reins_cli_interrupt },
	{ "close", "Release the lease", reins_cli_close },
	{ "recordings", "List the recordings", reins_cli_recordings },
	{ "view", "Browse a recording", reins_cli_view },
	{ "check", "Run a recording again and compare", reins_cli_check },
	{ "export", "Make a script, a page or a report of a recording", reins_cli_export },
	{ "present", "Give a demo from a recording or a script", reins_cli_present },
	{ "watch", "Follow a running session, read-only", reins_cli_watch },
	{ "mcp", "Serve the control tools to a coding agent", reins_cli_mcp },
	{ "stop", "Stop your agents until you resume them", reins_cli_stop },
	{ "resume", "Let your agents go on", reins_cli_resume },
	{ "show", "Write pictures as the screen pane does", reins_cli_show },
	{ "keys", "List the console's commands and their keys", reins_cli_keys },
	{ "doctor", "Check the terminal, the key and the computer", reins_cli_doctor },
};

char *
reins_cli_overview(void)
{
	GString *text = g_string_new("Take direct control of a computer. With no command, opens "
				     "the console.\n\nCommands:");

	for (gsize i = 0; i < G_N_ELEMENTS(subcommands); i++)
		g_string_append_printf(text, "\n  %-12s%s", subcommands[i].name,
				       subcommands[i].summary);
	return g_string_free(text, FALSE);
}

static const Subcommand *
find_subcommand(const char *name)
{
	for (gsize i = 0; i < G_N_ELEMENTS(subcommands); i++) {
		if (g_strcmp0(subcommands[i].name, name) == 0)
			return &subcommands[i];
	}
	return NULL;
}

static ReinsExit
dispatch(int argc, char **argv)
{
	/* "reins --local exec" is as good as "reins exec --local". */
	const int at = 1 + reins_target_count_options(argv + 1);
	const Subcommand *subcommand = find_subcommand(argv[at]);
	if (subcommand == NULL)
		return reins_cli_console(argc, argv);

	g_autofree char *name = g_strconcat("reins ", subcommand->name, NULL);
	g_set_prgname(name);
	memmove(argv + 2, argv + 1, (at - 1) * sizeof *argv);
	argv[1] = (char *)subcommand->name;
	return subcommand->run(argc - 1, argv + 1);
}

int
main(int argc, char **argv)
{
	setlocale(LC_CTYPE, "");
	/* A limit on the size of files is then a full disk like any other. */
	signal(SIGXFSZ, SIG_IGN);
	reins_secrets_take_environment();

	const ReinsExit status = dispatch(argc, argv);
	if (fflush(stdout) != 0 || ferror(stdout))
		return reins_cli_misuse("cannot write the output: %s", g_strerror(errno));
	return status;
}
