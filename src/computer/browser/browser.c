#include "computer/browser/browser.h"

#include "base/error.h"
#include "computer/browser/internal.h"
#include "computer/browser/launch.h"
#include "computer/desktop/desktop.h"
#include "computer/desktop/program.h"
#include "computer/waiting.h"

#define START_SECONDS 60
#define PARTING_SECONDS 1.5
#define LOOK_SECONDS 0.005

/* The lease's part: whichever browser is the current one. */
typedef struct {
	GMutex lock;
	ReinsBrowser *browser;
} Keeper;

ReinsBrowser *
reins_browser_ref(ReinsBrowser *browser)
{
	return g_atomic_rc_box_acquire(browser);
}

static void
browser_clear(gpointer data)
{
	ReinsBrowser *browser = data;
	reins_cdp_free(browser->cdp);
	g_hash_table_unref(browser->sessions);
	g_ptr_array_unref(browser->tabs);
	g_object_unref(browser->process);
	g_mutex_clear(&browser->input);
}

void
reins_browser_unref(ReinsBrowser *browser)
{
	g_atomic_rc_box_release_full(browser, browser_clear);
}

/* On a signal it would leave its files behind, so it is first asked to go. */
static void
end(ReinsBrowser *browser)
{
	const gint64 deadline = reins_deadline(PARTING_SECONDS);

	reins_cdp_post(browser->cdp, NULL, "Browser.close", NULL);
	while (reins_program_is_running(browser->process) && g_get_monotonic_time() < deadline)
		reins_sleep(LOOK_SECONDS, NULL, NULL);
	reins_cdp_hang_up(browser->cdp);
	reins_program_end(g_object_ref(browser->process));
	reins_browser_unref(browser);
}

static gint64
first_tab_due(gconstpointer browser)
{
	return ((const ReinsBrowser *)browser)->tabs->len > 0 ? 0 : REINS_NEVER;
}

static ReinsBrowser *
start(ReinsComputer *computer, GCancellable *cancellable, GError **error)
{
	int channel;
	GSubprocess *process = reins_browser_launch(computer, &channel, cancellable, error);
	if (process == NULL)
		return NULL;

	ReinsBrowser *browser = g_atomic_rc_box_new0(ReinsBrowser);
	browser->process = process;
	browser->tabs = g_ptr_array_new_with_free_func(reins_tab_release);
	browser->sessions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_mutex_init(&browser->input);
	browser->cdp = reins_cdp_new(channel);
	reins_cdp_listen(browser->cdp, reins_browser_hear, browser);

	/* A new tab waits for us, so that not even its first dialog is missed. */
	reins_cdp_post(browser->cdp, NULL, "Target.setAutoAttach",
		       "\"autoAttach\":true,\"waitForDebuggerOnStart\":true,\"flatten\":true,"
		       "\"filter\":[{\"type\":\"page\"}]");
	if (reins_cdp_await(browser->cdp, first_tab_due, browser, reins_deadline(START_SECONDS),
			    cancellable, NULL))
		return browser;

	end(browser);
	if (!g_cancellable_set_error_if_cancelled(cancellable, error)) {
		g_autofree char *reason = reins_browser_last_words(computer);
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "the browser did not start: %s",
			    reason);
	}
	return NULL;
}

/* The desktop is made first, so that it outlasts the browser. */
static gpointer
keeper_new(ReinsComputer *computer, GCancellable *cancellable, GError **error)
{
	if (!reins_desktop_prepare(computer, cancellable, error))
		return NULL;

	Keeper *keeper = g_new0(Keeper, 1);
	g_mutex_init(&keeper->lock);
	return keeper;
}

static void
keeper_free(gpointer data)
{
	Keeper *keeper = data;
	g_clear_pointer(&keeper->browser, end);
	g_mutex_clear(&keeper->lock);
	g_free(keeper);
}

static const ReinsComputerPart part = { keeper_new, keeper_free };

/* A browser that is on its way out still has its end of the pipe, but has no tabs or no answer. */
static gboolean
is_alive(ReinsBrowser *browser)
{
	g_autoptr(cJSON) version =
		reins_cdp_finish(reins_cdp_send(browser->cdp, NULL, "Browser.getVersion", NULL),
				 reins_deadline(REINS_ANSWER_SECONDS), NULL, NULL);
	return version != NULL && reins_browser_count_tabs(browser) > 0;
}

ReinsBrowser *
reins_browser_get(ReinsComputer *computer, GCancellable *cancellable, GError **error)
{
	Keeper *keeper = reins_computer_part(computer, &part, cancellable, error);
	if (keeper == NULL)
		return NULL;

	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keeper->lock);
	if (keeper->browser != NULL && !is_alive(keeper->browser))
		g_clear_pointer(&keeper->browser, end);
	if (keeper->browser == NULL)
		keeper->browser = start(computer, cancellable, error);
	return keeper->browser != NULL ? reins_browser_ref(keeper->browser) : NULL;
}

ReinsBrowser *
reins_browser_peek(ReinsComputer *computer)
{
	Keeper *keeper = reins_computer_peek(computer, &part);
	if (keeper == NULL)
		return NULL;

	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keeper->lock);
	return keeper->browser != NULL ? reins_browser_ref(keeper->browser) : NULL;
}

void
reins_browser_close(ReinsComputer *computer)
{
	Keeper *keeper = reins_computer_peek(computer, &part);
	if (keeper == NULL)
		return;

	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&keeper->lock);
	g_clear_pointer(&keeper->browser, end);
}

ReinsTab *
reins_browser_find_tab(ReinsBrowser *browser, const char *id)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(browser->cdp);

	for (guint i = 0; i < browser->tabs->len; i++) {
		ReinsTab *tab = browser->tabs->pdata[i];
		if (g_str_equal(tab->id, id) || g_str_equal(tab->target, id))
			return reins_tab_ref(tab);
	}
	return NULL;
}

guint
reins_browser_count_tabs(ReinsBrowser *browser)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(browser->cdp);
	return browser->tabs->len;
}

static ReinsTab *
take_spare_tab(ReinsBrowser *browser)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(browser->cdp);
	ReinsTab *first = browser->tabs->len == 1 ? browser->tabs->pdata[0] : NULL;
	const gboolean is_spare =
		!browser->handed_a_tab && first != NULL && g_str_equal(first->url, "about:blank");

	browser->handed_a_tab = TRUE;
	return is_spare ? reins_tab_ref(first) : NULL;
}

static ReinsTab *
create_tab(ReinsBrowser *browser, GCancellable *cancellable, GError **error)
{
	/* The tab is attached before the answer comes. */
	g_autoptr(cJSON) created =
		reins_cdp_finish(reins_cdp_send(browser->cdp, NULL, "Target.createTarget",
						"\"url\":\"about:blank\""),
				 reins_deadline(REINS_ANSWER_SECONDS), cancellable, error);
	if (created == NULL)
		return NULL;
	ReinsTab *tab = reins_browser_find_tab(browser, reins_json_string(created, "targetId", ""));
	if (tab == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "the new tab closed at once");
	return tab;
}

ReinsTab *
reins_browser_new_tab(ReinsBrowser *browser, GCancellable *cancellable, GError **error)
{
	g_autoptr(ReinsTab) tab = take_spare_tab(browser);
	if (tab == NULL)
		tab = create_tab(browser, cancellable, error);
	if (tab == NULL)
		return NULL;

	/* A load that starts before the tab has begun to report is never heard of. */
	const ReinsPage page = { tab, .cancellable = cancellable };
	g_autoptr(cJSON) reporting =
		REINS_PAGE_ASK(&page, tab->session, error, "Page.enable", REINS_PAGE_EVENTS);
	return reporting != NULL ? g_steal_pointer(&tab) : NULL;
}

static const char *
title_of(const ReinsTab *tab, const cJSON *targets)
{
	const cJSON *target;

	cJSON_ArrayForEach (target, reins_json_member(targets, "targetInfos")) {
		if (g_str_equal(reins_json_string(target, "targetId", ""), tab->target))
			return reins_json_string(target, "title", "");
	}
	return "";
}

cJSON *
reins_browser_list_tabs(ReinsBrowser *browser, GCancellable *cancellable, GError **error)
{
	g_autoptr(cJSON) targets =
		reins_cdp_finish(reins_cdp_send(browser->cdp, NULL, "Target.getTargets", NULL),
				 reins_deadline(REINS_ANSWER_SECONDS), cancellable, error);
	if (targets == NULL)
		return NULL;

	g_autoptr(GMutexLocker) locker = reins_cdp_lock(browser->cdp);
	cJSON *list = cJSON_CreateArray();
	browser->handed_a_tab = TRUE;
	for (guint i = 0; i < browser->tabs->len; i++) {
		const ReinsTab *tab = browser->tabs->pdata[i];
		cJSON *entry = cJSON_CreateObject();
		cJSON_AddStringToObject(entry, "tabId", tab->id);
		cJSON_AddStringToObject(entry, "url", tab->url);
		cJSON_AddStringToObject(entry, "title", title_of(tab, targets));
		cJSON_AddItemToArray(list, entry);
	}
	return list;
}
