#include "computer/browser/action.h"

#include "computer/waiting.h"

#define POPUP_SECONDS 2

void
reins_action_clear(ReinsAction *action)
{
	g_clear_pointer(&action->turn, g_mutex_locker_free);
	reins_node_clear(&action->node);
}

gboolean
reins_action_begin(ReinsAction *action, const ReinsPage *page, const char *ref, GError **error)
{
	*action = (ReinsAction){ page, .turn = g_mutex_locker_new(&page->tab->browser->input) };
	if (ref == NULL)
		action->node.document = reins_document_top(page, error);
	else
		reins_node_for_ref(page, ref, &action->node, error);
	if (action->node.document == NULL)
		return FALSE;

	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	action->start = page->tab->last_change = g_get_monotonic_time();
	action->tabs_opened = page->tab->browser->tabs_opened;
	action->arrivals = page->tab->arrivals;
	page->tab->popups_due = 0;
	return TRUE;
}

void
reins_action_heed(ReinsAction *action, const cJSON *answer)
{
	if (reins_json_is_true(answer, "inFront"))
		return;

	/* Or input would overtake the news, and reach a page that takes itself for hidden. */
	reins_page_bring_to_front(action->page);
	cJSON_Delete(reins_document_call(action->page, action->node.document, NULL, "shown()"));
}

gboolean
reins_action_deliver(ReinsAction *action, ReinsCdpRequest *last, GError **error)
{
	g_autoptr(GError) failure = NULL;
	g_autoptr(cJSON) answer = reins_cdp_finish(last, reins_deadline(REINS_ANSWER_SECONDS),
						   action->page->cancellable, &failure);

	if (answer != NULL || failure->domain == REINS_CDP_REFUSAL)
		return TRUE;
	g_propagate_error(error, g_steal_pointer(&failure));
	return FALSE;
}

/* The page reports any load that it has asked for before it answers this. */
gboolean
reins_action_missed(ReinsAction *action)
{
	g_autoptr(cJSON) missed =
		reins_document_call(action->page, action->node.document, NULL, "standDown()");
	return cJSON_IsTrue(missed);
}

static gint64
popups_due(gconstpointer data)
{
	const ReinsTab *tab = data;
	return tab->browser->tabs_opened >= tab->popups_due ? 0 : REINS_NEVER;
}

static ReinsTab *
newest_tab(const ReinsAction *action)
{
	const ReinsBrowser *browser = action->page->tab->browser;
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(browser->cdp);
	ReinsTab *last =
		browser->tabs->len > 0 ? browser->tabs->pdata[browser->tabs->len - 1] : NULL;

	return browser->tabs_opened != action->tabs_opened && last != NULL &&
			       last != action->page->tab
		       ? reins_tab_ref(last)
		       : NULL;
}

gboolean
reins_action_end(ReinsAction *action, GError **error)
{
	const ReinsPage *page = action->page;
	ReinsTab *tab = page->tab;

	reins_cdp_await(REINS_PAGE_CDP(page), popups_due, tab, reins_deadline(POPUP_SECONDS),
			page->cancellable, NULL);
	g_autoptr(ReinsTab) opened = newest_tab(action);
	const ReinsPage popup = { opened, page->computer, page->cancellable };

	g_clear_pointer(&action->turn, g_mutex_locker_free);
	if (!reins_page_settle(page, action->start, error) ||
	    (opened != NULL && !reins_page_settle(&popup, REINS_NEVER, error)))
		return FALSE;

	reins_page_note_change(page);
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	if (opened != NULL)
		reins_tab_tell(tab, "[tab] %s opened at %s", opened->id, opened->url);
	if (tab->unreachable && tab->arrivals != action->arrivals)
		reins_tab_tell(tab, "[page] %s could not be loaded", tab->url);
	return TRUE;
}
