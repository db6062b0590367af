#include "computer/server/errand.h"

#include "base/error.h"
#include "computer/backend.h"
#include "computer/failure.h"
#include "computer/repl/output.h"

typedef struct {
	const ReinsErrand *errand;
	char *argument;
	SoupServerMessage *request;
	ReinsComputer *computer;
	guint *running;
	GString *json;
	GError *error;
} Trip;

static GString *
look_at_screen(ReinsComputer *computer, const char *known_hash, GCancellable *cancellable,
	       GError **error)
{
	const char *mime_type;
	g_autoptr(GBytes) image =
		reins_backend_of(computer)->capture(computer, &mime_type, cancellable, error);
	if (image == NULL)
		return NULL;

	g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, image);
	GString *json = g_string_new("{");
	if (g_strcmp0(hash, known_hash) != 0) {
		g_autoptr(ReinsScreenshot) screenshot = reins_screenshot_new(image, mime_type);
		g_string_append_printf(json, "\"hash\":\"%s\",", hash);
		reins_screenshot_write(screenshot, json);
	}
	return g_string_append_c(json, '}');
}

const ReinsErrand reins_screen_errand = { look_at_screen, SOUP_STATUS_BAD_GATEWAY,
					  "screen_unavailable" };

static GString *
cancel_task(ReinsComputer *computer, const char *unused G_GNUC_UNUSED, GCancellable *cancellable,
	    GError **error)
{
	const ReinsBackend *backend = reins_backend_of(computer);
	g_autoptr(cJSON) task = backend->cancel_task != NULL
					? backend->cancel_task(computer, cancellable, error)
					: NULL;
	g_autofree char *json = task != NULL ? reins_json_print(task) : NULL;

	if (task == NULL && *error == NULL)
		g_set_error(error, REINS_ERROR, REINS_ERROR_REFUSED, "No task is unfinished.");
	return json != NULL ? g_string_new(json) : NULL;
}

const ReinsErrand reins_cancel_task_errand = { cancel_task, SOUP_STATUS_CONFLICT,
					       "task_not_cancelled" };

static void
work(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *cancellable)
{
	Trip *trip = data;

	trip->json = trip->errand->run(trip->computer, trip->argument, cancellable, &trip->error);
	g_task_return_boolean(task, TRUE);
}

static void
on_worked(GObject *source G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED, gpointer data)
{
	g_autofree Trip *trip = data;

	if (trip->json != NULL)
		reins_reply_text(trip->request, SOUP_STATUS_OK, trip->json);
	else if (reins_failure_of(trip->error) != NULL)
		reins_reply_failure(trip->request, reins_backend_of(trip->computer), trip->error);
	else
		reins_reply(
			trip->request, trip->errand->failure_status,
			reins_error_body(trip->errand->failure_code, "%s", trip->error->message));
	(*trip->running)--;
	g_clear_error(&trip->error);
	g_free(trip->argument);
}

void
reins_errand_start(const ReinsErrand *errand, const char *argument, SoupServerMessage *request,
		   ReinsComputer *computer, GCancellable *cancellable, guint *running)
{
	Trip *trip = g_new(Trip, 1);
	g_autoptr(GTask) task = g_task_new(NULL, cancellable, on_worked, trip);

	*trip = (Trip){ errand, g_strdup(argument), request, computer, running, NULL, NULL };
	(*running)++;
	reins_reply_later(request);
	g_task_set_task_data(task, trip, NULL);
	g_task_run_in_thread(task, work);
}
