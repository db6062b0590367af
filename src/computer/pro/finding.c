/* The calls that find elements and read them. */
#include "computer/pro/finding.h"

#include "base/error.h"
#include "computer/desktop/program.h"
#include "computer/pro/bindings.h"
#include "computer/pro/text.h"
#include "computer/sight/ground.h"
#include "computer/vocabulary/finding.h"

#define PATIENCE_SECONDS 1
#define CONCEPTS_SECONDS 10
#define FIRST_SURVEY_SECONDS 2 /* and twice as long before each later one */
#define NEIGHBOURS 8           /* on either side in reading order, of which the nearest is taken */

/* Where to search. Its element is NULL for the whole of a scene. */
static ReinsUiElement
read_ground(const ReinsCall *call, const ReinsUiElement *root, gboolean thoroughly, GError **error)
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
	g_auto(ReinsUiElement) ground = read_ground(call, root, !query->only_visible, error);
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

/* A query, and the scenes that its anchors are in. */
typedef struct {
	ReinsQuery query;
	GArray *anchors;
	GPtrArray *scenes;
} Request;

static void
request_clear(Request *request)
{
	g_clear_pointer(&request->anchors, g_array_unref);
	g_clear_pointer(&request->scenes, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static const cJSON *
roles_in(const ReinsCall *call, const char *name)
{
	const cJSON *roles = reins_json_member(call->arguments, name);
	return reins_pro_word(call, name) != NULL || cJSON_GetArraySize(roles) > 0 ? roles : NULL;
}

static gboolean
read_rank(const ReinsCall *call, const char *name, guint *rank, GError **error)
{
	const double given = reins_json_number(call->arguments, name, 1);

	*rank = reins_json_member(call->arguments, name) != NULL ? (guint)CLAMP(given, 0, G_MAXINT)
								 : 0;
	if (given >= 1 && (*rank == 0 || *rank == MIN(given, G_MAXINT)))
		return TRUE;
	g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
		    "%s is a whole number that counts from 1", name);
	return FALSE;
}

static gboolean
read_anchors(ReinsCall *call, Request *request, GError **error)
{
	const cJSON *given;

	request->anchors = g_array_new(FALSE, FALSE, sizeof(ReinsAnchor));
	request->scenes = g_ptr_array_new_with_free_func((GDestroyNotify)reins_scene_unref);
	cJSON_ArrayForEach (given, reins_json_member(call->arguments, "anchorElements")) {
		const ReinsUiElement now =
			reins_ui_element_refresh(call, reins_call_handle_in(call, given), error);
		if (now.scene == NULL)
			return FALSE;

		const ReinsAnchor anchor = reins_anchor_of(now.scene->tree, now.element);
		g_ptr_array_add(request->scenes, now.scene);
		g_array_append_val(request->anchors, anchor);
		request->query.given_anchors = request->anchors;
	}
	return TRUE;
}

static gboolean
read_request(ReinsCall *call, const char *roles_name, Request *request, GError **error)
{
	ReinsQuery *query = &request->query;

	*query = (ReinsQuery){
		.target = { reins_pro_word(call, "elementOverallDescription"),
			    roles_in(call, roles_name) },
		.threshold = reins_json_number(call->arguments, "threshold", 0),
		.relations = reins_json_string(call->arguments, "spatialRelation", ""),
		.anchor = { reins_pro_word(call, "anchorOverallDescription"),
			    roles_in(call, "anchorRole") },
	};
	if (query->target.description == NULL && query->target.roles == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID,
			    "%s or elementOverallDescription is required", roles_name);
		return FALSE;
	}
	return read_rank(call, "horizontalRank", &query->across, error) &&
	       read_rank(call, "verticalRank", &query->down, error) &&
	       read_anchors(call, request, error);
}

static const ReinsElement *
nearest_named(const ReinsTree *tree, const ReinsElement *element)
{
	const ReinsElement *first = element - MIN(NEIGHBOURS, element - reins_tree_begin(tree));
	const ReinsElement *end = element + MIN(NEIGHBOURS + 1, reins_tree_end(tree) - element);
	const ReinsElement *nearest = element;

	for (const ReinsElement *at = first; at < end; at++) {
		if (*at->name != '\0' && at->depth >= element->depth - 1 && at->depth > 0 &&
		    (nearest == element ||
		     reins_distance(at->bounds, element->bounds) <
			     reins_distance(nearest->bounds, element->bounds)))
			nearest = at;
	}
	return nearest;
}

static char *
describe(const ReinsCall *call, const ReinsTree *tree, const ReinsElement *element)
{
	g_autofree char *own = reins_pro_attribute(tree, element, "description");

	if (*own != '\0' ||
	    !reins_json_is_true(call->arguments, "useNeighborForMissingDescription"))
		return g_steal_pointer(&own);
	return g_strdup(nearest_named(tree, element)->name);
}

static cJSON *
list_descriptions(const ReinsCall *call, const ReinsTree *tree, const GArray *found,
		  gboolean joined)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

	for (guint i = 0; i < found->len; i++) {
		g_autofree char *description =
			describe(call, tree, g_array_index(found, ReinsCandidate, i).element);
		g_strv_builder_add(builder, description);
	}
	g_auto(GStrv) descriptions = g_strv_builder_end(builder);
	g_autofree char *line = g_strjoinv(";", descriptions);
	return joined ? cJSON_CreateString(line)
		      : cJSON_CreateStringArray((const char *const *)descriptions, (int)found->len);
}

/* Look-alikes are "Edit", "Edit (2)" and so on, so that none is lost. */
static cJSON *
map_descriptions(ReinsCall *call, ReinsScene *scene, const GArray *found)
{
	g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	cJSON *map = cJSON_CreateObject();

	for (guint i = 0; i < found->len; i++) {
		const ReinsElement *element = g_array_index(found, ReinsCandidate, i).element;
		g_autofree char *description = describe(call, scene->tree, element);
		guint count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, description));
		char *name = g_strdup(description);
		while (g_hash_table_contains(uses, name)) {
			g_free(name);
			name = g_strdup_printf("%s (%u)", description, ++count);
		}
		cJSON_AddItemToObject(map, name, reins_ui_element_handle(call, scene, element));
		g_hash_table_insert(uses, name, GUINT_TO_POINTER(1));
		g_hash_table_insert(uses, g_steal_pointer(&description),
				    GUINT_TO_POINTER(MAX(count, 1)));
	}
	return map;
}

static cJSON *
get_elements(ReinsCall *call, GError **error)
{
	g_auto(Request) request = { 0 };
	if (!read_request(call, "elementRoles", &request, error))
		return NULL;

	g_auto(ReinsUiElement) ground =
		read_ground(call, reins_call_handle_argument(call, "root"), TRUE, error);
	g_autoptr(GArray) found =
		ground.scene != NULL
			? reins_query_all(&request.query, ground.scene->tree, ground.element, error)
			: NULL;
	if (found == NULL)
		return NULL;
	if (reins_pro_word(call, "sortBy") != NULL)
		reins_candidates_sort(found, reins_pro_word(call, "sortBy"));

	const char *form = reins_json_string(call->arguments, "returnType", "");
	if (g_str_equal(form, "strToElemDict"))
		return map_descriptions(call, ground.scene, found);
	if (!g_str_equal(form, "elementArray"))
		return list_descriptions(call, ground.scene->tree, found,
					 g_str_equal(form, "string"));

	cJSON *elements = cJSON_CreateArray();
	for (guint i = 0; i < found->len; i++)
		cJSON_AddItemToArray(
			elements,
			reins_ui_element_handle(call, ground.scene,
						g_array_index(found, ReinsCandidate, i).element));
	return elements;
}

static cJSON *
get_attribute(ReinsCall *call, GError **error)
{
	g_auto(Request) request = { 0 };
	if (!read_request(call, "elementRole", &request, error))
		return NULL;

	g_auto(ReinsUiElement) found = reins_pro_find(
		call, &request.query, reins_call_handle_argument(call, "root"), error);
	if (found.scene == NULL)
		return NULL;

	g_autofree char *text =
		reins_pro_attribute(found.scene->tree, found.element,
				    reins_json_string(call->arguments, "attribute", ""));
	return cJSON_CreateString(text);
}

static cJSON *
content_of(const ReinsTree *tree, const ReinsElement *element, const char *format)
{
	g_autofree char *content = reins_pro_content(tree, element, format);
	return cJSON_CreateString(content);
}

static cJSON *
content_now(const ReinsCall *call, const ReinsUiElement *found, const char *format, GError **error)
{
	g_auto(ReinsUiElement) now = reins_ui_element_refresh(call, found, error);
	return now.scene != NULL ? content_of(now.scene->tree, now.element, format) : NULL;
}

static int
compare_order(gconstpointer a, gconstpointer b)
{
	return (int)(((const ReinsCandidate *)a)->element - ((const ReinsCandidate *)b)->element);
}

/* One that is inside another is told of there. */
static cJSON *
contents_like(const ReinsTree *tree, const char *concept, const char *format)
{
	const ReinsQuery query = { .target.description = concept,
				   .threshold = REINS_MATCH_THRESHOLD,
				   .relations = "" };
	g_autoptr(GArray) found = reins_query_all(&query, tree, NULL, NULL);
	const ReinsElement *told = reins_tree_begin(tree);
	cJSON *contents = cJSON_CreateArray();

	g_array_sort(found, compare_order);
	for (guint i = 0; i < found->len; i++) {
		const ReinsElement *element = g_array_index(found, ReinsCandidate, i).element;
		if (element < told)
			continue;
		cJSON_AddItemToArray(contents, content_of(tree, element, format));
		told = reins_tree_after(tree, element);
	}
	return contents;
}

static cJSON *
get_content(ReinsCall *call, GError **error)
{
	const ReinsUiElement *within = reins_call_handle_argument(call, "inElement");
	const char *format = reins_json_string(call->arguments, "format", "");
	const char *concept = reins_pro_word(call, "inConcept");
	if (within != NULL)
		return content_now(call, within, format, error);

	g_autoptr(ReinsScene) scene = reins_scene_front(call, TRUE, error);
	if (scene == NULL)
		return NULL;
	return concept != NULL ? contents_like(scene->tree, concept, format)
			       : content_of(scene->tree, reins_tree_begin(scene->tree), format);
}

static cJSON *
get_structured_description(ReinsCall *call, GError **error)
{
	g_autoptr(cJSON) accounts = cJSON_CreateArray();
	const cJSON *given;

	cJSON_ArrayForEach (given, reins_json_member(call->arguments, "fromElements")) {
		if (!cJSON_AddItemToArray(
			    accounts,
			    content_now(call, reins_call_handle_in(call, given), "xml", error)))
			return NULL;
	}
	return g_steal_pointer(&accounts);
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

const ReinsBinding reins_pro_finding_bindings[] = {
	{ "GetElements", get_elements },
	{ "GetAttributeOfElement", get_attribute },
	{ "GetContent", get_content },
	{ "GetStructuredDescription", get_structured_description },
	{ "WaitForConcepts", wait_for_concepts },
	{ 0 },
};
