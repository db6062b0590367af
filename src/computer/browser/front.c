#include "computer/browser/front.h"

#include "computer/browser/document.h"
#include "computer/tree/match.h"

#define MOST_CANDIDATES 50

/* Empty unless the page is in front, and fills @window from the toolbar down. */
static ReinsRect
find_viewport(const ReinsPage *page, const ReinsWindow *window)
{
	g_autoptr(ReinsDocument) document = reins_document_top(page, NULL);
	g_autoptr(cJSON) view =
		document != NULL ? reins_document_call(page, document, NULL, "view()") : NULL;
	const int width = (int)reins_json_number(view, "width", 0);
	const int height = (int)reins_json_number(view, "height", 0);

	if (width != window->bounds.width)
		return (ReinsRect){ 0 };
	return (ReinsRect){ window->bounds.x, window->bounds.y + window->bounds.height - height,
			    width, height };
}

static ReinsRect
place_on_screen(const cJSON *match, ReinsRect viewport, double zoom)
{
	const cJSON *bounds = reins_json_member(match, "bounds");
	const double left = reins_json_number(bounds, "left", 0) * zoom;
	const double top = reins_json_number(bounds, "top", 0) * zoom;

	return (ReinsRect){ viewport.x + (int)left, viewport.y + (int)top,
			    (int)(reins_json_number(bounds, "right", 0) * zoom - left),
			    (int)(reins_json_number(bounds, "bottom", 0) * zoom - top) };
}

static gboolean
locate(const ReinsPage *page, ReinsRect viewport, const char *words, ReinsPoint *point)
{
	g_autoptr(cJSON) zoom = reins_page_evaluate(page, "() => devicePixelRatio", NULL, NULL);
	g_autoptr(ReinsTree) tree =
		cJSON_IsNumber(zoom) ? reins_page_search(page, NULL, NULL) : NULL;
	if (tree == NULL)
		return FALSE;

	g_autoptr(GArray) candidates = reins_tree_rank(tree, words);
	for (guint i = 0; i < MIN(candidates->len, MOST_CANDIDATES); i++) {
		const ReinsCandidate *candidate = &g_array_index(candidates, ReinsCandidate, i);
		if (candidate->score <= REINS_MATCH_THRESHOLD || candidate->element->key == NULL)
			continue;

		g_autoptr(cJSON) match = reins_page_match(page, tree, candidate->element, NULL);
		const ReinsRect shown = reins_rect_intersect(
			place_on_screen(match, viewport, zoom->valuedouble), viewport);
		if (shown.width > 0 && shown.height > 0) {
			*point = reins_rect_centre(shown);
			return TRUE;
		}
	}
	return FALSE;
}

gboolean
reins_front_page_locate(ReinsComputer *computer, const ReinsWindow *window, const char *words,
			GCancellable *cancellable, ReinsPoint *point)
{
	g_autoptr(ReinsBrowser) browser = reins_browser_peek(computer);
	if (browser == NULL || window->pid != reins_program_pid(browser->process))
		return FALSE;

	g_autoptr(cJSON) tabs = reins_browser_list_tabs(browser, cancellable, NULL);
	const cJSON *listed;
	cJSON_ArrayForEach (listed, tabs) {
		g_autoptr(ReinsTab) tab =
			reins_browser_find_tab(browser, reins_json_string(listed, "tabId", ""));
		const ReinsPage page = { tab, computer, cancellable };
		const ReinsRect viewport =
			tab != NULL ? find_viewport(&page, window) : (ReinsRect){ 0 };
		if (viewport.width > 0)
			return locate(&page, viewport, words, point);
	}
	return FALSE;
}
