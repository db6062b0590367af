#include "tests/terminal/studio.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>

#define WIDTH 1500
#define HEIGHT 900
#define PATIENCE_SECONDS 30
#define SHUTTER_MS 25
#define LEAST_INK 3000
/* In levels of a channel: sixel has only a hundred, and JPEG and a small palette add theirs. */
#define TOLERANCE 14

struct Studio {
	GSubprocessLauncher *launcher;
	GPtrArray *processes;
	GMappedFile *glass;
	ReinsImage *photo;
};

static void
die_with_parent(gpointer data G_GNUC_UNUSED)
{
	prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static GSubprocess *
spawn(const Studio *studio, const char *command)
{
	g_autoptr(GError) error = NULL;
	g_auto(GStrv) argv = NULL;

	g_assert_true(g_shell_parse_argv(command, NULL, &argv, NULL));
	GSubprocess *process =
		g_subprocess_launcher_spawnv(studio->launcher, (const char *const *)argv, &error);
	g_assert_no_error(error);
	return process;
}

static void
start(Studio *studio, const char *command)
{
	g_ptr_array_add(studio->processes, spawn(studio, command));
}

void
studio_do(Studio *studio, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	g_autofree char *words = g_strdup_vprintf(format, arguments);
	va_end(arguments);

	g_autofree char *command = g_strconcat("xdotool ", words, NULL);
	g_test_message("%s", command);
	g_autoptr(GSubprocess) xdotool = spawn(studio, command);
	g_assert_true(g_subprocess_wait_check(xdotool, NULL, NULL));
}

/* The server keeps its screen in a file, at whose end are the pixels, with blue first. */
static void
expose(const Studio *studio)
{
	const gsize length = (gsize)WIDTH * HEIGHT * 4;
	const guint8 *from = (const guint8 *)g_mapped_file_get_contents(studio->glass) +
			     g_mapped_file_get_length(studio->glass) - length;

	for (guint8 *to = studio->photo->pixels; to < studio->photo->pixels + length; to += 4) {
		to[0] = from[2];
		to[1] = from[1];
		to[2] = from[0];
		from += 4;
	}
}

static char *
save(const ReinsImage *photo, const char *folder, guint number)
{
	g_autofree char *name = g_strdelimit(g_strdup(g_test_get_path() + 1), "/", '-');
	char *path = g_strdup_printf("%s/%s-%02u.ppm", folder, name, number);
	g_autoptr(GString) file = g_string_new(NULL);

	g_string_printf(file, "P6 %d %d 255\n", photo->width, photo->height);
	for (int i = 0; i < photo->width * photo->height; i++)
		g_string_append_len(file, (const char *)photo->pixels + (gsize)i * 4, 3);
	g_assert_true(g_file_set_contents(path, file->str, (gssize)file->len, NULL));
	return path;
}

const ReinsImage *
studio_wait(Studio *studio, StudioCritic critic, gpointer data)
{
	static guint taken;
	const gint64 deadline = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
	const char *album = g_getenv("REINS_TEST_PHOTOS");
	const char *fault;

	while (expose(studio), (fault = critic(studio->photo, data)) != NULL) {
		if (g_get_monotonic_time() > deadline)
			g_error("%s; see %s", fault, save(studio->photo, g_get_tmp_dir(), taken));
		g_usleep(SHUTTER_MS * G_TIME_SPAN_MILLISECOND);
	}
	if (album != NULL)
		g_free(save(studio->photo, album, taken));
	taken++;
	return studio->photo;
}

gboolean
pixel_is_like(const guint8 *pixel, const guint8 colour[4])
{
	return ABS(pixel[0] - colour[0]) <= TOLERANCE && ABS(pixel[1] - colour[1]) <= TOLERANCE &&
	       ABS(pixel[2] - colour[2]) <= TOLERANCE;
}

ReinsRect
photo_find(const ReinsImage *photo, const guint8 (*colours)[4], int count)
{
	int left = G_MAXINT, top = G_MAXINT, right = 0, bottom = 0;

	for (int y = 0; y < photo->height; y++) {
		for (int x = 0; x < photo->width; x++) {
			const guint8 *pixel = reins_image_at(photo, x, y);
			gboolean found = FALSE;

			for (int i = 0; i < count && !found && pixel[1] != 0; i++)
				found = pixel_is_like(pixel, colours[i]);
			if (!found)
				continue;
			left = MIN(left, x);
			top = MIN(top, y);
			right = MAX(right, x + 1);
			bottom = y + 1;
		}
	}
	return right > 0 ? (ReinsRect){ left, top, right - left, bottom - top } : (ReinsRect){ 0 };
}

static const char *
lacks_text(const ReinsImage *photo, gpointer data G_GNUC_UNUSED)
{
	int ink = 0;

	for (int i = 0; i < photo->width * photo->height; i++)
		ink += photo->pixels[(gsize)i * 4] > 128;
	return ink < LEAST_INK ? "the terminal shows nothing" : NULL;
}

static void
start_server(Studio *studio, Sandbox *sandbox)
{
	/* Without -r, a key would repeat if xdotool were kept waiting before it let go. */
	g_autofree char *command =
		g_strdup_printf("Xvfb -screen 0 %dx%dx24 -fbdir '%s' -nocursor -noreset -r "
				"-nolisten tcp -displayfd 1",
				WIDTH, HEIGHT, sandbox_path(sandbox, "run"));

	g_subprocess_launcher_set_flags(studio->launcher,
					G_SUBPROCESS_FLAGS_STDOUT_PIPE |
						G_SUBPROCESS_FLAGS_STDERR_SILENCE);
	start(studio, command);
	g_subprocess_launcher_set_flags(studio->launcher,
					G_SUBPROCESS_FLAGS_STDOUT_SILENCE |
						G_SUBPROCESS_FLAGS_STDERR_SILENCE);

	g_autoptr(GDataInputStream) said =
		g_data_input_stream_new(g_subprocess_get_stdout_pipe(studio->processes->pdata[0]));
	g_autofree char *number = g_data_input_stream_read_line(said, NULL, NULL, NULL);
	g_autofree char *display = g_strconcat(":", number, NULL);

	g_subprocess_launcher_setenv(studio->launcher, "DISPLAY", display, TRUE);
	studio->glass = g_mapped_file_new(sandbox_path(sandbox, "run/Xvfb_screen0"), FALSE, NULL);
	g_assert_nonnull(studio->glass);
}

Studio *
studio_open(Sandbox *sandbox, const char *command)
{
	Studio *studio = g_new0(Studio, 1);

	studio->launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
	studio->processes = g_ptr_array_new_with_free_func(g_object_unref);
	studio->photo = reins_image_new(WIDTH, HEIGHT);
	g_subprocess_launcher_set_child_setup(studio->launcher, die_with_parent, NULL, NULL);
	g_subprocess_launcher_set_cwd(studio->launcher, sandbox_path(sandbox, "home"));
	/* So that whatever has colour is a picture. */
	g_subprocess_launcher_setenv(studio->launcher, "NO_COLOR", "1", TRUE);
	start_server(studio, sandbox);
	studio_do(studio, "mousemove 100 100");
	start(studio, command);
	studio_wait(studio, lacks_text, NULL);
	return studio;
}

void
studio_close(Studio *studio)
{
	for (guint i = studio->processes->len; i > 0; i--) {
		g_subprocess_send_signal(studio->processes->pdata[i - 1], SIGTERM);
		g_subprocess_wait(studio->processes->pdata[i - 1], NULL, NULL);
	}
	g_ptr_array_unref(studio->processes);
	g_object_unref(studio->launcher);
	g_mapped_file_unref(studio->glass);
	reins_image_unref(studio->photo);
	g_free(studio);
}
