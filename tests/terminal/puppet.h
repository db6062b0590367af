/* A terminal that answers as its script says, at the end of a link as slow as it says. */
#pragma once

#include "tests/picture/playback.h"
#include "tests/support/screen.h"

#define PUPPET_SIXEL "\033[?62;4;22c"
#define PUPPET_CELL "\033[6;20;10t"
/* 2 Mbit/s. */
#define PUPPET_SLOW_LINK 250000

/* Its replies, each NULL for silence. Whatever it says, its cells are 10x20. */
typedef struct {
	const char *attributes;
	const char *registers;
	const char *largest;
	const char *cell;
	const char *name;
	const char *kitty;
	const char *colour;
	gboolean ignores_marks;
	gboolean late;          /* it keeps them all in Puppet.unsaid, until that is NULL */
	gsize bytes_per_second; /* or 0 */
} Script;

typedef struct {
	Script script;
	Screen *screen;     /* has its text */
	Playback *playback; /* and its pictures */
	GString *unsaid;
	gsize picture_bytes;
	gsize longest_picture;
	gsize most_delayed; /* bytes that have been in the link at once */

	GString *link;
	gint64 link_free_at;
	GString *unparsed;
} Puppet;

Puppet *puppet_start(const Script *script, int columns, int rows, const char *const *argv);
#define PUPPET(script, columns, rows, ...)                                                         \
	puppet_start(script, columns, rows, (const char *const[]){ __VA_ARGS__, NULL })
void puppet_free(Puppet *puppet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Puppet, puppet_free)
