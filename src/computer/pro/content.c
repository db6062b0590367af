/* GetContent and GetStructuredDescription. */
#include "computer/pro/bindings.h"
#include "computer/pro/element.h"
#include "computer/pro/query.h"
#include "computer/pro/text.h"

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
	return (int)(((const ReinsMatchCandidate *)a)->element -
		     ((const ReinsMatchCandidate *)b)->element);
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
		const ReinsElement *element = g_array_index(found, ReinsMatchCandidate, i).element;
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
	const char *format = reins_call_string(call, "format", "");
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

const ReinsCallBinding reins_pro_content_bindings[] = {
	{ "GetContent", get_content },
	{ "GetStructuredDescription", get_structured_description },
	{ 0 },
};
