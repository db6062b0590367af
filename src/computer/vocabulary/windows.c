/* machine's calls that find apps and windows, and the calls of a Window. */
#include "computer/vocabulary/windows.h"

#include <string.h>

#include "base/text.h"
#include "computer/desktop/apps.h"
#include "computer/vocabulary/app.h"
#include "computer/vocabulary/browser.h"
#include "computer/vocabulary/vocabulary.h"

static cJSON *
describe_plainly(const ReinsWindow *window)
{
	cJSON *fields = cJSON_CreateObject();

	cJSON_AddNumberToObject(fields, "id", window->id);
	cJSON_AddStringToObject(fields, "title", window->title);
	cJSON_AddNumberToObject(fields, "pid", window->pid);
	return fields;
}

static cJSON *
as_window(ReinsCall *call, const ReinsWindow *window)
{
	return reins_call_new_handle(call, "Window", GUINT_TO_POINTER(window->id), NULL,
				     describe_plainly(window));
}

static cJSON *
as_app(ReinsCall *call, const ReinsWindow *window)
{
	cJSON *fields = cJSON_CreateObject();

	cJSON_AddStringToObject(fields, "name", window->class_name);
	return reins_call_new_handle(call, "App", GUINT_TO_POINTER(window->id), NULL, fields);
}

ReinsWindowForm
reins_call_window_form(const ReinsCall *call)
{
	if (g_str_equal(call->name, "machine.listAppWindows"))
		return REINS_AS_FIELDS;
	return g_str_equal(call->name, "machine.getAppWindow") ? REINS_AS_APP : REINS_AS_WINDOW;
}

gboolean
reins_call_wants_window(const ReinsCall *call, const char *title, double pid, gboolean focused)
{
	const cJSON *wanted = reins_json_member(call->arguments, "title");

	if (g_str_equal(call->name, "machine.focusedWindow"))
		return focused;
	if (!cJSON_IsString(wanted))
		return wanted == NULL || wanted->valuedouble == pid;
	g_autofree char *whole = reins_text_fold(title);
	g_autofree char *part = reins_text_fold(wanted->valuestring);
	return strstr(whole, part) != NULL;
}

static cJSON *
describe(ReinsCall *call, const ReinsWindow *window)
{
	const ReinsWindowForm form = reins_call_window_form(call);

	if (form == REINS_AS_FIELDS)
		return describe_plainly(window);
	return form == REINS_AS_APP ? as_app(call, window) : as_window(call, window);
}

static cJSON *
machine_list_windows(ReinsCall *call, GError **error)
{
	g_autoptr(GPtrArray) windows = reins_windows_now(call->computer, call->cancellable, error);
	if (windows == NULL)
		return NULL;

	cJSON *found = cJSON_CreateArray();
	for (guint i = 0; i < windows->len; i++) {
		const ReinsWindow *window = windows->pdata[i];
		if (reins_call_wants_window(call, window->title, window->pid,
					    window->focused && !window->minimized))
			cJSON_AddItemToArray(found, describe(call, window));
	}
	return found;
}

static cJSON *
machine_launch(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsWindow) window =
		reins_open_app(call, reins_call_string(call, "name", ""), error);
	return window != NULL ? as_app(call, window) : NULL;
}

static cJSON *
machine_list_apps(ReinsCall *call G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
	g_autolist(GAppInfo) installed = reins_apps_installed();
	cJSON *apps = cJSON_CreateArray();

	for (const GList *each = installed; each != NULL; each = each->next) {
		cJSON *app = cJSON_CreateObject();
		cJSON_AddStringToObject(app, "name", g_app_info_get_name(each->data));
		cJSON_AddStringToObject(app, "target", g_app_info_get_executable(each->data));
		cJSON_AddItemToArray(apps, app);
	}
	return apps;
}

static cJSON *
manage(ReinsCall *call, gboolean (*action)(ReinsDesktop *, guint32, GError **), GError **error)
{
	g_autoptr(ReinsDesktop) desktop =
		reins_desktop_hold(call->computer, call->cancellable, error);

	if (desktop != NULL)
		action(desktop, GPOINTER_TO_UINT(call->self), error);
	return NULL;
}

static cJSON *
window_close(ReinsCall *call, GError **error)
{
	return manage(call, reins_window_close, error);
}

static cJSON *
window_focus(ReinsCall *call, GError **error)
{
	return manage(call, reins_window_focus, error);
}

static cJSON *
window_minimize(ReinsCall *call, GError **error)
{
	return manage(call, reins_window_minimize, error);
}

static cJSON *
window_maximize(ReinsCall *call, GError **error)
{
	return manage(call, reins_window_maximize, error);
}

static cJSON *
window_bounding_box(ReinsCall *call, GError **error)
{
	g_autoptr(ReinsWindow) window = reins_app_window(REINS_APP(call, call->self), error);
	return window != NULL ? reins_rect_describe(window->bounds) : NULL;
}

const ReinsCallBinding reins_window_bindings[] = {
	{ "machine.launch", machine_launch },
	{ "machine.listApps", machine_list_apps },
	{ "machine.getAppWindow", machine_list_windows },
	{ "machine.listAppWindows", machine_list_windows },
	{ "machine.getWindow", machine_list_windows },
	{ "machine.listWindows", machine_list_windows },
	{ "machine.focusedWindow", machine_list_windows },
	{ "Window.close", window_close },
	{ "Window.focus", window_focus },
	{ "Window.minimize", window_minimize },
	{ "Window.maximize", window_maximize },
	{ "Window.boundingBox", window_bounding_box },
	{ 0 },
};
