#include "base/error.h"
#include "base/paths.h"
#include "computer/backends/backends.h"
#include "computer/desktop/capture.h"
#include "computer/pro/bindings.h"
#include "computer/vocabulary/vocabulary.h"

static void
describe(const ReinsComputerOptions *options, cJSON *row)
{
	g_autofree char *size =
		g_strdup_printf("%dx%d", options->screen_width, options->screen_height);

	cJSON_AddStringToObject(row, "name", g_get_host_name());
	cJSON_AddStringToObject(row, "os", "linux");
	if (options->display != NULL)
		cJSON_AddStringToObject(row, "display", options->display);
	else
		cJSON_AddStringToObject(row, "screen", size);
}

static const ReinsCallBinding *
find_binding(const char *name, GError **error)
{
	static const ReinsCallBinding *const tables[] = {
		reins_global_bindings,     reins_shell_bindings,
		reins_input_bindings,      reins_screen_bindings,
		reins_snapshot_bindings,   reins_browser_bindings,
		reins_page_bindings,       reins_window_bindings,
		reins_app_bindings,        reins_sight_bindings,
		reins_pro_input_bindings,  reins_pro_waiting_bindings,
		reins_pro_search_bindings, reins_pro_content_bindings,
		reins_pro_table_bindings,  reins_pro_sheet_bindings,
		reins_pro_file_bindings,   reins_pro_asking_bindings,
		reins_pro_act_bindings,    NULL,
	};
	const ReinsCallBinding *binding = reins_binding_find(tables, name);

	if (binding == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_FAILED,
			    "this computer cannot do that%s",
			    g_str_has_prefix(name, "computer.") ? "; it needs reins --pragma" : "");
	return binding;
}

static GBytes *
capture(ReinsComputer *computer, const char **mime_type, GCancellable *cancellable, GError **error)
{
	*mime_type = reins_capture_mime_type(REINS_CAPTURE_JPEG);
	return reins_capture_screen(computer, cancellable, error);
}

const ReinsBackend reins_linux_backend = {
	.socket_name = REINS_COMPUTER_SOCKET,
	.describe = describe,
	.find_binding = find_binding,
	.capture = capture,
};
