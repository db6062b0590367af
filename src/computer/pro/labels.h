/* A cell's label, such as "C7": its column's letters, and its row. */
#pragma once

#include <glib.h>

typedef struct {
	char text[24];
} ReinsLabel;

/* Both count from 1. A @row of 0 gives the letters alone. */
ReinsLabel reins_label_of(guint row, guint column);
gboolean reins_label_parse(const char *label, guint *row, guint *column, GError **error);

/* Whether two headers or values are the same but for case and the space around them. */
gboolean reins_texts_agree(const char *a, const char *b);
