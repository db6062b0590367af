#include "ui/computer/errands.h"

#include "base/file.h"
#include "session/errand.h"
#include "ui/computer/leasing.h"

typedef struct {
	ReinsConsole *console;
	char *place; /* where the file goes */
} Errand;

static void
on_progress(double fraction, gpointer data)
{
	ReinsConsole *console = ((Errand *)data)->console;

	console->errand_progress = fraction;
	console->dirty = TRUE;
}

/* NULL, with the reason said, if one cannot start. */
static Errand *
begin(ReinsConsole *console, const char *doing, const char *place)
{
	if (console->errand != NULL) {
		reins_console_say(console, REINS_ROLE_WARNING, "Still %s.", console->errand);
		return NULL;
	}
	if (!reins_leasing_can_run(console))
		return NULL;

	console->errand = g_strjoin(" ", doing, place, NULL);
	console->errand_progress = 0;
	return g_memdup2(&(Errand){ console, g_strdup(place) }, sizeof(Errand));
}

static void
end(Errand *errand, GBytes *bytes, const GError *error)
{
	ReinsConsole *console = errand->console;

	if (error != NULL && errand->place != NULL) {
		reins_console_say(console, REINS_ROLE_ERROR, "Not copied: %s", error->message);
	} else if (error != NULL) {
		reins_console_say(console, REINS_ROLE_ERROR, "Failed in %s: %s", console->errand,
				  error->message);
	} else if (errand->place != NULL) {
		g_autofree char *size = g_format_size(g_bytes_get_size(bytes));
		reins_console_say(console, REINS_ROLE_SUCCESS, "Wrote %s to %s", size,
				  errand->place);
	}
	g_clear_pointer(&console->errand, g_free);
	g_free(errand->place);
	g_free(errand);
}

static void
on_captured(GBytes *image, const GError *error, gpointer errand)
{
	if (image != NULL)
		reins_feed_take(((Errand *)errand)->console, image);
	end(errand, image, error);
}

void
reins_errands_capture(ReinsConsole *console)
{
	Errand *errand = begin(console, "fetching the screen", NULL);

	if (errand != NULL)
		reins_errand_capture(console->session,
				     &(ReinsErrandListener){ on_progress, on_captured, errand });
}

static void
on_got(GBytes *bytes, const GError *error, gpointer data)
{
	Errand *errand = data;
	g_autoptr(GError) trouble = NULL;

	if (bytes != NULL)
		reins_file_write(errand->place, g_bytes_get_data(bytes, NULL),
				 g_bytes_get_size(bytes), &trouble);
	end(errand, bytes, error != NULL ? error : trouble);
}

void
reins_errands_get(ReinsConsole *console, const char *remote, const char *path)
{
	Errand *errand = begin(console, "fetching", path);

	if (errand != NULL)
		reins_errand_get(console->session, remote,
				 &(ReinsErrandListener){ on_progress, on_got, errand });
}

static void
on_put(GBytes *bytes, const GError *error, gpointer errand)
{
	end(errand, bytes, error);
}

void
reins_errands_put(ReinsConsole *console, const char *path, const char *remote, gboolean replace)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GBytes) bytes = reins_file_read(path, REINS_ERRAND_MAX_BYTES, &error);
	Errand *errand = bytes != NULL ? begin(console, "sending", remote) : NULL;

	if (bytes == NULL)
		reins_console_complain(console, error);
	if (errand != NULL)
		reins_errand_put(console->session, remote, bytes, replace,
				 &(ReinsErrandListener){ on_progress, on_put, errand });
}
