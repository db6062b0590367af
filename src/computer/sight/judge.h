/* The questions that reins itself puts to a model. */
#pragma once

#include "computer/sight/model.h"
#include "computer/tree/tree.h"

typedef struct {
	const ReinsComputer *computer;
	GCancellable *cancellable;
} ReinsJudge;

/* Each of these is FALSE with @error set if the model could not say, and without if it said no. */
gboolean reins_judge_condition(const ReinsJudge *judge, GBytes *image, const char *condition,
			       GError **error);
/* @image shows @area of the screen, and *@point is on the screen. */
gboolean reins_judge_place(const ReinsJudge *judge, GBytes *image, ReinsRect area,
			   const char *concept, ReinsPoint *point, GError **error);

typedef struct {
	const ReinsElement *element;
	char *reason;
} ReinsPick;

/* An array of at most @most ReinsPick, the best first, which the caller unrefs. */
GArray *reins_judge_elements(const ReinsJudge *judge, const ReinsTree *tree, const char *query,
			     guint most, GError **error);
