/* machine's calls on the screen as a whole. */
#include "base/error.h"
#include "computer/browser/front.h"
#include "computer/desktop/capture.h"
#include "computer/native/app.h"
#include "computer/vocabulary/browser.h"
#include "computer/vocabulary/snapshot.h"
#include "computer/vocabulary/vocabulary.h"

#define PAGE_SECONDS 0.5 /* for a busy page, before the screen is described without it */
#define FOCUS_SECONDS 30

static GBytes *
capture_screen(ReinsCall *call, GPtrArray **windows, GError **error)
{
	g_autoptr(ReinsDesktop) desktop =
		reins_desktop_hold(call->computer, call->cancellable, error);
	g_autoptr(GBytes) image =
		desktop != NULL ? reins_capture(desktop, NULL, REINS_CAPTURE_JPEG, error) : NULL;

	*windows = image != NULL ? reins_windows_list(desktop, error) : NULL;
	return *windows != NULL ? g_steal_pointer(&image) : NULL;
}

/* Its refs are those that the window's App or Page would give, and work there. */
static void
add_window(ReinsCall *call, ReinsTree *tree, const ReinsWindow *window, const GPtrArray *windows)
{
	const ReinsApp app = { window->id, call->computer, call->cancellable };
	g_autoptr(ReinsTree) branch = reins_app_glance(&app, window, windows);

	reins_app_add_refs(&app, branch);
	reins_tree_graft(tree, branch, 0);

	g_autoptr(ReinsTab) tab =
		reins_front_tab(call->computer, window, PAGE_SECONDS, call->cancellable);
	g_autoptr(ReinsTree) page =
		tab != NULL ? reins_page_glance(
				      &(ReinsPage){ tab, call->computer, call->cancellable }, NULL)
			    : NULL;
	if (page != NULL)
		reins_tree_graft(tree, page, 1);
}

static cJSON *
machine_page_content(ReinsCall *call, GError **error)
{
	g_autoptr(GPtrArray) windows = NULL;
	g_autoptr(GBytes) image = capture_screen(call, &windows, error);
	if (image == NULL)
		return NULL;

	g_autoptr(ReinsTree) tree = reins_tree_new();
	for (guint i = 0; i < windows->len; i++)
		add_window(call, tree, windows->pdata[i], windows);

	const char *base64 = reins_call_attach_screenshot(
		call, image, reins_capture_mime_type(REINS_CAPTURE_JPEG));
	cJSON *content = cJSON_CreateObject();
	cJSON_AddItemToObject(content, "text", reins_snapshot_new(call, tree));
	cJSON_AddItemToObject(content, "imageBase64", cJSON_CreateStringReference(base64));
	return content;
}

static cJSON *
describe_element_with(const ReinsTree *tree, ReinsStates states)
{
	for (guint i = reins_tree_size(tree); i > 0; i--) {
		const ReinsElement *element = reins_tree_begin(tree) + i - 1;
		if ((element->states & states) != states || !reins_element_is_control(element))
			continue;

		cJSON *described = cJSON_CreateObject();
		cJSON_AddStringToObject(described, "role", element->role);
		cJSON_AddStringToObject(described, "name", element->name);
		cJSON_AddBoolToObject(described, "password",
				      (element->states & REINS_STATE_PASSWORD) != 0);
		return described;
	}
	return cJSON_CreateNull();
}

/* A page's active element does not match :focus while the browser's own bar has the keyboard. */
static cJSON *
describe_focus_in_page(const ReinsPage *page, GError **error)
{
	g_autoptr(ReinsTree) tree = reins_page_catch_up(page, FALSE, error)
					    ? reins_page_search(page, ":focus", error)
					    : NULL;

	return tree != NULL ? describe_element_with(tree, REINS_STATE_MATCHED) : NULL;
}

/* It gives out no refs and takes no snapshot, so that an unseen block may call it. */
static cJSON *
machine_focused_element(ReinsCall *call, GError **error)
{
	g_autoptr(GPtrArray) windows = reins_windows_now(call->computer, call->cancellable, error);
	if (windows == NULL)
		return NULL;

	for (guint i = 0; i < windows->len; i++) {
		const ReinsWindow *window = windows->pdata[i];
		if (!window->focused)
			continue;

		g_autoptr(ReinsTab) tab =
			reins_front_tab(call->computer, window, FOCUS_SECONDS, call->cancellable);
		if (tab != NULL)
			return describe_focus_in_page(
				&(ReinsPage){ tab, call->computer, call->cancellable }, error);

		const ReinsApp app = { window->id, call->computer, call->cancellable };
		g_autoptr(ReinsTree) tree = reins_app_glance(&app, window, windows);
		return describe_element_with(tree, REINS_STATE_FOCUSED);
	}
	return cJSON_CreateNull();
}

static cJSON *
machine_open(ReinsCall *call, GError **error)
{
	const char *app = reins_call_string(call, "app", NULL);
	const char *url = reins_call_string(call, "url", NULL);

	if (url != NULL) {
		g_autoptr(ReinsTab) tab = reins_open_url(call, url, TRUE, error);
		return NULL;
	}
	if (app == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "app or url is required");
		return NULL;
	}
	g_autoptr(ReinsWindow) window = reins_open_app(call, app, error);
	return NULL;
}

const ReinsCallBinding reins_screen_bindings[] = {
	{ "machine.pageContent", machine_page_content },
	{ "machine.focusedElement", machine_focused_element },
	{ "machine.open", machine_open },
	{ 0 },
};
