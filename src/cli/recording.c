#include "cli/recording.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/command.h"

/* That a tty can edit. */
#define LONGEST_LINE 4096

void
reins_record_options_clear(ReinsRecordOptions *options)
{
	g_free(options->path);
}

gboolean
reins_record_options_open(const ReinsRecordOptions *options, gboolean by_default,
			  ReinsWriter **writer, GError **error)
{
	g_autoptr(GError) trouble = NULL;

	*writer = NULL;
	if (options->path != NULL && options->none) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "Give only one of --record and --no-record.");
		return FALSE;
	}
	if (options->path != NULL)
		return (*writer = reins_writer_open(options->path, error)) != NULL;
	if (by_default && !options->none &&
	    (*writer = reins_writer_open_default(&trouble)) == NULL) {
		g_prefix_error(&trouble, "Nothing will be recorded: ");
		reins_cli_say(trouble->message, NULL);
	}
	return TRUE;
}

gboolean
reins_cli_one_file(int argc, GError **error)
{
	if (argc != 2)
		g_set_error(
			error, REINS_ERROR, REINS_ERROR_INVALID,
			"\"%s\" takes one file. \"reins recordings\" lists those that there are.",
			g_get_prgname());
	return argc == 2;
}

/* Ctrl-C ends the line, and is acted on once the echo is back. getpass() would take it as text. */
static char *
read_unseen(int tty, const char *prompt)
{
	struct termios modes;
	char typed[LONGEST_LINE];

	if (tcgetattr(tty, &modes) != 0)
		return NULL;

	struct termios unseen = modes;
	unseen.c_lflag = (modes.c_lflag & ~(ECHO | ISIG)) | ICANON;
	unseen.c_cc[VEOL] = modes.c_cc[VINTR];
	tcsetattr(tty, TCSAFLUSH, &unseen);
	fputs(prompt, stderr);
	const ssize_t length = read(tty, typed, sizeof typed);
	tcsetattr(tty, TCSANOW, &modes);
	fputc('\n', stderr);

	if (length > 0 && (cc_t)typed[length - 1] == modes.c_cc[VINTR])
		raise(SIGINT);
	return length > 0 && typed[length - 1] == '\n' ? reins_text_from_bytes(typed, length - 1)
						       : NULL;
}

char *
reins_cli_ask_secret(const char *name, gpointer unused G_GNUC_UNUSED)
{
	/* A job in the background, as under GNU parallel, would be stopped for asking. */
	if (tcgetpgrp(STDERR_FILENO) != getpgrp())
		return NULL;

	g_autofree char *prompt = g_strdup_printf("Value of the secret %s: ", name);
	const int tty = open("/dev/tty", O_RDONLY | O_CLOEXEC);
	char *typed = read_unseen(tty, prompt);

	close(tty);
	return typed;
}
