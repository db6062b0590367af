#include "ui/terminal/inquiry.h"

#include "ui/terminal/terminal.h"

#define PATIENCE_MS 2000

static void
ignore_news(ReinsTerminalNews news G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

static void
on_timeout(gpointer timer)
{
	*(guint *)timer = 0;
}

gboolean
reins_terminal_inquire(const ReinsOverride *override, ReinsProbe *probe, GError **error)
{
	g_autoptr(ReinsTerminal) terminal = reins_terminal_open(override, ignore_news, NULL, error);
	if (terminal == NULL)
		return FALSE;

	const ReinsProbe *heard = reins_terminal_probe(terminal);
	guint timer;

	timer = g_timeout_add_once(PATIENCE_MS, on_timeout, &timer);
	while (timer != 0 &&
	       !(heard->answered && (g_getenv("TMUX") == NULL || heard->tmux.answered)))
		g_main_context_iteration(NULL, TRUE);
	g_clear_handle_id(&timer, g_source_remove);
	*probe = *heard;
	return TRUE;
}
