/* Where one element is with respect to another. */
#pragma once

#include "computer/tree/tree.h"

typedef enum {
	REINS_CLOSEST = 1 << 0,
	REINS_FURTHEST = 1 << 1,
	REINS_ABOVE = 1 << 2,
	REINS_RIGHT = 1 << 3,
	REINS_BELOW = 1 << 4,
	REINS_LEFT = 1 << 5,
	REINS_CONTAINS = 1 << 6,
	REINS_CONTAINED_IN = 1 << 7,
	REINS_SAME_ROW = 1 << 8,
	REINS_SAME_COLUMN = 1 << 9,
} ReinsRelations;

/* @list is such as "right, sameRow". */
gboolean reins_relations_parse(const char *list, ReinsRelations *relations, GError **error);

typedef struct {
	const ReinsElement *element;
	ReinsRect heading; /* its first words, which stand for it among the things that it holds */
	ReinsRect row;     /* the row or list item that it is, or is in; or empty */
} ReinsAnchor;

ReinsAnchor reins_anchor_of(const ReinsTree *tree, const ReinsElement *element);

/* Whether all hold but "closest" and "furthest". None holds of the anchor itself. */
gboolean reins_relations_hold(ReinsRelations relations, const ReinsElement *target,
			      const ReinsAnchor *anchor);
/* The gap between them; and where gaps are equal, the less for the nearer centre. */
double reins_distance(ReinsRect a, ReinsRect b);
gboolean reins_share_row(ReinsRect a, ReinsRect b);
