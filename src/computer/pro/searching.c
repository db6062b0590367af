/* GetElements and GetAttributeOfElement. */
#include "base/error.h"
#include "computer/pro/bindings.h"
#include "computer/pro/finding.h"
#include "computer/pro/ranks.h"
#include "computer/pro/text.h"

#define NEIGHBOURS 8 /* on either side in reading order, of which the nearest is taken */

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
	const double given = reins_call_number(call, name, 1);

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
		.threshold = reins_call_number(call, "threshold", 0),
		.relations = reins_call_string(call, "spatialRelation", ""),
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

	if (*own != '\0' || !reins_call_flag(call, "useNeighborForMissingDescription"))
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
			describe(call, tree, g_array_index(found, ReinsMatchCandidate, i).element);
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
		const ReinsElement *element = g_array_index(found, ReinsMatchCandidate, i).element;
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
		reins_pro_read(call, reins_call_handle_argument(call, "root"), TRUE, error);
	g_autoptr(GArray) found =
		ground.scene != NULL
			? reins_query_all(&request.query, ground.scene->tree, ground.element, error)
			: NULL;
	if (found == NULL)
		return NULL;
	if (reins_pro_word(call, "sortBy") != NULL)
		reins_candidates_sort(found, reins_pro_word(call, "sortBy"));

	const char *form = reins_call_string(call, "returnType", "");
	if (g_str_equal(form, "strToElemDict"))
		return map_descriptions(call, ground.scene, found);
	if (!g_str_equal(form, "elementArray"))
		return list_descriptions(call, ground.scene->tree, found,
					 g_str_equal(form, "string"));

	cJSON *elements = cJSON_CreateArray();
	for (guint i = 0; i < found->len; i++)
		cJSON_AddItemToArray(elements,
				     reins_ui_element_handle(
					     call, ground.scene,
					     g_array_index(found, ReinsMatchCandidate, i).element));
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

	g_autofree char *text = reins_pro_attribute(found.scene->tree, found.element,
						    reins_call_string(call, "attribute", ""));
	return cJSON_CreateString(text);
}

const ReinsCallBinding reins_pro_search_bindings[] = {
	{ "GetElements", get_elements },
	{ "GetAttributeOfElement", get_attribute },
	{ 0 },
};
