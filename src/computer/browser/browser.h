/* The computer's browser and its tabs. Any thread may call these. */
#pragma once

#include "base/json.h"
#include "computer/computer.h"

typedef struct ReinsBrowser ReinsBrowser;
typedef struct ReinsTab ReinsTab;

/* A reference to the running browser, which is started if there is none. */
ReinsBrowser *reins_browser_get(ReinsComputer *computer, GCancellable *cancellable, GError **error);
/* The same if it has been started, and otherwise NULL. */
ReinsBrowser *reins_browser_peek(ReinsComputer *computer);
void reins_browser_unref(ReinsBrowser *browser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsBrowser, reins_browser_unref)
/* Ends the browser, if it is running. */
void reins_browser_close(ReinsComputer *computer);

/* A reference to a blank tab, in front. */
ReinsTab *reins_browser_new_tab(ReinsBrowser *browser, GCancellable *cancellable, GError **error);
/* A reference to the open tab with @id, or NULL. */
ReinsTab *reins_browser_find_tab(ReinsBrowser *browser, const char *id);
guint reins_browser_count_tabs(ReinsBrowser *browser);
/* [{ tabId, url, title }], the oldest first. */
cJSON *reins_browser_list_tabs(ReinsBrowser *browser, GCancellable *cancellable, GError **error);

/* A reference keeps neither the tab open nor its browser running. */
ReinsTab *reins_tab_ref(ReinsTab *tab);
void reins_tab_unref(ReinsTab *tab);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ReinsTab, reins_tab_unref)

/* Such as "tab_1". No two tabs ever share one. */
const char *reins_tab_id(const ReinsTab *tab);
/* The caller frees it. */
char *reins_tab_url(ReinsTab *tab);
/* As reins_refs_add(), among the refs of @tab. */
guint reins_tab_add_ref(ReinsTab *tab, const char *key);
gboolean reins_tab_close(ReinsTab *tab, GCancellable *cancellable, GError **error);

/* How confirm() and prompt() are answered from now on. A NULL @text is the prompt's default. */
void reins_tab_answer_dialogs(ReinsTab *tab, gboolean accept, const char *text);
/* What the user has yet to be told, such as that a dialog was answered. The caller frees it. */
char **reins_tab_take_news(ReinsTab *tab);
