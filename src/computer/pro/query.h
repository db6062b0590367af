/* Choosing elements by what they are like, and by where they are. */
#pragma once

#include "computer/pro/relations.h"
#include "computer/tree/match.h"

typedef struct {
	const char *description; /* or NULL */
	const cJSON *roles;      /* a string or an array of them; or NULL for any */
} ReinsSought;

typedef struct {
	ReinsSought target;
	double threshold;

	const char *relations; /* as reins_relations_parse() takes them */
	ReinsSought anchor;
	const GArray *given_anchors; /* of ReinsAnchor, which win over .anchor; or NULL */

	const char *prior; /* "left", "right", "top" or "bottom"; or NULL */
	guint across;      /* ranks, from 1; or 0 */
	guint down;
	gboolean only_visible;
} ReinsQuery;

/*
 * These search @tree from @root down, or all of it if that is NULL. An anchor that is not there is
 * an error.
 */

/* An array of ReinsMatchCandidate, the likest first, which may be empty. */
GArray *reins_query_all(const ReinsQuery *query, const ReinsTree *tree, const ReinsElement *root,
			GError **error);
/* The one that is meant. The error names the nearest if there is none. */
const ReinsElement *reins_query_one(const ReinsQuery *query, const ReinsTree *tree,
				    const ReinsElement *root, GError **error);
