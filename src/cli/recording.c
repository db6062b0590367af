#include "cli/recording.h"

#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"
#include "cli/command.h"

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

char *
reins_cli_ask_secret(const char *name, gpointer unused G_GNUC_UNUSED)
{
	/* A job in the background, as under GNU parallel, would be stopped for asking. */
	if (tcgetpgrp(STDERR_FILENO) != getpgrp())
		return NULL;

	g_autofree char *prompt = g_strdup_printf("Value of the secret %s: ", name);
	const char *typed = getpass(prompt);
	return typed != NULL ? reins_text_from_bytes(typed, strlen(typed)) : NULL;
}
