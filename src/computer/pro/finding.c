#include "computer/pro/finding.h"

#include "base/error.h"
#include "computer/pro/bindings.h"
#include "computer/sight/ground.h"
#include "computer/vocabulary/finding.h"
#include "computer/waiting.h"

#define PATIENCE_SECONDS 1
#define CONCEPTS_SECONDS 10
#define FIRST_SURVEY_SECONDS 2 /* and twice as long before each later one */

ReinsUiElement
reins_pro_read(const ReinsCall *call, const ReinsUiElement *root, gboolean thoroughly,
	       GError **error)
{
	if (root != NULL)
		return reins_ui_element_refresh(call, root, error);
	return (ReinsUiElement){ reins_scene_front(call, thoroughly, error), NULL };
}

/* "The Edit button right of Bob", where no label says all that. */
static const ReinsElement *
find_as_phrase(const ReinsQuery *query, const ReinsUiElement *ground, GError **error)
{
	static const char *const phrases[][2] = {
		{ "(?:to the )?right of", "right" },
		{ "(?:to the )?left of", "left" },
		{ "above", "above" },
		{ "below|under", "below" },
		{ "next to|beside|near", "closest" },
		{ "inside|in", "containedIn" },
	};

	for (gsize i = 0; i < G_N_ELEMENTS(phrases); i++) {
		g_autofree char *pattern = g_strdup_printf(" (?:%s) ", phrases[i][0]);
		g_auto(GStrv) halves =
			g_regex_split_simple(pattern, query->target.description, G_REGEX_RAW, 0);
		if (g_strv_length(halves) != 2)
			continue;

		ReinsQuery split = *query;
		split.target.description = halves[0];
		split.anchor.description = halves[1];
		split.relations = phrases[i][1];
		g_autoptr(GError) failure = NULL;
		const ReinsElement *found =
			reins_query_one(&split, ground->scene->tree, ground->element, &failure);
		if (found == NULL && reins_tree_find(ground->scene->tree, halves[0]) != NULL) {
			g_clear_error(error);
			g_propagate_error(error, g_steal_pointer(&failure));
		}
		return found;
	}
	return NULL;
}

static ReinsUiElement
look(ReinsCall *call, const ReinsQuery *query, const ReinsUiElement *root, GError **error)
{
	g_auto(ReinsUiElement) ground = reins_pro_read(call, root, !query->only_visible, error);
	if (ground.scene == NULL)
		return (ReinsUiElement){ 0 };

	const char *description = query->target.description;
	const ReinsElement *found =
		reins_query_one(query, ground.scene->tree, ground.element, error);
	if (found == NULL && description != NULL && *query->relations == '\0' &&
	    query->anchor.description == NULL && query->anchor.roles == NULL &&
	    query->given_anchors == NULL &&
	    reins_tree_find(ground.scene->tree, description) == NULL)
		found = find_as_phrase(query, &ground, error);
	if (found != NULL)
		g_clear_error(error);
	return reins_ui_element_of(ground.scene, found);
}

ReinsUiElement
reins_pro_find(ReinsCall *call, const ReinsQuery *query, const ReinsUiElement *root, GError **error)
{
	const gint64 deadline = reins_deadline(PATIENCE_SECONDS);

	for (;;) {
		const gint64 start = g_get_monotonic_time();
		g_autoptr(GError) failure = NULL;
		const ReinsUiElement found = look(call, query, root, &failure);
		if (found.scene != NULL)
			return found;
		if (g_get_monotonic_time() >= deadline ||
		    g_error_matches(failure, REINS_ERROR, REINS_ERROR_INVALID)) {
			g_propagate_error(error, g_steal_pointer(&failure));
			return found;
		}
		if (!reins_pause_between_looks(call, start, error))
			return found;
	}
}

static gboolean
is_seen(const ReinsCall *call, const ReinsScene *scene, const char *concept)
{
	g_autoptr(ReinsSurvey) survey =
		reins_survey_new(call->computer, scene->window, call->cancellable, NULL);
	ReinsPoint point;

	return survey != NULL && reins_survey_locate(survey, concept, FALSE, &point, NULL);
}

/* The error is about the first that is missing. Reading the screen is slow, and a model is billed.
 */
static gboolean
check_concepts(const ReinsCall *call, gboolean by_sight_too, GError **error)
{
	g_autoptr(ReinsScene) scene = reins_scene_front(call, FALSE, error);
	ReinsQuery query = { .threshold = REINS_MATCH_THRESHOLD,
			     .relations = "",
			     .only_visible = TRUE };
	const cJSON *concept;

	if (scene == NULL)
		return FALSE;
	cJSON_ArrayForEach (concept, reins_json_member(call->arguments, "concepts")) {
		query.target.description = concept->valuestring;
		if (reins_query_one(&query, scene->tree, NULL, error) == NULL &&
		    !(by_sight_too && is_seen(call, scene, concept->valuestring)))
			return FALSE;
		g_clear_error(error);
	}
	return TRUE;
}

static cJSON *
wait_for_concepts(ReinsCall *call, GError **error)
{
	const gint64 deadline = reins_deadline(CONCEPTS_SECONDS);
	double survey_seconds = FIRST_SURVEY_SECONDS;
	gint64 survey_due = reins_deadline(survey_seconds);

	for (;;) {
		const gint64 start = g_get_monotonic_time();
		g_autoptr(GError) failure = NULL;
		if (check_concepts(call, start >= MIN(survey_due, deadline), &failure))
			return cJSON_CreateTrue();
		if (start >= deadline) {
			g_propagate_prefixed_error(error, g_steal_pointer(&failure), "after %d s, ",
						   CONCEPTS_SECONDS);
			return NULL;
		}
		if (start >= survey_due)
			survey_due = reins_deadline(survey_seconds *= 2);
		if (!reins_pause_between_looks(call, start, error))
			return NULL;
	}
}

const ReinsCallBinding reins_pro_waiting_bindings[] = {
	{ "WaitForConcepts", wait_for_concepts },
	{ 0 },
};
