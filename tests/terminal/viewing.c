#include "tests/terminal/viewing.h"

#include <glib/gstdio.h>

static void
feign_tmux(Sandbox *sandbox, const char *answer)
{
	g_autofree char *script = g_strdup_printf("#!/bin/sh\necho '%s'\n", answer);
	g_autofree char *path =
		g_strconcat(sandbox_path(sandbox, "bin"), ":", g_getenv("PATH"), NULL);

	g_assert_no_errno(g_chmod(sandbox_write(sandbox, "bin/tmux", script), 0700));
	g_setenv("PATH", path, TRUE);
	g_setenv("TMUX", sandbox_path(sandbox, "run/tmux"), TRUE);
	g_setenv("TMUX_PANE", "%0", TRUE);
}

Viewing *
viewing_start(const Script *script, int columns, int rows, const char *tmux)
{
	Viewing *viewing = g_new0(Viewing, 1);

	viewing->sandbox = sandbox_new();
	viewing->service = service_start();
	if (tmux != NULL)
		feign_tmux(viewing->sandbox, tmux);
	viewing->puppet = PUPPET(script, columns, rows, "reins");
	screen_wait_for(viewing->puppet->screen, "lease open");
	return viewing;
}

void
viewing_free(Viewing *viewing)
{
	puppet_free(viewing->puppet);
	service_free(viewing->service);
	sandbox_free(viewing->sandbox);
	g_free(viewing);
}

void
viewing_capture(Viewing *viewing, Card card)
{
	viewing->card = card;
	card_serve(viewing->service, card, FALSE);
	screen_press(viewing->puppet->screen, "F2");
}

static gboolean
shows_card(gpointer data)
{
	Viewing *viewing = data;
	const Playback *playback = viewing->puppet->playback;

	if (playback->pictures->len == viewing->pictures_judged)
		return FALSE;
	viewing->pictures_judged = playback->pictures->len;
	return card_fault(playback->glass, viewing->card, FALSE) == NULL;
}

ReinsRect
viewing_wait_for_card(Viewing *viewing)
{
	viewing->pictures_judged = 0;
	screen_wait_until(viewing->puppet->screen, shows_card, viewing, "the card");
	return card_find(viewing->puppet->playback->glass);
}
