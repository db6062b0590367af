/* Runs the user's own function, in the page's own JavaScript world. */
#include <string.h>

#include "computer/browser/document.h"

#define OPTIONS "\"returnByValue\":true,\"awaitPromise\":true,\"userGesture\":true"
/* A bare expression is taken too, and a Date or a DOMRect comes back as JSON would have it. */
#define CALL_GIVEN "async (f, a) => (v => v?.toJSON?.() ?? v)(await (f?.call ? f(...a) : f))"

static ReinsCdpRequest *
call_alone(const ReinsPage *page, const char *function)
{
	g_autofree char *expression = g_strconcat("(", function, ")()", NULL);
	g_autofree char *quoted = reins_json_quote(expression);
	return reins_cdp_send(REINS_PAGE_CDP(page), page->tab->session, "Runtime.evaluate",
			      "\"expression\":%s," OPTIONS, quoted);
}

static ReinsCdpRequest *
call_with_element(const ReinsPage *page, const char *function, const ReinsNode *node,
		  GError **error)
{
	const char *session = node->document->session;
	g_autoptr(cJSON) described =
		reins_document_describe(page, node->document, node->number, error);
	g_autoptr(cJSON) resolved =
		described == NULL
			? NULL
			: REINS_PAGE_ASK(page, session, error, "DOM.resolveNode",
					 "\"backendNodeId\":%d",
					 (int)reins_json_number(described, "backendNodeId", 0));
	if (resolved == NULL)
		return NULL;

	const char *id = reins_json_string(reins_json_member(resolved, "object"), "objectId", "");
	g_autofree char *quoted = reins_json_quote(function);
	ReinsCdpRequest *request =
		reins_cdp_send(REINS_PAGE_CDP(page), session, "Runtime.callFunctionOn",
			       "\"objectId\":\"%s\",\"arguments\":[{\"objectId\":\"%s\"}],"
			       "\"functionDeclaration\":%s," OPTIONS,
			       id, id, quoted);
	reins_cdp_post(REINS_PAGE_CDP(page), session, "Runtime.releaseObject",
		       "\"objectId\":\"%s\"", id);
	return request;
}

static cJSON *
take_value(cJSON *answer)
{
	cJSON *object = cJSON_GetObjectItemCaseSensitive(answer, "result");
	const char *beyond_json = reins_json_string(object, "unserializableValue", NULL);

	if (g_strcmp0(beyond_json, "-0") == 0)
		return cJSON_CreateNumber(0);
	return beyond_json != NULL ? cJSON_CreateString(beyond_json)
				   : cJSON_DetachItemFromObjectCaseSensitive(object, "value");
}

cJSON *
reins_page_evaluate(const ReinsPage *page, const char *function, const char *ref, GError **error)
{
	g_auto(ReinsNode) node = { 0 };
	if (!reins_page_check(page, error) ||
	    (ref != NULL && !reins_node_for_ref(page, ref, &node, error)))
		return NULL;

	g_autofree char *source = g_strchomp(g_strdup(function));
	g_autofree char *wrapped =
		g_strdup_printf("function () { return (" CALL_GIVEN ")((%.*s\n), arguments); }",
				(int)strlen(source) - g_str_has_suffix(source, ";"), source);
	const gint64 start = g_get_monotonic_time();
	ReinsCdpRequest *request = ref != NULL ? call_with_element(page, wrapped, &node, error)
					       : call_alone(page, wrapped);
	if (request == NULL)
		return NULL;

	g_autoptr(cJSON) answer = reins_cdp_finish(request, REINS_NEVER, page->cancellable, error);
	if (g_cancellable_is_cancelled(page->cancellable))
		reins_page_stop_script(page,
				       ref != NULL ? node.document->session : page->tab->session);
	reins_page_note_change(page);
	return reins_script_check(answer, error) && reins_page_settle(page, start, error)
		       ? take_value(answer)
		       : NULL;
}
