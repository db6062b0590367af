/* machine's calls on the screen, apps and windows, and those of their handles, through Pragma. */
#include "computer/pragma/windows.h"

#include "base/error.h"
#include "computer/pragma/elements.h"
#include "computer/pragma/looking.h"
#include "computer/pragma/pragma.h"
#include "computer/pragma/vocabulary.h"
#include "computer/vocabulary/snapshot.h"
#include "computer/vocabulary/windows.h"

cJSON *
reins_pragma_app_fields(const ReinsCall *call)
{
	return reins_fields_new("app", reins_json_string(call->self, "appId", ""));
}

static cJSON *
window_fields(const ReinsCall *call)
{
	cJSON *fields = reins_pragma_app_fields(call);
	const char *id = reins_json_string(call->self, "id", NULL);

	if (id != NULL)
		cJSON_AddStringToObject(fields, "window", id);
	return fields;
}

static cJSON *
describe_plainly(const cJSON *window)
{
	cJSON *fields = reins_fields_new("id", reins_json_string(window, "id", ""));

	cJSON_AddStringToObject(fields, "title", reins_json_string(window, "title", ""));
	cJSON_AddNumberToObject(fields, "pid", reins_json_number(window, "pid", 0));
	return fields;
}

static cJSON *
as_window(ReinsCall *call, const cJSON *window)
{
	return reins_call_new_handle(call, "Window", cJSON_Duplicate(window, TRUE),
				     (GDestroyNotify)cJSON_Delete, describe_plainly(window));
}

static cJSON *
as_app(ReinsCall *call, const cJSON *window)
{
	return reins_call_new_handle(
		call, "App", cJSON_Duplicate(window, TRUE), (GDestroyNotify)cJSON_Delete,
		reins_fields_new("name", reins_json_string(window, "appName", "")));
}

static cJSON *
describe(ReinsCall *call, const cJSON *window)
{
	const ReinsWindowForm form = reins_call_window_form(call);

	if (form == REINS_AS_FIELDS)
		return describe_plainly(window);
	return form == REINS_AS_APP ? as_app(call, window) : as_window(call, window);
}

static cJSON *
machine_list_windows(ReinsCall *call, GError **error)
{
	g_autoptr(cJSON) windows = reins_pragma_call(call, "windows", NULL, error);
	cJSON *found = cJSON_CreateArray();
	const cJSON *window;

	cJSON_ArrayForEach (window, windows) {
		if (reins_call_wants_window(call, reins_json_string(window, "title", ""),
					    reins_json_number(window, "pid", 0),
					    reins_json_is_true(window, "focused")))
			cJSON_AddItemToArray(found, describe(call, window));
	}
	return found;
}

static cJSON *
machine_list_apps(ReinsCall *call, GError **error)
{
	g_autoptr(cJSON) fields = cJSON_CreateObject();
	cJSON_AddTrueToObject(fields, "installed");
	g_autoptr(cJSON) installed = reins_pragma_call(call, "apps", fields, error);
	cJSON *apps = cJSON_CreateArray();
	const cJSON *each;

	cJSON_ArrayForEach (each, installed) {
		cJSON *app = reins_fields_new("name", reins_json_string(each, "name", ""));
		cJSON_AddStringToObject(app, "target", reins_json_string(each, "id", ""));
		cJSON_AddItemToArray(apps, app);
	}
	return apps;
}

static cJSON *
machine_open(ReinsCall *call, GError **error)
{
	if (call->arguments->child == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_INVALID, "app or url is required");
	else
		reins_pragma_act(call, "open", call->arguments, error);
	return NULL;
}

static cJSON *
machine_launch(ReinsCall *call, GError **error)
{
	const char *name = reins_call_string(call, "name", "");
	g_autoptr(cJSON) fields = reins_fields_new("app", name);
	g_autoptr(cJSON) opened = reins_pragma_call(call, "open", fields, error);
	const cJSON *window = reins_json_member(opened, "window");

	if (opened != NULL && window == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "%s shows no window", name);
	return window != NULL ? as_app(call, window) : NULL;
}

/* The picture is worth having without it, as when a protected app is in front. */
static cJSON *
inspect_if_possible(ReinsCall *call)
{
	g_auto(ReinsAim) aim = reins_pragma_aim(call->computer);
	g_autoptr(cJSON) fields = reins_fields_new("app", aim.app);
	g_autoptr(GError) error = NULL;
	cJSON *snapshot = reins_pragma_inspect(call, fields, &error);
	if (snapshot != NULL)
		return snapshot;

	g_autoptr(ReinsTree) tree = reins_tree_new();
	g_autofree char *why = g_strdup_printf("(not inspected: %s)", error->message);
	reins_tree_add(tree, &(ReinsElement){ .role = "text", .name = why });
	return reins_snapshot_new(call, tree);
}

static cJSON *
take_base64(ReinsCall *call, const cJSON *fields, GError **error)
{
	g_autoptr(cJSON) shot = reins_pragma_screenshot(call, fields, error);
	return cJSON_DetachItemFromObject(shot, "base64");
}

static cJSON *
machine_page_content(ReinsCall *call, GError **error)
{
	g_autoptr(cJSON) fields = reins_pragma_whole_screen(call, error);
	cJSON *base64 = fields != NULL ? take_base64(call, fields, error) : NULL;
	if (base64 == NULL)
		return NULL;

	cJSON *content = cJSON_CreateObject();
	cJSON_AddItemToObject(content, "text", inspect_if_possible(call));
	cJSON_AddItemToObject(content, "imageBase64", base64);
	return content;
}

static cJSON *
app_screenshot(ReinsCall *call, GError **error)
{
	g_autoptr(cJSON) fields = window_fields(call);
	return take_base64(call, fields, error);
}

static cJSON *
app_snapshot(ReinsCall *call, GError **error)
{
	g_autoptr(cJSON) fields = window_fields(call);
	g_autoptr(cJSON) shot = reins_pragma_screenshot(call, fields, error);
	g_autoptr(cJSON) snapshot =
		shot != NULL ? reins_pragma_call(call, "inspect", fields, error) : NULL;
	if (snapshot == NULL)
		return NULL;

	g_autoptr(ReinsTree) tree = reins_tree_of_inspection(snapshot);
	return reins_snapshot_result(
		call, tree, reins_json_string(reins_json_member(snapshot, "window"), "title", ""));
}

/* The handle's window as it is now, for the caller to free. */
static cJSON *
find_again(ReinsCall *call, GError **error)
{
	g_autoptr(cJSON) fields = reins_pragma_app_fields(call);
	g_autoptr(cJSON) windows = reins_pragma_call(call, "windows", fields, error);
	cJSON *window;

	cJSON_ArrayForEach (window, windows) {
		if (cJSON_Compare(reins_json_member(window, "id"),
				  reins_json_member(call->self, "id"), TRUE))
			return cJSON_DetachItemViaPointer(windows, window);
	}
	if (windows != NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED, "the window has gone");
	return NULL;
}

static cJSON *
app_title(ReinsCall *call, GError **error)
{
	g_autoptr(cJSON) window = find_again(call, error);
	return cJSON_CreateString(reins_json_string(window, "title", ""));
}

static cJSON *
window_bounding_box(ReinsCall *call, GError **error)
{
	g_autoptr(cJSON) window = find_again(call, error);
	const cJSON *frame = reins_json_member(window, "frame");
	const double left = reins_json_number(frame, "x", 0);
	const double top = reins_json_number(frame, "y", 0);
	cJSON *edges = cJSON_CreateObject();

	cJSON_AddNumberToObject(edges, "left", left);
	cJSON_AddNumberToObject(edges, "top", top);
	cJSON_AddNumberToObject(edges, "right", left + reins_json_number(frame, "w", 0));
	cJSON_AddNumberToObject(edges, "bottom", top + reins_json_number(frame, "h", 0));
	return edges;
}

static cJSON *
window_focus(ReinsCall *call, GError **error)
{
	g_autoptr(cJSON) fields = window_fields(call);

	reins_pragma_act(call, "focus", fields, error);
	return NULL;
}

const ReinsCallBinding reins_pragma_window_bindings[] = {
	{ "machine.pageContent", machine_page_content },
	{ "machine.open", machine_open },
	{ "machine.launch", machine_launch },
	{ "machine.listApps", machine_list_apps },
	{ "machine.getAppWindow", machine_list_windows },
	{ "machine.listAppWindows", machine_list_windows },
	{ "machine.getWindow", machine_list_windows },
	{ "machine.listWindows", machine_list_windows },
	{ "machine.focusedWindow", machine_list_windows },
	{ "App.screenshot", app_screenshot },
	{ "App.snapshot", app_snapshot },
	{ "App.title", app_title },
	{ "Window.boundingBox", window_bounding_box },
	{ "Window.focus", window_focus },
	{ 0 },
};
