/* machine's commands and files. */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "computer/desktop/desktop.h"
#include "computer/shell/command.h"
#include "computer/shell/files.h"
#include "computer/vocabulary/vocabulary.h"

/* The command is no argument, as any user can read those, and it may hold a secret. */
#define RUN_ATTACHMENT "eval -- \"$(</dev/fd/3)\" 3<&-"

static gboolean
check_passable(const char *text, const char *what, GError **error)
{
	if (g_utf8_validate(text, -1, NULL))
		return TRUE;
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "%s cannot hold a NUL or half a character", what);
	return FALSE;
}

/* Any command may open a window. Where there can be no desktop, the others still run. */
static char **
environment_with_desktop(ReinsCall *call)
{
	g_auto(GStrv) environment = reins_computer_environment(call->computer);

	if (g_environ_getenv(environment, "DISPLAY") != NULL &&
	    g_environ_getenv(environment, "DBUS_SESSION_BUS_ADDRESS") != NULL)
		return g_steal_pointer(&environment);
	reins_desktop_prepare(call->computer, call->cancellable, NULL);
	return reins_computer_environment(call->computer);
}

static char **
command_environment(ReinsCall *call, GError **error)
{
	g_auto(GStrv) environment = environment_with_desktop(call);
	const cJSON *added = reins_json_member(call->arguments, "env");
	const cJSON *variable;

	cJSON_ArrayForEach (variable, added) {
		if (*variable->string == '\0' || strchr(variable->string, '=') != NULL) {
			g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
				    "a name in env cannot be empty or hold \"=\"");
			return NULL;
		}
		if (!check_passable(variable->valuestring, "env", error))
			return NULL;
		environment = g_environ_setenv(environment, variable->string, variable->valuestring,
					       TRUE);
	}
	return g_steal_pointer(&environment);
}

static cJSON *
describe_outcome(const ReinsShellOutcome *outcome)
{
	cJSON *result = cJSON_CreateObject();

	cJSON_AddStringToObject(result, "stdout", outcome->out);
	cJSON_AddStringToObject(result, "stderr", outcome->err);
	cJSON_AddItemToObject(result, "exitCode",
			      outcome->status >= 0 ? cJSON_CreateNumber(outcome->status)
						   : cJSON_CreateNull());
	cJSON_AddBoolToObject(result, "timedOut", outcome->timed_out);
	if (outcome->truncated)
		cJSON_AddTrueToObject(result, "truncated");
	return result;
}

static cJSON *
machine_exec(ReinsCall *call, GError **error)
{
	const char *line = reins_call_string(call, "command", "");
	if (!check_passable(line, "a command", error))
		return NULL;
	g_autofree char *folder = reins_files_resolve(reins_call_string(call, "cwd", "~"), error);
	g_auto(GStrv) environment = folder != NULL ? command_environment(call, error) : NULL;
	if (environment == NULL)
		return NULL;

	const double seconds = reins_call_number(call, "timeout", 0);
	g_autoptr(GBytes) script = g_bytes_new_static(line, strlen(line));
	const ReinsShellCommand command = {
		/* Under sshd, bash would otherwise read ~/.bashrc, and commands would differ. */
		.argv = (const char *const[]){ "bash", "--norc", "-c", RUN_ATTACHMENT, NULL },
		.environment = environment,
		.folder = reins_json_member(call->arguments, "cwd") != NULL ? folder : NULL,
		.attachment = script,
		.seconds = seconds > 0 ? seconds : G_MAXINT,
	};
	g_autoptr(ReinsShellOutcome) outcome = reins_shell_run(&command, call->cancellable, error);
	return outcome != NULL ? describe_outcome(outcome) : NULL;
}

static char *
named_path(const ReinsCall *call, GError **error)
{
	return reins_files_resolve(reins_call_string(call, "path", ""), error);
}

static cJSON *
machine_read_file(ReinsCall *call, GError **error)
{
	g_autofree char *path = named_path(call, error);
	g_autofree char *text = path != NULL ? reins_files_read(path, error) : NULL;

	return text != NULL ? cJSON_CreateString(text) : NULL;
}

static cJSON *
machine_write_to_file(ReinsCall *call, GError **error)
{
	g_autofree char *path = named_path(call, error);
	g_autoptr(GBytes) contents = reins_text_to_bytes(reins_call_string(call, "text", ""));
	const gboolean overwrite = reins_call_flag(call, "overwrite");

	return path != NULL && reins_files_write(path, contents, overwrite, error)
		       ? cJSON_CreateString(path)
		       : NULL;
}

const ReinsCallBinding reins_shell_bindings[] = {
	{ "machine.exec", machine_exec },
	{ "machine.readFile", machine_read_file },
	{ "machine.writeToFile", machine_write_to_file },
	{ 0 },
};
