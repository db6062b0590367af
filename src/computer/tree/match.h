/* Finding elements by plain words, such as "the search field" or "Save button". */
#pragma once

#include "base/json.h"
#include "computer/tree/tree.h"

/* A candidate must score more than this to be taken for what was meant. */
#define REINS_MATCH_THRESHOLD 0.75

typedef struct {
	const ReinsElement *element;
	double score; /* from 0 to 1 */
} ReinsMatchCandidate;

/*
 * An array of ReinsMatchCandidate for every element at all like @description, the best first. Among
 * equals, controls come first, then reading order.
 */
GArray *reins_tree_rank(const ReinsTree *tree, const char *description);
/* The best candidate, or NULL if it is not good enough. */
const ReinsElement *reins_tree_find(const ReinsTree *tree, const char *description);
/* The best few candidates in words, for an error; empty if there are none. The caller frees it. */
char *reins_tree_nearest(const ReinsTree *tree, const char *description);
/* The same, for the first few of an array of ReinsMatchCandidate. */
char *reins_candidates_name(const GArray *candidates);

/* Whether @words, such as "text field" or "dropdown", name the role of @element. */
gboolean reins_element_has_role(const ReinsElement *element, const char *words);

/* Simulang's Match: { ref, role, name, selector, value, text, bounds }. */
cJSON *reins_match_describe(const ReinsTree *tree, const ReinsElement *element, guint ref,
			    const char *selector, ReinsRect bounds);
