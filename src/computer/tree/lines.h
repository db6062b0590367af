/* Reading the raw form of a tree by line. Lines count from 1, and line N is element N. */
#pragma once

#include <gio/gio.h>

#include "computer/tree/tree.h"

typedef struct {
	const char *source; /* a JavaScript regular expression */
	const char *flags;
	guint context; /* lines to show around each match */
	guint most;    /* matches */
} ReinsGrep;

/*
 * As ripgrep prints: "12:" before a match, "13-" before context, and "--" between groups. Empty
 * if nothing matches. The caller frees it.
 */
char *reins_tree_grep(const ReinsTree *tree, const ReinsGrep *grep, GCancellable *cancellable,
		      GError **error);
/* Those of the lines @first to @last that exist, numbered. The caller frees it. */
char *reins_tree_read(const ReinsTree *tree, gint64 first, gint64 last);
