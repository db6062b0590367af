#include "ui/dialogs/confirm.h"

#include "ui/frame.h"
#include "ui/loop.h"

static void
draw(ReinsConsole *console, gpointer text)
{
	reins_frame_draw_message(console, REINS_ROLE_WARNING, text);
}

gboolean
reins_confirm(ReinsConsole *console, const char *question)
{
	g_autofree char *text = g_strconcat(question, " [y/N]", NULL);
	g_autoptr(ReinsEvent) event = NULL;

	console->overlay = (ReinsOverlay){ draw, text };
	while ((event = reins_loop_next_event(console)) != NULL && event->kind != REINS_EVENT_KEY)
		reins_event_free(event);
	console->overlay = (ReinsOverlay){ 0 };
	return event != NULL && (event->key == 'y' || event->key == 'Y');
}

gboolean
reins_confirm_replacing(ReinsConsole *console, const char *path)
{
	g_autofree char *question = g_strdup_printf("%s exists. Replace it?", path);
	return !g_file_test(path, G_FILE_TEST_EXISTS) || reins_confirm(console, question);
}
