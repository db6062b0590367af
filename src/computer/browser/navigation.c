#include <string.h>

#include "base/error.h"
#include "computer/browser/document.h"
#include "computer/waiting.h"

#define SECONDS(count) ((gint64)((count)*G_USEC_PER_SEC))
#define REQUEST_SECONDS 1    /* for a load that the page asked for to start */
#define STRAGGLERS_SECONDS 3 /* for pictures and frames, once the document itself is there */
#define STUCK_SECONDS 2
#define LOAD_SECONDS 30

typedef struct {
	const ReinsTab *tab;
	gint64 since;
	gint64 patience;
	guint arrivals; /* what the tab had before it was sent somewhere */
} Wait;

static gint64
load_due(const ReinsLoad *load, gint64 patience)
{
	const gint64 request =
		load->requested != 0 ? load->requested + SECONDS(REQUEST_SECONDS) : 0;
	const gint64 rest = load->parsed != 0    ? load->parsed + SECONDS(STRAGGLERS_SECONDS)
			    : load->started != 0 ? load->started + patience
						 : 0;
	return MAX(request, rest);
}

static gint64
settling_due(gconstpointer data)
{
	const Wait *wait = data;
	GHashTableIter loads;
	gpointer frame, value;
	gint64 due = 0;

	g_hash_table_iter_init(&loads, wait->tab->loads);
	while (g_hash_table_iter_next(&loads, &frame, &value)) {
		const ReinsLoad *load = value;
		if (g_str_equal(frame, wait->tab->target))
			due = MAX(due, load_due(load, wait->patience));
		else if (MAX(load->requested, load->started) >= wait->since)
			due = MAX(due, MIN(load_due(load, wait->patience),
					   wait->since + SECONDS(STRAGGLERS_SECONDS)));
	}
	return due;
}

gboolean
reins_page_settle(const ReinsPage *page, gint64 since, GError **error)
{
	const Wait wait = { page->tab, since, .patience = SECONDS(LOAD_SECONDS) };
	g_autoptr(GError) failure = NULL;

	reins_page_await_file_dialog(page, since);
	if (reins_cdp_await(REINS_PAGE_CDP(page), settling_due, &wait, reins_deadline(LOAD_SECONDS),
			    page->cancellable, &failure) ||
	    g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
		return TRUE;
	g_propagate_error(error, g_steal_pointer(&failure));
	return FALSE;
}

static gint64
arrival_due(gconstpointer data)
{
	const Wait *wait = data;
	if (wait->tab->closed)
		return 0;
	return wait->tab->arrivals != wait->arrivals ? settling_due(wait) : REINS_NEVER;
}

static gboolean
check_loaded(const ReinsPage *page, const char *address, const char *problem, GError **error)
{
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(REINS_PAGE_CDP(page));

	if (problem == NULL && !page->tab->unreachable)
		return TRUE;
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "cannot load %s: %s",
		    address != NULL ? address : page->tab->url,
		    problem != NULL ? problem : "the browser shows its error page");
	return FALSE;
}

gboolean
reins_page_is_stuck(const ReinsPage *page, gint64 deadline)
{
	g_autoptr(GError) failure = NULL;
	ReinsCdpRequest *probe = reins_cdp_send(REINS_PAGE_CDP(page), page->tab->session,
						"Runtime.evaluate", "\"expression\":\"0\"");

	cJSON_Delete(reins_cdp_finish(probe, deadline, page->cancellable, &failure));
	return g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
}

/* The browser sends input and commands by different roads, and a frame comes after both. */
gboolean
reins_page_catch_up(const ReinsPage *page, gboolean loaded, GError **error)
{
	g_autoptr(ReinsDocument) top = reins_document_top(page, NULL);

	if (top != NULL)
		cJSON_Delete(reins_document_call(page, top, NULL, "drawn()"));
	reins_page_note_change(page);
	return !loaded || reins_page_settle(page, REINS_NEVER, error);
}

/* Sends the tab somewhere with @method. @address names the place in errors, if it is known. */
static gboolean
navigate(const ReinsPage *page, const char *method, const char *parameters, const char *address,
	 double seconds, GError **error)
{
	ReinsCdp *cdp = REINS_PAGE_CDP(page);
	const gint64 deadline = reins_deadline(seconds);
	Wait wait = { page->tab, .since = REINS_NEVER, .patience = deadline };
	g_autoptr(GError) failure = NULL;

	/* A page that is stuck in a script would never make way for the next. */
	if (reins_page_check(page, NULL) &&
	    reins_page_is_stuck(page, MIN(deadline, reins_deadline(STUCK_SECONDS))))
		reins_page_stop_script(page, page->tab->session);
	g_autoptr(GMutexLocker) locker = reins_cdp_lock(cdp);
	wait.arrivals = page->tab->arrivals;
	page->tab->crashed = FALSE;
	g_clear_pointer(&locker, g_mutex_locker_free);

	reins_page_bring_to_front(page);
	g_autoptr(cJSON) answer =
		reins_cdp_finish(reins_cdp_send(cdp, page->tab->session, method, "%s", parameters),
				 deadline, page->cancellable, &failure);
	const char *problem = reins_json_string(answer, "errorText", NULL);
	if (reins_json_is_true(answer, "isDownload"))
		return TRUE;
	if (answer != NULL && g_strcmp0(problem, "net::ERR_ABORTED") != 0)
		reins_cdp_await(cdp, arrival_due, &wait, deadline, page->cancellable, &failure);
	if (failure != NULL)
		reins_cdp_post(cdp, page->tab->session, "Page.stopLoading", NULL);

	reins_page_note_change(page);

	g_autofree char *late = g_strdup_printf("it took more than %.0f ms", seconds * 1000);
	if (failure != NULL)
		problem = g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)
				  ? late
				  : failure->message;
	return reins_page_check(page, error) && check_loaded(page, address, problem, error);
}

/* As an address bar would take it: "example.org", "localhost:8000" or "/tmp/page.html". */
static char *
complete_address(const char *address)
{
	if (*address == '/')
		return g_filename_to_uri(address, NULL, NULL);
	if (g_regex_match_simple("^(localhost|[0-9.]+|\\[[0-9a-f:]+\\])(:[0-9]+)?([/?#]|$)",
				 address, G_REGEX_CASELESS, 0))
		return g_strconcat("http://", address, NULL);
	if (g_regex_match_simple("^[^\\s/:]+\\.[^\\s/:]+(:[0-9]+)?([/?#]|$)", address, 0, 0))
		return g_strconcat("https://", address, NULL);
	return g_strdup(address);
}

/* The parameters that lead to @address, and in *@url the whole of that. */
static char *
plan_journey(const ReinsPage *page, const char *address, char **url, GError **error)
{
	g_autofree char *valid = g_utf8_make_valid(address, -1);

	*url = complete_address(g_strstrip(valid));
	if (g_strcmp0(g_uri_peek_scheme(*url), "javascript") == 0) {
		check_loaded(page, *url, "use evaluate({ fn }) to run JavaScript", error);
		return NULL;
	}
	g_autofree char *quoted = reins_json_quote(*url);
	return g_strconcat("\"url\":", quoted, NULL);
}

gboolean
reins_page_go_to(const ReinsPage *page, const char *address, double seconds, GError **error)
{
	g_autofree char *url = NULL;
	g_autofree char *parameters = plan_journey(page, address, &url, error);

	return parameters != NULL &&
	       navigate(page, "Page.navigate", parameters, url, seconds, error);
}

gboolean
reins_page_set_out(const ReinsPage *page, const char *address, GError **error)
{
	g_autofree char *url = NULL;
	g_autofree char *parameters = plan_journey(page, address, &url, error);
	if (parameters == NULL)
		return FALSE;

	reins_page_bring_to_front(page);
	reins_cdp_post(REINS_PAGE_CDP(page), page->tab->session, "Page.navigate", "%s", parameters);
	return TRUE;
}

gboolean
reins_page_travel(const ReinsPage *page, int steps, GError **error)
{
	g_autoptr(cJSON) history =
		REINS_PAGE_ASK(page, page->tab->session, error, "Page.getNavigationHistory", NULL);
	if (history == NULL)
		return FALSE;

	const cJSON *entry =
		cJSON_GetArrayItem(reins_json_member(history, "entries"),
				   (int)reins_json_number(history, "currentIndex", 0) + steps);
	g_autofree char *parameters =
		g_strdup_printf("\"entryId\":%d", (int)reins_json_number(entry, "id", 0));
	return entry == NULL || navigate(page, "Page.navigateToHistoryEntry", parameters,
					 reins_json_string(entry, "url", ""), LOAD_SECONDS, error);
}

gboolean
reins_page_reload(const ReinsPage *page, GError **error)
{
	return navigate(page, "Page.reload", "", NULL, LOAD_SECONDS, error);
}
