#include "base/error.h"
#include "computer/browser/document.h"
#include "computer/waiting.h"

#define MOST_NEWS 50

static GHashTable *
table_by_frame(GDestroyNotify free_value)
{
	return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

ReinsTab *
reins_tab_new(ReinsBrowser *browser, const char *target, const char *session)
{
	static gint last_number;
	ReinsTab *tab = g_atomic_rc_box_new(ReinsTab);

	*tab = (ReinsTab){
		.browser = browser,
		.id = g_strdup_printf("tab_%d", g_atomic_int_add(&last_number, 1) + 1),
		.target = g_strdup(target),
		.session = g_strdup(session),
		.refs = reins_refs_new(),
		.url = g_strdup("about:blank"),
		.last_change = g_get_monotonic_time(),
		.loads = table_by_frame(g_free),
		.documents = table_by_frame((GDestroyNotify)reins_document_unref),
		.remotes = table_by_frame(g_free),
		.news = g_ptr_array_new_null_terminated(0, g_free, TRUE),
	};
	return tab;
}

static void
tab_clear(gpointer data)
{
	ReinsTab *tab = data;

	g_free(tab->id);
	g_free(tab->target);
	g_free(tab->session);
	reins_refs_free(tab->refs);
	g_free(tab->url);
	g_hash_table_unref(tab->loads);
	g_hash_table_unref(tab->documents);
	g_hash_table_unref(tab->remotes);
	g_free(tab->dragged);
	g_free(tab->prompt_text);
	g_ptr_array_unref(tab->news);
}

void
reins_tab_release(gpointer tab)
{
	g_atomic_rc_box_release_full(tab, tab_clear);
}

ReinsTab *
reins_tab_ref(ReinsTab *tab)
{
	reins_browser_ref(tab->browser);
	return g_atomic_rc_box_acquire(tab);
}

void
reins_tab_unref(ReinsTab *tab)
{
	ReinsBrowser *browser = tab->browser;
	reins_tab_release(tab);
	reins_browser_unref(browser);
}

const char *
reins_tab_id(const ReinsTab *tab)
{
	return tab->id;
}

char *
reins_tab_url(ReinsTab *tab)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(tab->browser->cdp);
	return g_strdup(tab->url);
}

guint
reins_tab_add_ref(ReinsTab *tab, const char *key)
{
	return reins_refs_add(tab->refs, key);
}

static gint64
closing_due(gconstpointer tab)
{
	return ((const ReinsTab *)tab)->closed ? 0 : REINS_NEVER;
}

gboolean
reins_tab_close(ReinsTab *tab, GCancellable *cancellable, GError **error)
{
	ReinsCdp *cdp = tab->browser->cdp;

	reins_cdp_post(cdp, NULL, "Target.closeTarget", "\"targetId\":\"%s\"", tab->target);
	/* With its last tab the browser ends too. */
	return reins_cdp_await(cdp, closing_due, tab, reins_deadline(REINS_ANSWER_SECONDS),
			       cancellable, NULL) ||
	       !g_cancellable_set_error_if_cancelled(cancellable, error);
}

void
reins_tab_answer_dialogs(ReinsTab *tab, gboolean accept, const char *text)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(tab->browser->cdp);
	tab->accepts_dialogs = accept;
	g_free(tab->prompt_text);
	tab->prompt_text = g_strdup(text);
}

void
reins_tab_tell(ReinsTab *tab, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (tab->news->len < MOST_NEWS)
		g_ptr_array_add(tab->news, g_strdup_vprintf(format, arguments));
	va_end(arguments);
}

char **
reins_tab_take_news(ReinsTab *tab)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(tab->browser->cdp);
	char **news = (char **)g_ptr_array_steal(tab->news, NULL);
	return news != NULL ? news : g_new0(char *, 1);
}

gboolean
reins_page_check(const ReinsPage *page, GError **error)
{
	if (!reins_cdp_check_open(REINS_PAGE_CDP(page), error))
		return FALSE;

	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	if (!page->tab->closed && !page->tab->crashed)
		return TRUE;
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "%s %s", page->tab->id,
		    page->tab->closed ? "has been closed"
				      : "has crashed; reload() or goto() brings it back");
	return FALSE;
}

cJSON *
reins_page_finish(const ReinsPage *page, ReinsCdpRequest *request, GError **error)
{
	g_autoptr(GError) failure = NULL;
	cJSON *result = reins_cdp_finish(request, reins_deadline(REINS_ANSWER_SECONDS),
					 page->cancellable, &failure);

	if (result == NULL && reins_page_check(page, error))
		g_propagate_error(error, g_steal_pointer(&failure));
	return result;
}

void
reins_page_note_change(const ReinsPage *page)
{
	reins_desktop_expect_change(page->computer);
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));
	page->tab->last_change = g_get_monotonic_time();
}

void
reins_page_bring_to_front(const ReinsPage *page)
{
	reins_cdp_post(REINS_PAGE_CDP(page), page->tab->session, "Page.bringToFront", NULL);
}

/* If no script is running, the next one is stopped; so one is sent to be that one. */
void
reins_page_stop_script(const ReinsPage *page, const char *session)
{
	reins_cdp_post(REINS_PAGE_CDP(page), session, "Runtime.terminateExecution", NULL);
	reins_cdp_post(REINS_PAGE_CDP(page), session, "Runtime.evaluate", "\"expression\":\"0\"");
}
