#include "cli/command.h"

#include <stdio.h>

#include "base/error.h"
#include "base/text.h"

void
reins_cli_say(const char *message, gpointer unused G_GNUC_UNUSED)
{
	g_autofree char *visible = reins_text_visible(message);
	fprintf(stderr, "reins: %s\n", visible);
}

ReinsExit
reins_cli_fail(const GError *error)
{
	reins_cli_say(error->message, NULL);
	if (error->domain != REINS_ERROR || error->code == REINS_ERROR_INVALID)
		return REINS_EXIT_USAGE;
	return error->code == REINS_ERROR_FAILED ? REINS_EXIT_BLOCK_FAILED : REINS_EXIT_COMPUTER;
}

ReinsExit
reins_cli_misuse(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *message = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	reins_cli_say(message, NULL);
	return REINS_EXIT_USAGE;
}
