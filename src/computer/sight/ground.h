/* Finds things on the screen: in the element trees, then in its text, and only then by a model. */
#pragma once

#include "computer/computer.h"
#include "computer/geometry.h"

/* One look at the screen. What it has read serves every concept that it is asked for. */
typedef struct ReinsSurvey ReinsSurvey;

/* Looks only in @window, which is brought to the front, unless that is 0. */
ReinsSurvey *reins_survey_new(ReinsComputer *computer, guint32 window, GCancellable *cancellable,
			      GError **error);
void reins_survey_free(ReinsSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsSurvey, reins_survey_free)

/* FALSE without @error set if it is not there. With @by_sight, only a model is asked. */
gboolean reins_survey_locate(ReinsSurvey *survey, const char *concept, gboolean by_sight,
			     ReinsPoint *point, GError **error);
