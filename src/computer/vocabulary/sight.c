/* The calls that find things by description, or ask a model. */
#include "computer/vocabulary/sight.h"

#include "base/error.h"
#include "computer/desktop/capture.h"
#include "computer/sight/ground.h"
#include "computer/sight/judge.h"
#include "computer/sight/ocr.h"
#include "computer/tree/match.h"
#include "computer/tree/print.h"
#include "computer/vocabulary/vocabulary.h"

#define USUAL_TOP 5
#define MOST_TOP 1000

#define JUDGE(call) (&(const ReinsJudge){ (call)->computer, (call)->cancellable })

static char *
explain_miss(const ReinsCall *call, const char *concept)
{
	g_autofree char *quoted = reins_json_quote(concept);

	if (reins_model_is_set(call->computer))
		return g_strdup_printf("%s is not on the screen", quoted);
	return g_strdup_printf("no element %s is like %s, and " REINS_MODEL_ADVICE,
			       reins_ocr_is_installed() ? "or text on the screen"
							: "(tesseract would read the screen too)",
			       quoted);
}

gboolean
reins_ground(ReinsCall *call, const char *concept, ReinsPoint *point, GError **error)
{
	const gboolean by_sight = g_str_equal(reins_call_string(call, "mode", ""), "vision");
	g_autoptr(ReinsSurvey) survey = reins_survey_new(
		call->computer, GPOINTER_TO_UINT(reins_call_handle_argument(call, "app")),
		call->cancellable, error);
	if (survey == NULL)
		return FALSE;

	g_autoptr(GError) failure = NULL;
	if (reins_survey_locate(survey, concept, by_sight, point, &failure))
		return TRUE;
	g_autofree char *miss = explain_miss(call, concept);
	g_set_error_literal(error, REINS_ERROR, REINS_ERROR_FAILED,
			    failure != NULL ? failure->message : miss);
	return FALSE;
}

static cJSON *
machine_ground(ReinsCall *call, GError **error)
{
	ReinsPoint point;
	if (!reins_ground(call, reins_call_string(call, "concept", ""), &point, error))
		return NULL;

	cJSON *place = cJSON_CreateObject();
	cJSON_AddNumberToObject(place, "x", point.x);
	cJSON_AddNumberToObject(place, "y", point.y);
	return place;
}

static cJSON *
machine_concepts_exist(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsSurvey) survey =
		reins_survey_new(call->computer, 0, call->cancellable, error);
	const cJSON *concepts = reins_json_member(call->arguments, "concepts");
	const cJSON *concept;
	ReinsPoint point;

	if (survey == NULL)
		return NULL;
	cJSON_ArrayForEach (concept, concepts) {
		if (!reins_survey_locate(survey, concept->valuestring, FALSE, &point, error))
			return cJSON_CreateFalse();
	}
	return cJSON_CreateTrue();
}

static cJSON *
machine_state_satisfies(ReinsCall *call, GError **error)
{
	const char *condition = reins_call_string(call, "condition", "");
	g_autoptr(GBytes) image = reins_capture_screen(call->computer, call->cancellable, error);

	return image != NULL ? cJSON_CreateBool(
				       reins_judge_condition(JUDGE(call), image, condition, error))
			     : NULL;
}

static cJSON *
global_call_llm(ReinsCall *call, GError **error)
{
	const cJSON *context = reins_json_member(call->arguments, "context");
	const ReinsModelPrompt prompt = {
		.text = reins_call_string(call, "prompt", ""),
		.context = reins_json_string(context, "text", NULL),
		.images = (const char *const[]){ reins_json_string(context, "imageBase64", NULL),
						 NULL },
	};
	g_autofree char *answer =
		reins_model_ask(call->computer, &prompt, call->cancellable, error);

	return answer != NULL ? cJSON_CreateString(answer) : NULL;
}

static void
add_finding(cJSON *findings, const ReinsTree *tree, const ReinsElement *element, const char *reason)
{
	g_autoptr(GString) text = g_string_new(NULL);
	cJSON *finding = cJSON_CreateObject();

	reins_element_print(element, text);
	cJSON_AddNumberToObject(finding, "line", (double)(element - reins_tree_begin(tree) + 1));
	if (element->ref != 0)
		cJSON_AddStringToObject(finding, "ref", reins_element_ref(element).text);
	cJSON_AddStringToObject(finding, "text", g_strchug(text->str));
	cJSON_AddStringToObject(finding, "reason", reason);
	cJSON_AddItemToArray(findings, finding);
}

static cJSON *
snapshot_find(ReinsCall *call, GError **error)
{
	const ReinsTree *tree = call->self;
	const char *query = reins_call_string(call, "query", "");
	const guint most = (guint)MIN(reins_call_number(call, "top", USUAL_TOP), MOST_TOP);
	g_autoptr(GArray) candidates = reins_tree_rank(tree, query);
	g_autoptr(cJSON) findings = cJSON_CreateArray();

	for (guint i = 0; i < MIN(candidates->len, most); i++) {
		const ReinsMatchCandidate *candidate =
			&g_array_index(candidates, ReinsMatchCandidate, i);
		if (candidate->score > REINS_MATCH_THRESHOLD)
			add_finding(findings, tree, candidate->element, "its role and label fit");
	}
	if (findings->child != NULL || most == 0)
		return g_steal_pointer(&findings);

	g_autoptr(GArray) picks = reins_judge_elements(JUDGE(call), tree, query, most, error);
	for (guint i = 0; picks != NULL && i < picks->len; i++) {
		const ReinsPick *pick = &g_array_index(picks, ReinsPick, i);
		add_finding(findings, tree, pick->element, pick->reason);
	}
	return g_steal_pointer(&findings);
}

const ReinsCallBinding reins_sight_bindings[] = {
	{ "machine.ground", machine_ground },
	{ "machine.ConceptsExist", machine_concepts_exist },
	{ "ConceptsExist", machine_concepts_exist },
	{ "machine.stateSatisfies", machine_state_satisfies },
	{ "callLLM", global_call_llm },
	{ "Snapshot.find", snapshot_find },
	{ 0 },
};
