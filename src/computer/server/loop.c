#include "computer/server/loop.h"

static void
forget_timer(gpointer timer)
{
	*(guint *)timer = 0;
}

gboolean
reins_loop_while(gboolean (*holds)(gconstpointer data), gconstpointer data, guint most_ms)
{
	guint timer = g_timeout_add_once(most_ms, forget_timer, &timer);

	while (holds(data) && timer != 0)
		g_main_context_iteration(NULL, TRUE);
	g_clear_handle_id(&timer, g_source_remove);
	return !holds(data);
}
