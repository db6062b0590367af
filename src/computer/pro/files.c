/* The calls that read and write files, and save pictures. */
#include <string.h>

#include "base/text.h"
#include "computer/desktop/clipboard.h"
#include "computer/pro/bindings.h"
#include "computer/pro/element.h"
#include "computer/shell/files.h"

#define USUAL_PICTURE "simularSavedImage.png"

/* A bare name is in @folder, or else in the folder of results. */
static char *
resolve(const char *folder, const char *name, GError **error)
{
	g_autofree char *results =
		g_build_filename(g_get_user_cache_dir(), "reins", "SimularActionResult", NULL);
	const gboolean is_bare = *name != '\0' && strchr(name, '/') == NULL;

	/* It is reins's own, so it is private. A failure here is told when the file is used. */
	if (is_bare && folder == NULL)
		g_mkdir_with_parents(results, 0700);
	g_autofree char *path =
		is_bare || (folder != NULL && *name != '/')
			? g_build_filename(folder != NULL ? folder : results, name, NULL)
			: g_strdup(name);

	return reins_files_resolve(path, error);
}

static cJSON *
read_file(ReinsCall *call, GError **error)
{
	g_autofree char *path = resolve(NULL, reins_call_string(call, "path", ""), error);
	g_autofree char *text = path != NULL ? reins_files_read(path, error) : NULL;

	return text != NULL ? cJSON_CreateString(text) : NULL;
}

static cJSON *
write_to_file(ReinsCall *call, GError **error)
{
	g_autofree char *path = resolve(NULL, reins_call_string(call, "path", ""), error);
	g_autoptr(GBytes) contents = reins_text_to_bytes(reins_call_string(call, "text", ""));

	if (path == NULL ||
	    !reins_files_write(path, contents, reins_call_flag(call, "overwrite"), error))
		return NULL;
	return cJSON_CreateString(path);
}

static GBytes *
capture(ReinsCall *call, GError **error)
{
	const ReinsUiElement *given = reins_call_handle_argument(call, "element");
	ReinsRect frame;

	g_autoptr(ReinsDesktop) desktop =
		given == NULL || reins_ui_element_show(call, given, &frame, error)
			? reins_desktop_hold(call->computer, call->cancellable, error)
			: NULL;
	return desktop != NULL ? reins_capture(desktop, given != NULL ? &frame : NULL,
					       REINS_CAPTURE_PNG, error)
			       : NULL;
}

static cJSON *
save_screenshot(ReinsCall *call, GError **error)
{
	const char *given = reins_pro_word(call, "fileName");
	g_autofree char *name =
		given == NULL ? g_strdup(USUAL_PICTURE)
			      : g_strconcat(given, strchr(given, '.') == NULL ? ".png" : "", NULL);
	g_autofree char *path = resolve(reins_pro_word(call, "directory"), name, error);
	g_autoptr(GBytes) picture = path != NULL ? capture(call, error) : NULL;

	return picture != NULL && reins_files_write(path, picture, TRUE, error)
		       ? cJSON_CreateString(path)
		       : NULL;
}

static cJSON *
screenshot_to_clipboard(ReinsCall *call, GError **error)
{
	g_autoptr(GBytes) picture = capture(call, error);
	g_autoptr(ReinsDesktop) desktop =
		picture != NULL ? reins_desktop_hold(call->computer, call->cancellable, error)
				: NULL;

	if (desktop != NULL)
		reins_clipboard_set(desktop, picture, reins_capture_mime_type(REINS_CAPTURE_PNG),
				    error);
	return NULL;
}

const ReinsCallBinding reins_pro_file_bindings[] = {
	{ "ReadFile", read_file },
	{ "WriteToFile", write_to_file },
	{ "SaveScreenshot", save_screenshot },
	{ "ScreenshotToClipboard", screenshot_to_clipboard },
	{ 0 },
};
