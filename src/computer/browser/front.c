#include "computer/browser/front.h"

#include "base/error.h"
#include "computer/browser/document.h"
#include "computer/desktop/program.h"
#include "computer/waiting.h"

#define WINDOW_SECONDS 30
#define LOOK_SECONDS 0.01

static cJSON *
ask_extent(const ReinsPage *page, GError **error)
{
	g_autoptr(ReinsDocument) document = reins_document_top(page, error);
	return document != NULL ? reins_document_call(page, document, error, "extent()") : NULL;
}

/* Each of several windows shows a tab, and a tab knows the place of its own. */
static gboolean
is_shown_in(const ReinsPage *page, const ReinsWindow *window, double seconds)
{
	g_autoptr(cJSON) extent =
		reins_page_is_stuck(page, reins_deadline(seconds)) ? NULL : ask_extent(page, NULL);
	const ReinsPoint centre = reins_rect_centre(window->bounds);
	const double across = reins_json_number(extent, "centreX", 0) - centre.x;

	return reins_json_is_true(extent, "shown") &&
	       (ABS(across) <= 2 || (window->focused && reins_json_is_true(extent, "inFront")));
}

/* A window is named after its tab, so those are asked first, and the others seldom at all. */
ReinsTab *
reins_front_tab(ReinsComputer *computer, const ReinsWindow *window, double seconds,
		GCancellable *cancellable)
{
	g_autoptr(ReinsBrowser) browser = reins_browser_peek(computer);
	if (browser == NULL || window->pid != reins_program_pid(browser->process) ||
	    window->owner != 0)
		return NULL;

	g_autoptr(cJSON) tabs = reins_browser_list_tabs(browser, cancellable, NULL);
	for (int named = TRUE; named >= FALSE; named--) {
		for (int i = cJSON_GetArraySize(tabs) - 1; i >= 0; i--) {
			const cJSON *listed = cJSON_GetArrayItem(tabs, i);
			if (g_str_has_prefix(window->title,
					     reins_json_string(listed, "title", "")) != named)
				continue;

			g_autoptr(ReinsTab) tab = reins_browser_find_tab(
				browser, reins_json_string(listed, "tabId", ""));
			if (tab != NULL && is_shown_in(&(ReinsPage){ tab, computer, cancellable },
						       window, seconds))
				return g_steal_pointer(&tab);
		}
	}
	return NULL;
}

/* Below the toolbar, a window has the same border all round. */
gboolean
reins_front_viewport(const ReinsPage *page, const ReinsWindow *window, ReinsTabViewport *viewport,
		     GError **error)
{
	g_autoptr(cJSON) extent = ask_extent(page, error);
	const ReinsRect outer = window->bounds;
	const int width = (int)reins_json_number(extent, "width", 0);
	const int height = (int)reins_json_number(extent, "height", 0);
	const int border = (outer.width - width) / 2;

	viewport->area = (ReinsRect){ outer.x + border, outer.y + outer.height - border - height,
				      width, height };
	viewport->zoom = reins_json_number(extent, "zoom", 1);
	return extent != NULL;
}

/* NULL without @error set if it has none yet. */
static ReinsWindow *
raise_topmost(ReinsDesktop *desktop, int pid, GError **error)
{
	g_autoptr(GPtrArray) windows = reins_windows_list(desktop, error);

	for (guint i = 0; windows != NULL && i < windows->len; i++) {
		const ReinsWindow *window = windows->pdata[i];
		if (window->pid == pid)
			return reins_window_focus(desktop, window->id, error)
				       ? reins_window_get(desktop, window->id, error)
				       : NULL;
	}
	return NULL;
}

ReinsWindow *
reins_front_raise(ReinsComputer *computer, const ReinsBrowser *browser, GCancellable *cancellable,
		  GError **error)
{
	const gint64 deadline = reins_deadline(WINDOW_SECONDS);
	g_autoptr(GError) failure = NULL;

	while (failure == NULL && g_get_monotonic_time() < deadline) {
		g_autoptr(ReinsDesktop) desktop =
			reins_desktop_hold(computer, cancellable, &failure);
		ReinsWindow *window =
			desktop != NULL
				? raise_topmost(desktop, reins_program_pid(browser->process),
						&failure)
				: NULL;
		if (window != NULL)
			return window;
		g_clear_pointer(&desktop, reins_desktop_let_go);
		reins_sleep(LOOK_SECONDS, cancellable, NULL);
	}
	g_set_error_literal(error, REINS_ERROR, REINS_ERROR_FAILED,
			    failure != NULL ? failure->message : "the browser shows no window");
	return NULL;
}
