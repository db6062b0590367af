/* A cell's label, such as "C7": its column's letters, and its row. */
#pragma once

#include <glib.h>

typedef struct {
	char text[24];
} ReinsLabel;

/* Both count from 1. A @row of 0 gives the letters alone. */
ReinsLabel reins_label_of(guint row, guint column);
gboolean reins_label_parse(const char *label, guint *row, guint *column, GError **error);

/* What is compared of a header or a value: no case, and no space around it. The caller frees it. */
char *reins_cell_text_fold(const char *text);
