/* The elements that a snapshot's outline or raw tree names, read back from its text. */
#pragma once

#include <glib.h>

typedef struct {
	char *ref;
	char *role; /* empty if the line gives none */
	char *label;
	gboolean password;
} ReinsMention;

void reins_mention_free(ReinsMention *mention);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsMention, reins_mention_free)

/* The first element on @line, as "[Label](ref=e5)" or "- role "Label" [ref=e5]"; or NULL. */
ReinsMention *reins_mention_parse(const char *line);
/* Whether text can be typed into it. */
gboolean reins_mention_takes_text(const ReinsMention *mention);
