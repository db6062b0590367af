/* "reins mcp": a coding agent's way in. */
#include <unistd.h>

#include "cli/command.h"
#include "cli/recording.h"
#include "cli/target.h"
#include "mcp/server.h"

typedef struct {
	ReinsRecordOptions options;
	ReinsWriter *named; /* for the first computer that is used */
} Recordings;

static ReinsWriter *
open_recording(gpointer data)
{
	Recordings *recordings = data;
	ReinsWriter *writer = g_steal_pointer(&recordings->named);

	if (writer == NULL)
		reins_record_options_open(&(ReinsRecordOptions){ .none = recordings->options.none },
					  TRUE, &writer, NULL);
	return writer;
}

/* Hosts pass few variables on. Without this one, the agent would miss its user's local computer. */
static void
restore_runtime_folder(void)
{
	g_autofree char *usual = g_strdup_printf("/run/user/%u", getuid());

	if (access(usual, W_OK) == 0)
		g_setenv("XDG_RUNTIME_DIR", usual, FALSE);
}

static gboolean
offers_control(void)
{
	const char *setting = g_getenv("SAI_CONTROL");
	return setting == NULL || g_str_equal(setting, "1") || g_str_equal(setting, "true");
}

static ReinsExit
serve(const ReinsTarget *target, Recordings *recordings)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(ReinsClient) client = reins_target_connect(target, &error);

	if (client == NULL ||
	    !reins_record_options_open(&recordings->options, FALSE, &recordings->named, &error))
		return reins_cli_fail(error);

	/* The terminal, if there is one, is the host's. */
	reins_client_forbid_prompts(client);
	reins_mcp_serve(&(ReinsMcpOptions){
		.client = client,
		.only = target->machine,
		.control = offers_control(),
		.open_recording = open_recording,
		.data = recordings,
		.log = reins_cli_say,
	});
	g_clear_pointer(&recordings->named, reins_writer_free);
	return REINS_EXIT_DONE;
}

ReinsExit
reins_cli_mcp(int argc, char **argv)
{
	Recordings recordings = { 0 };
	const GOptionEntry entries[] = { REINS_RECORD_ENTRIES(&recordings.options),
					 G_OPTION_ENTRY_NULL };
	const ReinsUsage usage = {
		NULL,
		"Serve the control tools to a coding agent, by the Model Context "
		"Protocol on standard input and output.",
		entries
	};
	g_auto(ReinsTarget) target = { 0 };
	g_autoptr(GError) error = NULL;

	restore_runtime_folder();
	const ReinsExit status = reins_target_parse(&target, &usage, &argc, &argv, &error)
					 ? serve(&target, &recordings)
					 : reins_cli_fail(error);
	reins_record_options_clear(&recordings.options);
	return status;
}
