/* "reins stop" and "reins resume": the person's hold on their agents. */
#include "mcp/stop.h"

#include "cli/command.h"
#include "cli/target.h"

#define STOPPING_MOST_SECONDS 10
#define LOOK_AGAIN_MICROSECONDS 5000

static gboolean
parse_plain(const char *summary, int argc, char **argv, GError **error)
{
	g_auto(ReinsTarget) ignored = { 0 };
	return reins_target_parse(&ignored, &(ReinsUsage){ NULL, summary, NULL }, &argc, &argv,
				  error);
}

ReinsExit
reins_cli_stop(int argc, char **argv)
{
	const gint64 deadline = g_get_monotonic_time() + STOPPING_MOST_SECONDS * G_TIME_SPAN_SECOND;
	g_autoptr(GError) error = NULL;

	if (!parse_plain("Interrupt your agents, on whichever computer, and refuse their blocks "
			 "until \"reins resume\".",
			 argc, argv, &error) ||
	    !reins_stop_set(&error))
		return reins_cli_fail(error);

	while (reins_stop_any_pass_is_out()) {
		if (g_get_monotonic_time() > deadline) {
			reins_cli_say(
				"Further blocks are refused, but one has not stopped yet. Try "
				"\"reins interrupt\", or \"reins close\".",
				NULL);
			return REINS_EXIT_COMPUTER;
		}
		g_usleep(LOOK_AGAIN_MICROSECONDS);
	}
	reins_cli_say("Agents are stopped until \"reins resume\". Take over with \"reins\".", NULL);
	return REINS_EXIT_DONE;
}

ReinsExit
reins_cli_resume(int argc, char **argv)
{
	const gboolean held = reins_stop_holds();
	g_autoptr(GError) error = NULL;

	if (!parse_plain("Let your agents run blocks again after \"reins stop\".", argc, argv,
			 &error) ||
	    !reins_stop_lift(&error))
		return reins_cli_fail(error);
	reins_cli_say(held ? "Agents may go on. Tell yours so." : "No stop was holding.", NULL);
	return REINS_EXIT_DONE;
}
