/* The console on a scripted terminal, with a computer whose screenshots the test chooses. */
#pragma once

#include "tests/terminal/card.h"
#include "tests/terminal/puppet.h"

typedef struct {
	Sandbox *sandbox;
	Service *service;
	Puppet *puppet;
	Card card; /* the newest */
	guint pictures_judged;
} Viewing;

/* Returns once the lease is open. @tmux, if not NULL, is what a stand-in for tmux says of itself.
 */
Viewing *viewing_start(const Script *script, int columns, int rows, const char *tmux);
void viewing_free(Viewing *viewing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Viewing, viewing_free)

void viewing_capture(Viewing *viewing, Card card);
/* For sixel to have painted the newest card. Gives its place. */
ReinsRect viewing_wait_for_card(Viewing *viewing);
