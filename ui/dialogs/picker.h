/* A list over the panes, which typing narrows, to choose one thing from. */
#pragma once

#include "ui/console.h"

/* The caller frees the result. */
typedef char *(*ReinsDescribeFunc)(gconstpointer item);

typedef struct {
	const char *title;
	const char *heading;        /* of its columns, or NULL */
	ReinsListing *listing;      /* a clipped line for each item */
	ReinsDescribeFunc describe; /* more about the item at the cursor; may be NULL */
	int description_rows;
} ReinsPicker;

/* The item of the chosen line, or NULL. */
gconstpointer reins_pick(ReinsConsole *console, const ReinsPicker *picker);
