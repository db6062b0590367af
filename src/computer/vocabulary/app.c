/* The calls of an App. */
#include "computer/vocabulary/app.h"

#include "base/error.h"
#include "computer/desktop/capture.h"
#include "computer/native/actions.h"
#include "computer/native/selector.h"
#include "computer/tree/match.h"
#include "computer/vocabulary/finding.h"
#include "computer/vocabulary/snapshot.h"
#include "computer/vocabulary/vocabulary.h"

#define APP(call) REINS_APP(call, (call)->self)

static const char *
string(const ReinsCall *call, const char *name)
{
	return reins_call_string(call, name, NULL);
}

static const char *
attach_picture(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsWindow) window =
		reins_app_raise(APP(call), error) ? reins_app_window(APP(call), error) : NULL;
	g_autoptr(ReinsDesktop) desktop =
		window != NULL ? reins_desktop_hold(call->computer, call->cancellable, error)
			       : NULL;
	g_autoptr(GBytes) image =
		desktop != NULL ? reins_capture(desktop, &window->bounds, REINS_CAPTURE_JPEG, error)
				: NULL;

	return image != NULL ? reins_call_attach_screenshot(
				       call, image, reins_capture_mime_type(REINS_CAPTURE_JPEG))
			     : NULL;
}

static cJSON *
app_screenshot(ReinsCall *call, GError **error)
{
	const char *base64 = attach_picture(call, error);
	return base64 != NULL ? cJSON_CreateStringReference(base64) : NULL;
}

/* The picture comes first, because it waits for the window to be still. */
static cJSON *
app_snapshot(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsTree) tree =
		attach_picture(call, error) != NULL ? reins_app_read(APP(call), error) : NULL;
	g_autoptr(ReinsWindow) window = tree != NULL ? reins_app_window(APP(call), error) : NULL;
	if (window == NULL)
		return NULL;

	reins_app_renew_refs(APP(call), tree);
	return reins_snapshot_result(call, tree, window->title);
}

static cJSON *
app_click(ReinsCall *call, GError **error)
{
	reins_app_point(APP(call), string(call, "ref"),
			REINS_CLICKS(reins_call_flag(call, "doubleClick") ? 2 : 1), error);
	return NULL;
}

static cJSON *
app_type(ReinsCall *call, GError **error)
{
	if (reins_app_type(APP(call), string(call, "ref"), string(call, "text"),
			   reins_call_flag(call, "clear"), error) &&
	    reins_call_flag(call, "submit"))
		reins_app_press(APP(call), "Enter", error);
	return NULL;
}

static cJSON *
app_press(ReinsCall *call, GError **error)
{
	reins_app_press(APP(call), string(call, "key"), error);
	return NULL;
}

static cJSON *
app_scroll(ReinsCall *call, GError **error)
{
	reins_app_reveal(APP(call), string(call, "ref"), error);
	return NULL;
}

static cJSON *
app_check(ReinsCall *call, GError **error)
{
	reins_app_check(APP(call), string(call, "ref"), error);
	return NULL;
}

static cJSON *
app_select(ReinsCall *call, GError **error)
{
	reins_app_select(APP(call), string(call, "ref"), error);
	return NULL;
}

static cJSON *
app_focus(ReinsCall *call, GError **error)
{
	reins_app_focus(APP(call), string(call, "ref"), error);
	return NULL;
}

static cJSON *
app_drag(ReinsCall *call, GError **error)
{
	reins_app_drag(APP(call), string(call, "from"), string(call, "to"), error);
	return NULL;
}

static ReinsTree *
read_app(ReinsCall *call, const char *selector, GError **error)
{
	ReinsTree *tree = reins_app_read(APP(call), error);

	if (tree != NULL && selector != NULL)
		reins_selector_mark(tree, selector);
	return tree;
}

static cJSON *
describe_match(ReinsCall *call, const ReinsTree *tree, const ReinsElement *element, GError **error)
{
	if (element->key == NULL) {
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "that is no element");
		return NULL;
	}
	g_autofree char *selector = reins_selector_make(tree, element);
	return reins_match_describe(tree, element,
				    reins_refs_add(reins_app_refs(APP(call)), element->key),
				    selector, element->bounds);
}

static const ReinsSearchable searchable = { read_app, describe_match };

static cJSON *
app_find(ReinsCall *call, GError **error)
{
	return reins_find(call, &searchable, error);
}

static cJSON *
app_wait_for(ReinsCall *call, GError **error)
{
	return reins_wait_for(call, &searchable, error);
}

static cJSON *
app_selector(ReinsCall *call, GError **error)
{
	g_autofree char *key =
		reins_refs_resolve(reins_app_refs(APP(call)), string(call, "ref"), error);
	g_autoptr(ReinsTree) tree = key != NULL ? reins_app_read(APP(call), error) : NULL;
	if (tree == NULL)
		return NULL;

	for (const ReinsElement *at = reins_tree_begin(tree); at < reins_tree_end(tree); at++) {
		if (g_strcmp0(at->key, key) == 0) {
			g_autofree char *selector = reins_selector_make(tree, at);
			return cJSON_CreateString(selector);
		}
	}
	g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
		    "the element %s is gone or has changed: take a new snapshot",
		    string(call, "ref"));
	return NULL;
}

static cJSON *
app_title(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsWindow) window = reins_app_window(APP(call), error);
	return window != NULL ? cJSON_CreateString(window->title) : NULL;
}

static cJSON *
app_window_id(ReinsCall *call, GError **error G_GNUC_UNUSED)
{
	return cJSON_CreateNumber(GPOINTER_TO_UINT(call->self));
}

const ReinsCallBinding reins_app_bindings[] = {
	{ "App.snapshot", app_snapshot },  { "App.screenshot", app_screenshot },
	{ "App.click", app_click },        { "App.type", app_type },
	{ "App.press", app_press },        { "App.scroll", app_scroll },
	{ "App.check", app_check },        { "App.select", app_select },
	{ "App.focus", app_focus },        { "App.drag", app_drag },
	{ "App.find", app_find },          { "App.waitFor", app_wait_for },
	{ "App.selector", app_selector },  { "App.title", app_title },
	{ "App.windowId", app_window_id }, { 0 },
};
