/* machine.browser. */
#include "computer/vocabulary/browser.h"

#include "computer/browser/front.h"
#include "computer/desktop/apps.h"
#include "computer/vocabulary/vocabulary.h"

#define LOAD_SECONDS 30

void
reins_log_news(ReinsCall *call, ReinsTab *tab)
{
	g_auto(GStrv) news = reins_tab_take_news(tab);
	for (char **line = news; *line != NULL; line++)
		reins_call_log(call, *line);
}

static cJSON *
page_handle(ReinsCall *call, ReinsTab *tab)
{
	cJSON *fields = cJSON_CreateObject();
	cJSON_AddStringToObject(fields, "tabId", reins_tab_id(tab));
	return reins_call_new_handle(call, "Page", reins_tab_ref(tab),
				     (GDestroyNotify)reins_tab_unref, fields);
}

ReinsTab *
reins_open_url(ReinsCall *call, const char *url, gboolean loaded, GError **error)
{
	g_autoptr(ReinsBrowser) browser =
		reins_browser_get(call->computer, call->cancellable, error);
	g_autoptr(ReinsTab) tab =
		browser != NULL ? reins_browser_new_tab(browser, call->cancellable, error) : NULL;
	if (tab == NULL || g_str_equal(url, "about:blank"))
		return g_steal_pointer(&tab);

	const ReinsPage page = { tab, call->computer, call->cancellable };
	const gboolean went = loaded ? reins_page_go_to(&page, url, LOAD_SECONDS, error)
				     : reins_page_set_out(&page, url, error);
	reins_log_news(call, tab);
	if (went)
		return g_steal_pointer(&tab);
	if (reins_browser_count_tabs(browser) > 1)
		reins_tab_close(tab, call->cancellable, NULL);
	return NULL;
}

ReinsWindow *
reins_open_app(ReinsCall *call, const char *name, GError **error)
{
	if (!g_regex_match_simple(
		    "^((google[ -])?chrome|chromium([ -](web )?browser)?|(web )?browser|"
		    "safari)$",
		    name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
		return reins_app_open(call->computer, name, call->cancellable, error);

	g_autoptr(ReinsBrowser) browser =
		reins_browser_get(call->computer, call->cancellable, error);
	return browser != NULL
		       ? reins_front_raise(call->computer, browser, call->cancellable, error)
		       : NULL;
}

static cJSON *
browser_new_tab(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsTab) tab =
		reins_open_url(call, reins_call_string(call, "url", ""), TRUE, error);
	return tab != NULL ? page_handle(call, tab) : NULL;
}

static cJSON *
browser_list_tabs(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsBrowser) browser =
		reins_browser_get(call->computer, call->cancellable, error);
	return browser != NULL ? reins_browser_list_tabs(browser, call->cancellable, error) : NULL;
}

static cJSON *
browser_get_tab(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsBrowser) browser =
		reins_browser_get(call->computer, call->cancellable, error);
	if (browser == NULL)
		return NULL;

	g_autoptr(ReinsTab) tab =
		reins_browser_find_tab(browser, reins_call_string(call, "tabId", ""));
	return tab != NULL ? page_handle(call, tab) : cJSON_CreateNull();
}

static cJSON *
browser_close_tab(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsBrowser) browser =
		reins_browser_get(call->computer, call->cancellable, error);
	if (browser == NULL)
		return NULL;

	g_autoptr(ReinsTab) tab =
		reins_browser_find_tab(browser, reins_call_string(call, "tabId", ""));
	if (tab == NULL || reins_browser_count_tabs(browser) == 1)
		return cJSON_CreateFalse();
	return reins_tab_close(tab, call->cancellable, error) ? cJSON_CreateTrue() : NULL;
}

/* The browser ends with its pipe, so keeping that is how to leave it running. */
static cJSON *
browser_disconnect(ReinsCall *call G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
	return NULL;
}

static cJSON *
browser_close(ReinsCall *call, GError **error G_GNUC_UNUSED)
{
	reins_browser_close(call->computer);
	return NULL;
}

const ReinsCallBinding reins_browser_bindings[] = {
	{ "machine.browser.newtab", browser_new_tab },
	{ "machine.browser.listTabs", browser_list_tabs },
	{ "machine.browser.getTab", browser_get_tab },
	{ "machine.browser.closeTab", browser_close_tab },
	{ "machine.browser.disconnect", browser_disconnect },
	{ "machine.browser.close", browser_close },
	{ 0 },
};
