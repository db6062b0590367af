/* Keeps the tabs' state in step with what the browser reports. */
#include "computer/browser/internal.h"

typedef void (*Handler)(ReinsTab *tab, const cJSON *event);

static const char *
frame_of(const cJSON *event)
{
	return reins_json_string(event, "frameId", "");
}

static ReinsLoad *
load_of(ReinsTab *tab, const char *frame)
{
	if (!g_hash_table_contains(tab->loads, frame))
		g_hash_table_insert(tab->loads, g_strdup(frame), g_new0(ReinsLoad, 1));
	return g_hash_table_lookup(tab->loads, frame);
}

static void
on_load_requested(ReinsTab *tab, const cJSON *event)
{
	const char *disposition = reins_json_string(event, "disposition", "");

	if (g_str_equal(disposition, "currentTab"))
		load_of(tab, frame_of(event))->requested = g_get_monotonic_time();
	else if (g_str_has_prefix(disposition, "new"))
		tab->popups_due = tab->browser->tabs_opened + 1;
}

static void
start_load(ReinsTab *tab, const char *frame)
{
	*load_of(tab, frame) = (ReinsLoad){ .started = g_get_monotonic_time() };
}

static void
on_load_started(ReinsTab *tab, const cJSON *event)
{
	start_load(tab, frame_of(event));
}

static void
on_parsed(ReinsTab *tab, const cJSON *event G_GNUC_UNUSED)
{
	ReinsLoad *load = g_hash_table_lookup(tab->loads, tab->target);
	if (load != NULL)
		load->parsed = g_get_monotonic_time();
}

/* A page may ask for the next load before its own is over. */
static void
on_load_stopped(ReinsTab *tab, const cJSON *event)
{
	ReinsLoad *load = load_of(tab, frame_of(event));

	if (load->requested != 0)
		*load = (ReinsLoad){ .requested = load->requested };
	else
		g_hash_table_remove(tab->loads, frame_of(event));
	tab->last_change = g_get_monotonic_time();
}

static void
arrive(ReinsTab *tab, const char *url, const char *fragment)
{
	g_free(tab->url);
	tab->url = g_strconcat(url, fragment, NULL);
	tab->arrivals++;
	tab->last_change = g_get_monotonic_time();
}

static void
on_navigated(ReinsTab *tab, const cJSON *event)
{
	const cJSON *frame = reins_json_member(event, "frame");
	const char *id = reins_json_string(frame, "id", "");
	const char *unreachable = reins_json_string(frame, "unreachableUrl", NULL);

	start_load(tab, id);
	g_hash_table_remove(tab->documents, id);
	if (!g_str_equal(id, tab->target))
		return;

	g_hash_table_remove_all(tab->documents);
	tab->crashed = FALSE;
	tab->unreachable = unreachable != NULL;
	if (unreachable != NULL)
		arrive(tab, unreachable, "");
	else
		arrive(tab, reins_json_string(frame, "url", ""),
		       reins_json_string(frame, "urlFragment", ""));
}

static void
on_moved_within(ReinsTab *tab, const cJSON *event)
{
	load_of(tab, frame_of(event))->requested = 0;
	if (g_str_equal(frame_of(event), tab->target))
		arrive(tab, reins_json_string(event, "url", ""), "");
}

static void
on_frame_detached(ReinsTab *tab, const cJSON *event)
{
	g_hash_table_remove(tab->loads, frame_of(event));
	g_hash_table_remove(tab->documents, frame_of(event));
}

static void
on_window_open(ReinsTab *tab, const cJSON *event G_GNUC_UNUSED)
{
	tab->popups_due = tab->browser->tabs_opened + 1;
}

static void
on_download(ReinsTab *tab, const cJSON *event)
{
	g_autofree char *name = reins_json_quote(reins_json_string(event, "suggestedFilename", ""));
	g_hash_table_remove(tab->loads, frame_of(event));
	reins_tab_tell(tab, "[download] %s", name);
}

static void
on_dialog(ReinsTab *tab, const cJSON *event)
{
	const char *type = reins_json_string(event, "type", "");
	const gboolean is_question = g_str_equal(type, "confirm") || g_str_equal(type, "prompt");
	const gboolean accept = !is_question || tab->accepts_dialogs;
	g_autofree char *message = reins_json_quote(reins_json_string(event, "message", ""));
	g_autofree char *text = reins_json_quote(
		tab->prompt_text != NULL ? tab->prompt_text
					 : reins_json_string(event, "defaultPrompt", ""));

	reins_cdp_post(tab->browser->cdp, tab->session, "Page.handleJavaScriptDialog",
		       "\"accept\":%s,\"promptText\":%s", accept ? "true" : "false", text);
	reins_tab_tell(tab, "[dialog] %s %s was %s", type, message,
		       accept ? "accepted"
			      : "dismissed; to accept, first call answerDialogs({ accept: true })");
}

static void
on_file_wanted(ReinsTab *tab, const cJSON *event G_GNUC_UNUSED)
{
	tab->asked_for_file = g_get_monotonic_time();
}

static void
on_drag(ReinsTab *tab, const cJSON *event)
{
	g_free(tab->dragged);
	tab->dragged = reins_json_print(reins_json_member(event, "data"));
}

static gboolean
has_value(gpointer key G_GNUC_UNUSED, gpointer value, gpointer wanted)
{
	return value == wanted;
}

static void
on_attached(ReinsBrowser *browser, const cJSON *event)
{
	const cJSON *target = reins_json_member(event, "targetInfo");
	const char *session = reins_json_string(event, "sessionId", "");
	const gboolean is_tab = g_str_equal(reins_json_string(target, "type", ""), "page") &&
				reins_json_member(target, "subtype") == NULL;

	if (is_tab) {
		ReinsTab *tab =
			reins_tab_new(browser, reins_json_string(target, "targetId", ""), session);
		g_ptr_array_add(browser->tabs, tab);
		g_hash_table_insert(browser->sessions, g_strdup(session), tab);
		browser->tabs_opened++;
		if (reins_json_member(target, "openerId") != NULL)
			load_of(tab, tab->target)->requested = g_get_monotonic_time();
		reins_cdp_post(browser->cdp, session, "Page.enable", REINS_PAGE_EVENTS);
		/* The print dialog would stop the page, and the protocol cannot answer it. */
		reins_cdp_post(browser->cdp, session, "Page.addScriptToEvaluateOnNewDocument",
			       "\"source\":\"print = () => alert('print() does nothing here')\"");
	}
	reins_cdp_post(browser->cdp, session, "Runtime.runIfWaitingForDebugger", NULL);
}

static void
forget_frame(ReinsTab *tab, const char *session)
{
	GHashTableIter remotes;
	gpointer frame, remote;

	g_hash_table_iter_init(&remotes, tab->remotes);
	while (g_hash_table_iter_next(&remotes, &frame, &remote)) {
		if (!g_str_equal(remote, session))
			continue;
		g_hash_table_remove(tab->loads, frame);
		g_hash_table_remove(tab->documents, frame);
		g_hash_table_iter_remove(&remotes);
	}
	g_hash_table_remove(tab->browser->sessions, session);
}

static void
on_detached(ReinsBrowser *browser, const char *session)
{
	ReinsTab *tab = g_hash_table_lookup(browser->sessions, session);

	reins_cdp_abandon(browser->cdp, session, "the page has gone");
	if (tab == NULL)
		return;
	if (!g_str_equal(tab->session, session)) {
		forget_frame(tab, session);
		return;
	}
	tab->closed = TRUE;
	g_hash_table_remove_all(tab->loads);
	g_hash_table_foreach_remove(browser->sessions, has_value, tab);
	g_ptr_array_remove(browser->tabs, tab);
}

static void
on_crashed(ReinsTab *tab, const char *session)
{
	reins_cdp_abandon(tab->browser->cdp, session, "the page has crashed");
	if (!g_str_equal(tab->session, session)) {
		forget_frame(tab, session);
		return;
	}
	tab->crashed = TRUE;
	g_hash_table_remove_all(tab->loads);
	g_hash_table_remove_all(tab->documents);
}

static const struct {
	const char *event;
	Handler handle;
} handlers[] = {
	{ "Page.frameRequestedNavigation", on_load_requested },
	{ "Page.frameStartedNavigating", on_load_started },
	{ "Page.frameStartedLoading", on_load_started },
	{ "Page.frameNavigated", on_navigated },
	{ "Page.domContentEventFired", on_parsed },
	{ "Page.frameStoppedLoading", on_load_stopped },
	{ "Page.navigatedWithinDocument", on_moved_within },
	{ "Page.frameDetached", on_frame_detached },
	{ "Page.windowOpen", on_window_open },
	{ "Page.downloadWillBegin", on_download },
	{ "Page.javascriptDialogOpening", on_dialog },
	{ "Page.fileChooserOpened", on_file_wanted },
	{ "Input.dragIntercepted", on_drag },
};

void
reins_browser_hear(gpointer data, const char *session, const char *event, const cJSON *parameters)
{
	ReinsBrowser *browser = data;
	ReinsTab *tab = session != NULL ? g_hash_table_lookup(browser->sessions, session) : NULL;

	if (g_str_equal(event, "Target.attachedToTarget"))
		on_attached(browser, parameters);
	else if (g_str_equal(event, "Target.detachedFromTarget"))
		on_detached(browser, reins_json_string(parameters, "sessionId", ""));
	else if (tab != NULL && g_str_equal(event, "Inspector.targetCrashed"))
		on_crashed(tab, session);

	for (gsize i = 0; tab != NULL && i < G_N_ELEMENTS(handlers); i++) {
		if (g_str_equal(handlers[i].event, event))
			handlers[i].handle(tab, parameters);
	}
}
