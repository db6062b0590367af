#include "computer/server/screen.h"

#include "computer/desktop/capture.h"
#include "computer/repl/output.h"

typedef struct {
	SoupServerMessage *request;
	ReinsComputer *computer;
	char *known_hash;
	guint *running;
	GString *json;
	GError *error;
} Look;

static GBytes *
capture(ReinsComputer *computer, GCancellable *cancellable, GError **error)
{
	g_autoptr(ReinsDesktop) desktop = reins_desktop_hold(computer, cancellable, error);
	return desktop != NULL ? reins_capture(desktop, NULL, REINS_CAPTURE_JPEG, error) : NULL;
}

static GString *
describe(GBytes *image, const char *known_hash)
{
	g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, image);
	GString *json = g_string_new("{");

	if (g_strcmp0(hash, known_hash) != 0) {
		g_autoptr(ReinsScreenshot) screenshot =
			reins_screenshot_new(image, reins_capture_mime_type(REINS_CAPTURE_JPEG));
		g_string_append_printf(json, "\"hash\":\"%s\",", hash);
		reins_screenshot_write(screenshot, json);
	}
	return g_string_append_c(json, '}');
}

static void
work(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *cancellable)
{
	Look *look = data;
	g_autoptr(GBytes) image = capture(look->computer, cancellable, &look->error);

	if (image != NULL)
		look->json = describe(image, look->known_hash);
	g_task_return_boolean(task, TRUE);
}

static void
on_worked(GObject *source G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED, gpointer data)
{
	g_autofree Look *look = data;

	if (look->json != NULL)
		reins_reply_text(look->request, SOUP_STATUS_OK, look->json);
	else
		reins_reply(look->request, SOUP_STATUS_BAD_GATEWAY,
			    reins_refusal_new("screen_unavailable", "%s", look->error->message));
	(*look->running)--;
	g_clear_error(&look->error);
	g_free(look->known_hash);
}

void
reins_screen_send(SoupServerMessage *request, ReinsComputer *computer, const char *known_hash,
		  GCancellable *cancellable, guint *running)
{
	Look *look = g_new(Look, 1);
	g_autoptr(GTask) task = g_task_new(NULL, cancellable, on_worked, look);

	*look = (Look){ request, computer, g_strdup(known_hash), running, NULL, NULL };
	(*running)++;
	reins_reply_later(request);
	g_task_set_task_data(task, look, NULL);
	g_task_run_in_thread(task, work);
}
